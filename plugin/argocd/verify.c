/* `kubecanon verify`: live objects against their stamps. */
#include "plugin/common/command.h"
#include "plugin/common/printer.h"
#include "plugin/common/terminal.h"
#include "src/base/escape.h"

#include <stdlib.h>

static const char *const formats[] = {"text", "json", "prometheus", NULL};

typedef struct {
    const Session *session;
    Printer printer;
    size_t counts[VERDICT_COUNT];
    bool gathers; /* the format speaks of all objects together */
    Report gathered;
} Verifying;

static void pack_text(Buffer *out, Text text) {
    escape_line(out, text);
    buffer_char(out, '\n');
}

/* What gauges need of a verdict, as lines: the identity, the application, and each change's manager
 * and time. */
static void pack(const Engine *engine, const Task *task, const Verdict *verdict) {
    Trackers trackers = {task->arena, .settings = engine_settings(engine)};
    trackers_read(&trackers, task->object);
    pack_text(task->out, verdict->subject.identity);
    pack_text(task->out, trackers.found.count ? trackers.found.items[0].name : text_of(""));
    for (size_t i = 0; i < verdict->changes.count; i++) {
        pack_text(task->out, verdict->changes.items[i].manager);
        pack_text(task->out, verdict->changes.items[i].time);
    }
    free(trackers.found.items);
}

static void unpack(Report *report, VerdictState state, Text packed) {
    Text rest = arena_text(&report->arena, packed);
    Verdict verdict = {.state = state, .subject.identity = text_split(&rest, '\n')};
    verdict.subject.application = text_split(&rest, '\n');
    while (rest.size) {
        Change change = {.manager = text_split(&rest, '\n')};
        change.time = text_split(&rest, '\n');
        VECTOR_PUSH(verdict.changes) = change;
    }
    VECTOR_PUSH(report->verdicts) = verdict;
}

/* A result is one byte for the state, then what to print or to gather. */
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
    if (job->gathers)
        pack(job->session->engine, task, &verdict);
    else
        job->printer.format->write(task->out, &report, job->printer.style);
    report_free(&report);
    buffer_free(&identity);
    return true;
}

static bool deliver(void *context, Text result, Error *error) {
    Verifying *job = context;
    job->counts[(size_t)result.data[0]]++;
    if (job->gathers)
        unpack(&job->gathered, (VerdictState)result.data[0], text_from(result, 1));
    return job->gathers || terminal_write(text_from(result, 1), error);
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
    Verifying job = {.session = session, .gathered.kind = REPORT_STAMPS};
    Stream stream = session_stream(session, &job);
    stream.transform = verify;
    stream.deliver = deliver;
    bool ok = printer_choose(&job.printer, session, formats, error);
    job.gathers = job.printer.format->write == report_write_prometheus;
    ok = ok && session_read(session, &stream, error) &&
         (!job.gathers || printer_print(&job.printer, &job.gathered, error)) &&
         (job.printer.format->write != report_write_text || write_summary(job.counts, error)) &&
         check_coverage(job.counts, error);
    report_free(&job.gathered);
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
               "  kubecanon verify --rules rules.yaml -o json live.yaml\n"
               "  kubecanon verify -o prometheus live.yaml\n",
    .options = SOURCE_OPTIONS | OPTION_BIT(OPTION_OUTPUT),
    .usual = OPTION_LIST(OPTION_RULES, OPTION_CRDS, OPTION_OUTPUT, OPTION_VERBOSE),
    .formats = formats,
    .run = run,
};
