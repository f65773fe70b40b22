#include "plugin/common/diff.h"

#include "plugin/common/printer.h"
#include "plugin/common/terminal.h"

const char *const diff_formats[] = {"text", "unified", "markdown", "json", "name", NULL};

static bool compare_part(const Session *session, const DiffPart *part, const Printer *printer,
                         Report *report, Error *error) {
    const Options *options = session->options;
    Comparison comparison = part->comparison;
    if (comparison.profile != PROFILE_SERVER_PAIR)
        comparison.profile =
            option_given(options, OPTION_STRICT) ? PROFILE_STRICT_PAIR : PROFILE_PAIR;
    comparison.by_dir = option_given(options, OPTION_BY_DIR);
    comparison.show_secrets = option_given(options, OPTION_SHOW_SECRETS);
    comparison.wants_text = printer->format->write == report_write_unified;
    comparison.lists_ignored = option_given(options, OPTION_VERBOSE);
    comparison.stream = session_stream(session, NULL);
    if (option_given(options, OPTION_BASE)) /* both revisions have most files alike */
        comparison.stream.warn = terminal_say_once;
    return part->server
               ? engine_compare_admitted(part->engine, &comparison, part->server, report, error)
               : engine_compare(part->engine, &comparison, report, error);
}

static bool compare_parts(const Session *session, const DiffPart *parts, size_t count,
                          const Printer *printer, Report *report, Error *error) {
    bool ok = compare_part(session, parts, printer, report, error);
    for (size_t i = 1; ok && i < count; i++) {
        Report more;
        ok = compare_part(session, &parts[i], printer, &more, error);
        report_absorb(report, &more);
        report_free(&more);
    }
    if (count > 1) {
        report->has_several_clusters = true;
        report_sort(report);
    }
    return ok;
}

Outcome diff_run(const Session *session, Comparison comparison, Error *error) {
    return diff_run_parts(session, &(DiffPart){session->engine, .comparison = comparison}, 1,
                          error);
}

Outcome diff_run_parts(const Session *session, const DiffPart *parts, size_t count, Error *error) {
    Printer printer;
    if (!printer_choose(&printer, session, diff_formats, error))
        return OUTCOME_ERROR;
    Report report;
    bool ok = compare_parts(session, parts, count, &printer, &report, error);
    report.targets = parts->targets;
    for (size_t i = 0; i < parts->hints.count; i++)
        report_hint(&report, "%s", parts->hints.items[i]);
    /* Scripts take any output of kubectl diff for a difference. */
    bool stays_silent = parts->comparison.profile == PROFILE_SERVER_PAIR && !report.drifts.count &&
                        printer.format->write == report_write_text && !printer.style.verbose;
    ok = ok && (stays_silent || printer_print(&printer, &report, error));
    if (ok && report_is_empty(&report) && parts->comparison.profile != PROFILE_SERVER_PAIR)
        ok = fail(error, "the selection holds no objects, so nothing was compared");
    Outcome outcome = outcome_of(ok, report_has_findings(&report));
    report_free(&report);
    return outcome;
}
