#include "plugin/common/argocd.h"

#include "plugin/common/printer.h"

const char *const argocd_formats[] = {
    "text", "markdown", "json", "name", "ignore-differences", "prometheus", NULL};

bool argocd_shows_cures(const Options *options) {
    static const char *const formats[] = {"text", "markdown", "json", NULL};
    const char *format = option_value(options, OPTION_OUTPUT);
    return strcmp(options->operands.items[0], "diff") == 0 &&
           (!format || text_among(text_of(format), formats));
}

Outcome argocd_run(const Session *session, ArgoComparison request, Error *error) {
    const Options *options = session->options;
    Printer printer;
    if (!printer_choose(&printer, session, argocd_formats, error))
        return OUTCOME_ERROR;
    if (request.audits && (printer.format->write == report_write_ignore_differences ||
                           printer.format->write == report_write_prometheus))
        return outcome_of(fail(error, "-o %s goes with argocd diff", printer.format->name), false);
    request.sides.show_secrets = option_given(options, OPTION_SHOW_SECRETS);
    request.sides.stream = session_stream(session, NULL);

    Report report;
    bool ok = engine_argocd_compare(session->engine, &request, &report, error) &&
              printer_print(&printer, &report, error);
    if (ok && report_is_empty(&report))
        ok = fail(error, "the selection holds no objects, so nothing was compared");
    Outcome outcome = outcome_of(ok, report_has_findings(&report));
    report_free(&report);
    return outcome;
}
