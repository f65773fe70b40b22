#include "plugin/common/command.h"
#include "src/base/escape.h"
#include "src/write/json.h"
#include "src/write/yaml.h"

enum { FORMAT_TEXT, FORMAT_JSON };
static const char *const formats[] = {"text", "json", NULL};
enum { LONGEST_VALUE = 48 };

typedef struct {
    const Session *session;
    ProfileId profile;
    size_t format;
} Explaining;

/* The steps for one object. Its identity is not final until they are over. */
typedef struct {
    const Explaining *job;
    Buffer steps;
} Explanation;

static const char *const verbs[] = {[STEP_DROPPED] = "dropped",
                                    [STEP_SET] = "set",
                                    [STEP_REORDERED] = "sorted",
                                    [STEP_KEPT] = "kept"};

static void write_value(Buffer *out, const char *prefix, const Value *value) {
    if (!value)
        return;
    size_t start = out->size;
    buffer_put(out, prefix);
    if (value->count <= LONGEST_VALUE)
        yaml_write_inline(out, value);
    if (value->count > LONGEST_VALUE || out->size - start > LONGEST_VALUE) {
        out->size = start;
        buffer_put(out, prefix);
        buffer_put(out, value->type == VALUE_MAP    ? "{...}"
                        : value->type == VALUE_LIST ? "[...]"
                                                    : "\"...\"");
    }
}

static void write_text_step(Buffer *out, const Step *step) {
    buffer_put(out, "  ");
    buffer_add(out, step->path);
    buffer_format(out, ": %s", verbs[step->action]);
    if (!step->is_secret && (step->action == STEP_DROPPED || step->action == STEP_SET)) {
        write_value(out, step->action == STEP_SET ? " from " : " ", step->site->value);
        write_value(out, " to ", step->after);
    }
    buffer_put(out, "  (");
    escape_line(out, text_of(step->author));
    buffer_put(out, ": ");
    escape_line(out, text_of(step->reason));
    buffer_put(out, ")\n");
}

static void write_json_step(Buffer *out, const Step *step) {
    json_open_object(out, NULL);
    json_add_word(out, "action", verbs[step->action]);
    json_add_string(out, "by", text_of(step->author));
    json_add_string(out, "path", step->path);
    json_add_string(out, "reason", text_of(step->reason));
    json_close_object(out);
}

static void note_step(void *context, const Step *step) {
    Explanation *explanation = context;
    if (explanation->job->format == FORMAT_JSON)
        write_json_step(&explanation->steps, step);
    else
        write_text_step(&explanation->steps, step);
}

static void write_explanation(Buffer *out, const Explanation *explanation, const Task *task,
                              bool show_secrets) {
    Buffer identity = {0};
    engine_write_identity(&identity, task, show_secrets);
    if (explanation->job->format == FORMAT_JSON) {
        json_begin_record(out);
        json_add_string(out, "identity", buffer_text(&identity));
        json_add_items(out, "steps", &explanation->steps);
        json_end_record(out);
    } else {
        buffer_add(out, buffer_text(&identity));
        buffer_put(out, explanation->steps.size ? "\n" : ": already canonical\n");
        buffer_add(out, buffer_text(&explanation->steps));
    }
    buffer_free(&identity);
}

static bool explain(void *context, Task *task) {
    Explanation explanation = {.job = context};
    NormalizeOptions options = {
        .profile = explanation.job->profile,
        .show_secrets = option_given(explanation.job->session->options, OPTION_SHOW_SECRETS),
        .listener = note_step,
        .context = &explanation};
    bool ok = engine_normalize(explanation.job->session->engine, &options, task);
    if (ok)
        write_explanation(task->out, &explanation, task, options.show_secrets);
    buffer_free(&explanation.steps);
    return ok;
}

static Outcome run(Session *session, Error *error) {
    Explaining job = {session, PROFILE_COMPARE, FORMAT_TEXT};
    Stream stream = session_stream(session, &job);
    stream.transform = explain;
    return outcome_of(option_choice(session->options, OPTION_OUTPUT, formats, &job.format, error) &&
                          session_choose_profile(session, &job.profile, error) &&
                          session_read(session, &stream, error),
                      false);
}

const Command explain_command = {
    .name = "explain",
    .usage = "[OPTION...] [PATH...]",
    .summary = "list each change that normalizing makes, and why",
    .details = "Lists each change with its path and the normalizer or rule behind it, and the\n"
               "fields that the server would drop, as text or with -o json.\n\n"
               "Examples:\n"
               "  kubectl get deploy web -o yaml | kubecanon explain\n"
               "  kubecanon explain --crds crds/ --for apply manifests/\n",
    .options = SOURCE_OPTIONS | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FOR) |
               OPTION_BIT(OPTION_MODE) | OPTION_BIT(OPTION_SHOW_SECRETS),
    .usual = OPTION_LIST(OPTION_CRDS, OPTION_RULES, OPTION_FOR, OPTION_OUTPUT),
    .formats = formats,
    .run = run,
};
