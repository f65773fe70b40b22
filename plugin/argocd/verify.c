/* `kubecanon verify`: live objects against their stamps. */
#include "plugin/common/command.h"
#include "plugin/common/printer.h"
#include "plugin/common/terminal.h"

static const char *const formats[] = {"text", "json", NULL};

typedef struct {
    const Session *session;
    Printer printer;
    size_t counts[VERDICT_COUNT];
} Verifying;

/* A result is one byte for the state, then what to print. */
static bool verify(void *context, Task *task) {
    const Verifying *job = context;
    Verdict verdict;
    if (!engine_verify(job->session->engine, task, &verdict))
        return false;
    Buffer identity = {0};
    engine_write_identity(&identity, task, false);
    verdict.subject.identity = buffer_text(&identity);
    Report report = {.kind = REPORT_STAMPS, .against_live = true};
    VECTOR_PUSH(report.verdicts) = verdict;
    buffer_char(task->out, (char)verdict.state);
    job->printer.format->write(task->out, &report, job->printer.style);
    report_free(&report);
    buffer_free(&identity);
    return true;
}

static bool deliver(void *context, Text result, Error *error) {
    Verifying *job = context;
    job->counts[(size_t)result.data[0]]++;
    return terminal_write(text_from(result, 1), error);
}

static bool write_summary(const size_t *counts, Error *error) {
    Buffer line = {0};
    buffer_format(&line, "%zu in sync, %zu drifted", counts[VERDICT_IN_SYNC],
                  counts[VERDICT_DRIFTED]);
    if (counts[VERDICT_UNVERIFIABLE])
        buffer_format(&line, ", %zu cannot be verified", counts[VERDICT_UNVERIFIABLE]);
    if (counts[VERDICT_UNSTAMPED])
        buffer_format(&line, ", %zu unstamped", counts[VERDICT_UNSTAMPED]);
    if (counts[VERDICT_PASSED_OVER])
        buffer_format(&line, ", %zu owned by a controller", counts[VERDICT_PASSED_OVER]);
    buffer_char(&line, '\n');
    bool ok = terminal_write(buffer_text(&line), error);
    buffer_free(&line);
    return ok;
}

/* Success means that there were stamps, and that every one of them was checked. */
static bool check_coverage(const size_t *counts, Error *error) {
    if (counts[VERDICT_DRIFTED])
        return true;
    if (counts[VERDICT_UNVERIFIABLE])
        return fail(error,
                    "cannot verify %zu of the stamped objects, so they may or may not have drifted",
                    counts[VERDICT_UNVERIFIABLE]);
    return counts[VERDICT_IN_SYNC] ||
           fail(error, "nothing was verified: no object in the input has a stamp of its own (the "
                       "annotation " STAMP_ANNOTATION ", from the Argo CD plugin or --stamp)");
}

static Outcome run(Session *session, Error *error) {
    Verifying job = {.session = session};
    Stream stream = session_stream(session, &job);
    stream.transform = verify;
    stream.deliver = deliver;
    bool ok =
        printer_choose(&job.printer, session, formats, error) &&
        session_read(session, &stream, error) &&
        (job.printer.format->write != report_write_text || write_summary(job.counts, error)) &&
        check_coverage(job.counts, error);
    return outcome_of(ok, job.counts[VERDICT_DRIFTED] > 0);
}

const Command verify_command = {
    .name = "verify",
    .usage = "[OPTION...] [PATH...]",
    .summary = "name the live objects that no longer match their stamp",
    .details = "Checks live objects against the stamps that the Argo CD plugin or --stamp gave\n"
               "them, with no checkout of git. Pass the rules and CRDs that they were stamped\n"
               "with. -v lists every object, as -o json does. It exits 1 for drift, and otherwise\n"
               "2 if there is no stamp, or one that it cannot verify.\n\n"
               "Examples:\n"
               "  kubectl get deploy,svc,cm -o yaml --show-managed-fields | kubecanon verify\n"
               "  kubecanon verify --rules rules.yaml -o json live.yaml\n",
    .options = SOURCE_OPTIONS | OPTION_BIT(OPTION_OUTPUT),
    .usual = OPTION_LIST(OPTION_RULES, OPTION_CRDS, OPTION_OUTPUT, OPTION_VERBOSE),
    .formats = formats,
    .run = run,
};
