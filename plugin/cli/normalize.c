#include "plugin/common/command.h"
#include "plugin/common/out_dir.h"
#include "plugin/common/terminal.h"
#include "plugin/sources/sources.h"
#include "src/base/escape.h"
#include "src/read/manifest.h"
#include "src/write/json.h"
#include "src/write/yaml.h"

enum { FORMAT_YAML, FORMAT_JSON };
static const char *const formats[] = {"yaml", "json", NULL};

typedef struct {
    const Session *session;
    NormalizeOptions normalize;
    size_t format;
    OutDir *out_dir;    /* or NULL */
    bool accepts_older; /* a check passes a file that an older hash version would give */
    bool printed_any;
} Normalizing;

static bool write_object(const Normalizing *job, unsigned hash_version, Task *task) {
    NormalizeOptions options = job->normalize;
    options.hash_version = hash_version;
    if (!engine_normalize(job->session->engine, &options, task))
        return false;
    if (job->format == FORMAT_YAML) {
        yaml_write(task->out, task->object);
    } else {
        json_write(task->out, task->object);
        buffer_char(task->out, '\n');
    }
    return true;
}

static bool normalize(void *context, Task *task) {
    return write_object(context, 0, task);
}

static bool print(void *context, Text result, Error *error) {
    Normalizing *job = context;
    bool separates = job->format == FORMAT_YAML && job->printed_any;
    job->printed_any = true;
    return (!separates || terminal_write(text_of("---\n"), error)) && terminal_write(result, error);
}

static bool copy_encrypted(const Normalizing *job, const Task *task) {
    if (engine_namespace(job->session->engine) && !manifest_namespace(task->object).size)
        return fail_at(task->error, task->location,
                       "-n cannot add a namespace to a file that SOPS has encrypted; add it with "
                       "sops edit");
    return out_file_write_encrypted(task);
}

static bool normalize_to_file(void *context, Task *task) {
    const Normalizing *job = context;
    if (sops_is_encrypted(task->object))
        return copy_encrypted(job, task);
    OutFile file = {.extension = formats[job->format]};
    Buffer content = {0};
    Task inner = *task;
    inner.out = &content;
    bool ok = true;
    for (unsigned version = OLDEST_HASH_VERSION;
         ok && job->accepts_older && version < NEWEST_HASH_VERSION; version++) {
        inner.object = value_copy(task->arena, task->object);
        ok = write_object(job, version, &inner);
        file.older[version] = hash_text(buffer_text(&content));
        content.size = 0;
    }
    inner.object = task->object;
    ok = ok && write_object(job, 0, &inner);
    file.content = buffer_text(&content);
    ok = ok && out_file_write(task, file);
    buffer_free(&content);
    return ok;
}

/* In place of a value that only the cluster knows, rendering puts a stand-in, a default or nothing.
 */
static bool choose_inputs(void *context, FileList *files, const OmissionList *omissions,
                          Error *error) {
    const Normalizing *job = context;
    for (size_t i = 0; i < omissions->count; i++) {
        const Omission *omission = &omissions->items[i];
        if (omission->kind == OMISSION_VARIABLE && job->normalize.profile != PROFILE_COMPARE)
            return fail(error,
                        "%s: only the cluster knows %s, so the output could not be deployed; "
                        "give it with --var, leave the application out, or pass --for compare",
                        omission_names(omission).application, omission->detail);
        if (omission->kind != OMISSION_VARIABLE && job->out_dir)
            out_dir_note_omission(job->out_dir);
    }
    return !job->out_dir || out_dir_choose_inputs(job->out_dir, files, error);
}

/* The options that narrow the input, on one line. */
static const char *describe_selection(const Options *options, Buffer *out) {
    static const OptionId narrowing[] = {OPTION_APP, OPTION_SELECTOR, OPTION_EXCLUDE};
    for (size_t i = 0; i < COUNT_OF(narrowing); i++) {
        const Words *values = &options->given[narrowing[i]];
        for (size_t j = 0; j < values->count; j++) {
            buffer_format(out, "%s--%s=", out->size ? " " : "", option_specs[narrowing[i]].name);
            escape_line(out, text_of(values->items[j]));
        }
    }
    return buffer_string(out);
}

static bool add_file(void *context, Text result, Error *error) {
    const Normalizing *job = context;
    return out_dir_add(job->out_dir, result, error);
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

static Outcome write_folder(Normalizing *job, Stream stream, const char *folder, Error *error) {
    const Options *options = job->session->options;
    bool checks = option_given(options, OPTION_CHECK);
    /* Without stamps, the apply form is the same in every version. */
    job->accepts_older = checks && !option_given(options, OPTION_HASH_VERSION) &&
                         (job->normalize.stamps || job->normalize.profile != PROFILE_APPLY);
    Buffer narrowing = {0};
    const char *selection = describe_selection(options, &narrowing);
    job->out_dir = out_dir_new((OutDirOptions){
        .path = folder, .selection = selection, .is_part = *selection, .only_checks = checks});
    stream.transform = normalize_to_file;
    stream.deliver = add_file;
    Outcome outcome = session_read_chosen(job->session, &stream, choose_inputs, error)
                          ? finish_out_dir(job->out_dir, checks, error)
                          : OUTCOME_ERROR;
    out_dir_free(job->out_dir);
    buffer_free(&narrowing);
    return outcome;
}

static Outcome run(Session *session, Error *error) {
    const char *folder = option_value(session->options, OPTION_OUT_DIR);
    const char *check = option_value(session->options, OPTION_CHECK);
    Normalizing job = {.session = session,
                       .normalize = {.profile = folder ? PROFILE_APPLY : PROFILE_COMPARE,
                                     .stamps = option_given(session->options, OPTION_STAMP)},
                       .format = FORMAT_YAML};
    if (check && (!folder || *check))
        return outcome_of(fail(error, "here --check takes no argument, and goes with --out-dir"),
                          false);
    if (folder && !*folder) /* an unset shell variable, most likely */
        return outcome_of(fail(error, "--out-dir needs the name of a folder"), false);
    if (!option_choice(session->options, OPTION_OUTPUT, formats, &job.format, error) ||
        !session_choose_profile(session, &job.normalize.profile, error))
        return OUTCOME_ERROR;

    Stream stream = session_stream(session, &job);
    stream.filter = engine_field_filter(session->engine, job.normalize.profile);
    if (folder)
        return write_folder(&job, stream, folder, error);
    stream.transform = normalize;
    stream.deliver = print;
    return outcome_of(session_read_chosen(session, &stream, choose_inputs, error), false);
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
    .options = SOURCE_OPTIONS | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FOR) |
               OPTION_BIT(OPTION_MODE) | OPTION_BIT(OPTION_STAMP) | OPTION_BIT(OPTION_OUT_DIR) |
               OPTION_BIT(OPTION_CHECK),
    .usual = OPTION_LIST(OPTION_FOR, OPTION_OUTPUT, OPTION_RENDER, OPTION_OUT_DIR, OPTION_CHECK),
    .formats = formats,
    .run = run,
};
