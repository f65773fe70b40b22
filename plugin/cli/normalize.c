#include "normalizers/stamp.h"
#include "plugin/cli/command.h"
#include "plugin/cli/out_dir.h"
#include "plugin/cli/terminal.h"
#include "src/write/json.h"
#include "src/write/yaml.h"

enum { FORMAT_YAML, FORMAT_JSON };
static const char *const formats[] = {"yaml", "json", NULL};

typedef struct {
    const Session *session;
    size_t format;
    OutDir *out_dir; /* or NULL */
    bool printed_any;
} Normalizing;

static bool normalize(void *context, Task *task) {
    const Normalizing *job = context;
    Canon canon;
    canon_open(&canon, &job->session->policy, task->arena, task->object, task->location,
               task->error);
    bool stamps = option_given(job->session->options, OPTION_STAMP);
    if (!(stamps ? stamp_normalize(&canon) : canon_normalize(&canon)))
        return false;
    if (job->out_dir)
        out_dir_write_label(task->out, &canon, formats[job->format]);
    if (job->format == FORMAT_YAML) {
        yaml_write(task->out, canon.root.value);
    } else {
        json_write(task->out, canon.root.value);
        buffer_char(task->out, '\n');
    }
    return true;
}

static bool deliver(void *context, Text result, Error *error) {
    Normalizing *job = context;
    if (job->out_dir)
        return out_dir_add(job->out_dir, result, error);
    bool separates = job->format == FORMAT_YAML && job->printed_any;
    job->printed_any = true;
    return (!separates || terminal_write(text_of("---\n"), error)) && terminal_write(result, error);
}

static Outcome finish_out_dir(OutDir *out_dir, bool checks, Error *error) {
    if (!checks)
        return outcome_of(out_dir_commit(out_dir, error), false);
    Buffer stale = {0};
    bool ok = out_dir_check(out_dir, &stale, error) && terminal_write(buffer_text(&stale), error);
    Outcome outcome = outcome_of(ok, stale.size > 0);
    buffer_free(&stale);
    return outcome;
}

static Outcome run(Session *session, Error *error) {
    const char *folder = option_value(session->options, OPTION_OUT_DIR);
    const char *check = option_value(session->options, OPTION_CHECK);
    Normalizing job = {.session = session, .format = FORMAT_YAML};
    if (check && (!folder || *check))
        return outcome_of(fail(error, "here --check takes no argument, and goes with --out-dir"),
                          false);
    if (folder && !*folder) /* an unset shell variable, most likely */
        return outcome_of(fail(error, "--out-dir needs the name of a folder"), false);
    if (!option_choice(session->options, OPTION_OUTPUT, formats, &job.format, error) ||
        !session_choose_form(session, folder ? FORM_APPLY : FORM_COMPARE, error))
        return OUTCOME_ERROR;

    Stream stream = session_stream(session, &job);
    stream.sieve = session_sieve(session);
    stream.transform = normalize;
    stream.deliver = deliver;
    job.out_dir = folder ? out_dir_new(folder) : NULL;
    Outcome outcome = outcome_of(session_read(session, &stream, error), false);
    if (folder && outcome == OUTCOME_OK)
        outcome = finish_out_dir(job.out_dir, check != NULL, error);
    out_dir_free(job.out_dir);
    return outcome;
}

const Command normalize_command = {
    .name = "normalize",
    .usage = "[OPTION...] [PATH...]",
    .summary = "print each object in canonical form (the default)",
    .details = "Prints each object in canonical form, as YAML or with -o json a line each. The\n"
               "compare form is for hashing and diffing; only the apply form is safe to apply.\n\n"
               "Examples:\n"
               "  kubectl get deploy web -o yaml | kubecanon\n"
               "  helm template chart | kubecanon normalize --for apply --stamp\n"
               "  kustomize build prod | kubecanon normalize --out-dir rendered --check\n",
    .options = OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FOR) | OPTION_BIT(OPTION_STAMP) |
               OPTION_BIT(OPTION_OUT_DIR) | OPTION_BIT(OPTION_CHECK),
    .formats = formats,
    .run = run,
};
