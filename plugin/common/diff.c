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
               : engine_review(part->engine, &comparison, report, error);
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

/* Says on standard error which of the classes, a bit for each, the report has. */
static bool trips_gate(const Report *report, unsigned classes) {
    Buffer line = {0};
    for (StakeClass class = 0; class < STAKE_HELD; class ++) {
        size_t count = classes >> class & 1U ? report_count_stakes(report, class) : 0;
        if (count)
            buffer_format(&line, "%s%s (%zu)",
                          line.size ? ", " : "at stake, and named by --fail-on: ",
                          stake_class_names[class], count);
    }
    bool trips = line.size > 0;
    if (trips)
        terminal_say(buffer_string(&line));
    buffer_free(&line);
    return trips;
}

Outcome diff_run(const Session *session, Comparison comparison, Error *error) {
    return diff_run_parts(session, &(DiffPart){session->engine, .comparison = comparison}, 1,
                          error);
}

Outcome diff_run_parts(const Session *session, const DiffPart *parts, size_t count, Error *error) {
    Printer printer;
    unsigned gate = 0;
    if (!printer_choose(&printer, session, parts->formats ? parts->formats : diff_formats, error) ||
        !option_choices(session->options, OPTION_FAIL_ON, "class", stake_class_names, &gate, error))
        return OUTCOME_ERROR;
    Report report;
    bool ok = compare_parts(session, parts, count, &printer, &report, error);
    if (ok && gate && report.against_live)
        ok = fail(error, "--fail-on is for two revisions, and the second side is live or empty");
    report.targets = parts->targets;
    report.passes_over_some = parts->passes_over_some;
    for (size_t i = 0; i < parts->hints.count; i++)
        report_hint(&report, "%s", parts->hints.items[i]);
    /* Scripts take any output of kubectl diff for a difference. */
    bool stays_silent = parts->comparison.profile == PROFILE_SERVER_PAIR && !report.drifts.count &&
                        printer.format->write == report_write_text && !printer.style.verbose;
    ok = ok && (stays_silent || printer_print(&printer, &report, error));
    if (ok && report_is_empty(&report) && parts->comparison.profile != PROFILE_SERVER_PAIR)
        ok = fail(error, "the selection holds no objects, so nothing was compared");
    Outcome outcome = outcome_of(ok, report_has_findings(&report));
    if (ok && trips_gate(&report, gate))
        outcome = OUTCOME_AT_STAKE;
    report_free(&report);
    return outcome;
}
