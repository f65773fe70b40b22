#include "plugin/monitor/check.h"

#include "plugin/monitor/round.h"
#include "plugin/monitor/signals.h"

#include <stdlib.h>

const CheckKind drift_check = {"drift", (const char *const[]){"drift", NULL}, "kubecanon_objects"};
const CheckKind argocd_check = {"argocd", (const char *const[]){"argocd", "diff", "-A", NULL},
                                "kubecanon_argocd_objects"};

static Words argv_of(const Check *check, const Schedule *schedule) {
    Words argv = {0};
    VECTOR_PUSH(argv) = "kubectl-canon";
    words_append(&argv, check->kind->command);
    for (size_t i = 0; i < schedule->arguments.count; i++)
        VECTOR_PUSH(argv) = schedule->arguments.items[i];
    words_append(&argv, (const char *const[]){"--output=prometheus", "--verbose", NULL});
    VECTOR_PUSH(argv) = NULL;
    return argv;
}

/* The metric that a line samples or describes, or "" for any other comment. */
static Text metric_of(Text line) {
    if (text_starts(line, "# HELP ") || text_starts(line, "# TYPE "))
        line = text_from(line, strlen("# HELP "));
    else if (text_starts(line, "#"))
        return text_of("");
    Text word = text_split(&line, ' ');
    return text_split(&word, '{');
}

/* After a failure the findings stay, so that their alerts do. The totals go, since they would say
 * that the rest is well. */
static Buffer without_totals(const Check *check) {
    Buffer kept = {0};
    for (Text rest = buffer_text(&check->gauges); rest.size;) {
        Text line = text_split(&rest, '\n');
        if (!text_is(metric_of(line), check->kind->totals))
            buffer_format(&kept, "%.*s\n", TEXT_ARGS(line));
    }
    return kept;
}

/* Leaves out the comments that name objects. The series of one metric must stand together. */
static Buffer gauges_of(Text out, Text unseen) {
    Buffer gauges = {0};
    while (out.size) {
        Text line = text_split(&out, '\n');
        if (metric_of(line).size)
            buffer_format(&gauges, "%.*s\n", TEXT_ARGS(line));
        if (text_starts(line, "# TYPE ") && text_equal(metric_of(line), metric_of(unseen)))
            buffer_add(&gauges, unseen);
    }
    return gauges;
}

static bool has_compared(const Check *check, Text out) {
    while (out.size) {
        Text line = text_split(&out, '\n');
        if (!text_starts(line, "#") && text_is(metric_of(line), check->kind->totals) &&
            !text_ends(line, " 0"))
            return true;
    }
    return false;
}

static Text last_line(Text text) {
    Text line = text_of("");
    for (text = text_trim(text); text.size;)
        line = text_split(&text, '\n');
    return line;
}

/* The status cannot tell: it is 2 for one Secret that may not be read, as for a cluster that is
 * down. A round is good if its report is whole and speaks of some object. */
static bool judge(const Check *check, const Round *round, Error *error) {
    Text out = buffer_text(&round->out);
    Text said = last_line(buffer_text(&round->err));
    if (round->status > 2 || !text_ends(out, "\n# EOF\n"))
        return fail(error, "it exited with status %d and no report%s%.*s", round->status,
                    said.size ? ": " : "", TEXT_ARGS(said));
    return has_compared(check, out) || fail(error, "no object could be compared");
}

static void conclude(Check *check, const Round *round, const Error *failure) {
    Buffer earlier = check->gauges;
    check->rounds++;
    check->has_succeeded = !failure;
    journal_messages(&check->messages, check->kind->name, buffer_text(&round->err));
    if (failure) {
        check->failures++;
        journal_say("round-failed", check->kind->name, text_of(failure->message));
        check->gauges = without_totals(check);
    } else {
        check->last_success = time(NULL);
        Buffer unseen = journal_drifts(&check->drifts, buffer_text(&round->out));
        check->gauges = gauges_of(buffer_text(&round->out), buffer_text(&unseen));
        buffer_free(&unseen);
    }
    buffer_free(&earlier);
}

void check_run(Check *check, const Schedule *schedule) {
    Words argv = argv_of(check, schedule);
    Round round = {schedule->program, argv.items, .timeout = schedule->timeout};
    Error error;
    double start = signals_now();
    bool ok = round_run(&round, &error) && judge(check, &round, &error);
    check->seconds = signals_now() - start;
    if (!signals_ask_to_stop())
        conclude(check, &round, ok ? NULL : &error);
    buffer_free(&round.out);
    buffer_free(&round.err);
    free((void *)argv.items);
}

static const struct {
    const char *name, *type, *help;
} round_metrics[] = {
    {"kubecanon_round_success", "gauge", "1 if the last round was good."},
    {"kubecanon_round_last_success_timestamp_seconds", "gauge",
     "When the last good round ended, or 0."},
    {"kubecanon_round_duration_seconds", "gauge", "How long the last round took."},
    {"kubecanon_round_interval_seconds", "gauge", "How often a round starts."},
    {"kubecanon_rounds_total", "counter", "Rounds that have ended."},
    {"kubecanon_rounds_failed_total", "counter", "Rounds that have failed."},
};

static double round_metric(const Check *check, const Schedule *schedule, size_t index) {
    const double values[COUNT_OF(round_metrics)] = {
        check->has_succeeded, (double)check->last_success, check->seconds,
        schedule->interval,   (double)check->rounds,       (double)check->failures};
    return values[index];
}

Buffer checks_page(const Check *checks, size_t count, const Schedule *schedule) {
    Buffer page = {0};
    for (size_t i = 0; i < COUNT_OF(round_metrics); i++) {
        const char *name = round_metrics[i].name;
        buffer_format(&page, "# HELP %s %s\n# TYPE %s %s\n", name, round_metrics[i].help, name,
                      round_metrics[i].type);
        for (const Check *check = checks; check != END_OF(checks, count); check++)
            buffer_format(&page, "%s{check=\"%s\"} %.12g\n", name, check->kind->name,
                          round_metric(check, schedule, i));
    }
    for (const Check *check = checks; check != END_OF(checks, count); check++)
        buffer_add(&page, buffer_text(&check->gauges));
    return page;
}

void check_free(Check *check) {
    buffer_free(&check->gauges);
    journal_free(&check->drifts);
    journal_free(&check->messages);
}
