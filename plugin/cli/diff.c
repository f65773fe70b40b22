#include "plugin/cli/diff.h"

#include "plugin/cli/terminal.h"

const char *const diff_formats[] = {"text", "unified", "markdown", "json", "name", NULL};
static ReportWriter *const writers[] = {report_write_text, report_write_unified,
                                        report_write_markdown, report_write_json,
                                        report_write_names};

Outcome diff_run(const Session *session, Comparison comparison, Error *error) {
    const Options *options = session->options;
    size_t format = 0;
    if (!option_choice(options, OPTION_OUTPUT, diff_formats, &format, error))
        return OUTCOME_ERROR;
    Session reading = *session;
    reading.policy.remember = true;
    comparison.by_dir = option_given(options, OPTION_BY_DIR);
    comparison.strict = option_given(options, OPTION_STRICT);
    comparison.show_secrets = option_given(options, OPTION_SHOW_SECRETS);
    comparison.wants_text = writers[format] == report_write_unified;
    comparison.policy = &session->policy;
    comparison.stream = session_stream(session, NULL);
    comparison.stream.sieve = session_sieve(&reading);

    Report report;
    Buffer out = {0};
    ReportStyle style = {session->color, option_given(options, OPTION_VERBOSE)};
    bool ok = compare_sides(&comparison, &report, error);
    /* Scripts take any output of kubectl diff for a difference. */
    bool stays_silent = comparison.both_from_server && !report.drifts.count &&
                        writers[format] == report_write_text && !style.verbose;
    if (ok && !stays_silent)
        writers[format](&out, &report, style);
    Outcome outcome =
        outcome_of(ok && terminal_write(buffer_text(&out), error), report.drifts.count);
    buffer_free(&out);
    report_free(&report);
    return outcome;
}

static Source source_of(const char *path, const FileList *files) {
    return (Source){.name = file_name(&(File){.path = (char *)path}), .files = files};
}

static Outcome run(Session *session, Error *error) {
    const Words *paths = &session->options->operands;
    if (paths->count != 2)
        return outcome_of(fail(error,
                               "diff takes two paths, DESIRED and LIVE, and was given %zu; "
                               "see kubecanon diff --help",
                               paths->count),
                          false);
    if (strcmp(paths->items[0], "-") == 0 && strcmp(paths->items[1], "-") == 0)
        return outcome_of(fail(error, "only one side can be standard input"), false);
    FileList desired = {0};
    FileList live = {0};
    Comparison comparison = {.desired = source_of(paths->items[0], &desired),
                             .live = source_of(paths->items[1], &live)};
    bool ok = files_expand(&desired, paths->items[0], error) &&
              files_expand(&live, paths->items[1], error);
    Outcome outcome = ok ? diff_run(session, comparison, error) : OUTCOME_ERROR;
    files_free(&desired);
    files_free(&live);
    return outcome;
}

const Command diff_command = {
    .name = "diff",
    .usage = "[OPTION...] DESIRED LIVE",
    .summary = "report real drift between two sets of objects",
    .details = "Exits 1 if anything drifted. -o is text, unified, markdown, json or name. If the\n"
               "second side does not come from a cluster, the two are called old and new.\n\n"
               "Examples:\n"
               "  kubectl get -f manifests/ -o yaml --show-managed-fields |\n"
               "      kubecanon diff manifests/ -\n"
               "  kubecanon diff --rules application.yaml -n shop manifests/ live.yaml\n"
               "  kubecanon diff -o markdown --by-dir main/rendered branch/rendered\n",
    .options = DIFF_OPTIONS,
    .formats = diff_formats,
    .run = run,
};
