#include "plugin/common/command.h"
#include "plugin/common/terminal.h"
#include "src/base/escape.h"
#include "src/diff/hash_list.h"
#include "src/read/input.h"
#include "src/read/manifest.h"
#include "src/write/json.h"

enum { FORMAT_TEXT, FORMAT_JSON };
enum { VERSION_COUNT = NEWEST_HASH_VERSION - OLDEST_HASH_VERSION + 1 };
static const char *const formats[] = {"text", "json", NULL};

typedef struct {
    const Session *session;
    ProfileId profile;
    size_t format;
    bool collects;                   /* rather than prints each line */
    HashList current[VERSION_COUNT]; /* the newest version first; only --check fills the rest */
    Buffer report;
} Hashing;

/* The total has no identity. */
static void write_json_line(Buffer *out, const Hash *hash, const Value *object) {
    Buffer identity = {0};
    if (object)
        conceal_write_identity(&identity, object, NULL);
    json_begin_record(out);
    json_add_word(out, "hash", hash->hex);
    json_add_text(out, "identity", buffer_text(&identity));
    json_end_record(out);
    buffer_free(&identity);
}

static bool write_hash(const Hashing *job, unsigned version, Task *task) {
    NormalizeOptions options = {.profile = job->profile, .hash_version = version};
    if (!engine_normalize(job->session->engine, &options, task))
        return false;
    Hash hash = hash_value(task->out, task->object);
    if (job->format == FORMAT_JSON && !job->collects) {
        write_json_line(task->out, &hash, task->object);
        return true;
    }
    buffer_put(task->out, hash.hex);
    buffer_put(task->out, "  ");
    conceal_write_identity(task->out, task->object, NULL);
    buffer_char(task->out, '\n');
    return true;
}

static bool hash_object(void *context, Task *task) {
    return write_hash(context, 0, task);
}

/* A list does not say which hash version wrote it, so --check tries each. */
static bool hash_in_every_version(void *context, Task *task) {
    for (unsigned version = NEWEST_HASH_VERSION; version >= OLDEST_HASH_VERSION; version--) {
        Task copy = *task;
        copy.object = value_copy(task->arena, task->object);
        if (!write_hash(context, version, &copy))
            return false;
    }
    return true;
}

static bool collect(void *context, Text lines, Error *error) {
    Hashing *job = context;
    for (size_t i = 0; lines.size; i++)
        if (!hash_list_parse(&job->current[i], text_split(&lines, '\n'), "", error))
            return false;
    return true;
}

static void report_difference(void *context, const char *state, Text identity) {
    Hashing *job = context;
    if (job->format == FORMAT_JSON) {
        json_begin_record(&job->report);
        json_add_string(&job->report, "identity", identity);
        json_add_word(&job->report, "state", state);
        json_end_record(&job->report);
    } else {
        buffer_format(&job->report, "%-7s  ", state);
        escape_line(&job->report, identity);
        buffer_char(&job->report, '\n');
    }
}

static void compare(Hashing *job, HashList *earlier) {
    if (earlier->entries.count != 1 || earlier->entries.items[0].identity.size) {
        hash_list_choose(job->current, VERSION_COUNT, earlier);
        hash_list_compare(earlier, job->current, report_difference, job);
        return;
    }
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        Hash total = hash_list_total(&job->current[i]);
        if (hash_equal(&total, &earlier->entries.items[0].hash))
            return;
    }
    report_difference(job, "changed", text_of("total"));
}

static bool load_list(Options *options, HashList *list, Error *error) {
    const char *path = option_value(options, OPTION_CHECK);
    if (!*path) {
        path = options->after_check;
        options_remove_operand(options, path);
    }
    if (!path)
        return fail(error, "--check needs an argument: the output of an earlier `kubecanon hash`");
    Buffer text = {0};
    bool ok = input_read_all(path, &text, error) &&
              hash_list_parse(list, buffer_text(&text), path, error);
    buffer_free(&text);
    return ok;
}

static Outcome run(Session *session, Error *error) {
    bool checks = option_given(session->options, OPTION_CHECK);
    bool totals = option_given(session->options, OPTION_TOTAL);
    Hashing job = {.session = session, .collects = checks || totals};
    HashList earlier = {0};
    Stream stream = session_stream(session, &job);
    stream.transform = checks ? hash_in_every_version : hash_object;
    if (job.collects)
        stream.deliver = collect;

    bool ok = option_choice(session->options, OPTION_OUTPUT, formats, &job.format, error) &&
              session_choose_profile(session, &job.profile, error);
    stream.filter = engine_field_filter(session->engine, job.profile);
    ok = ok && (!checks || load_list(session->options, &earlier, error)) &&
         session_read(session, &stream, error);
    if (ok && checks) {
        compare(&job, &earlier);
    } else if (ok && totals) {
        if (!job.current[0].entries.count) /* as when the command before us in a pipe has failed */
            terminal_say("warning: the input holds no objects");
        Hash total = hash_list_total(job.current);
        if (job.format == FORMAT_JSON)
            write_json_line(&job.report, &total, NULL);
        else
            buffer_format(&job.report, "%s\n", total.hex);
    }
    Outcome outcome = outcome_of(ok && terminal_write(buffer_text(&job.report), error),
                                 checks && job.report.size);
    buffer_free(&job.report);
    for (size_t i = 0; i < VERSION_COUNT; i++)
        hash_list_free(&job.current[i]);
    hash_list_free(&earlier);
    return outcome;
}

const Command hash_command = {
    .name = "hash",
    .usage = "[--total | --check LIST] [OPTION...] [PATH...]",
    .summary = "print the hash of each object's canonical form",
    .details = "Prints HASH and IDENTITY for each object, as text or with -o json. The hash is\n"
               "XXH3-128, which detects accidents, not attackers.\n\n"
               "Examples:\n"
               "  kubectl get crd,deploy -A -o yaml | kubecanon hash\n"
               "  kubecanon hash --total manifests/\n"
               "  kubecanon hash manifests/ > hashes.txt\n"
               "  kubecanon hash --check hashes.txt manifests/\n",
    .options = SOURCE_OPTIONS | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FOR) |
               OPTION_BIT(OPTION_CHECK) | OPTION_BIT(OPTION_TOTAL),
    .usual = OPTION_LIST(OPTION_TOTAL, OPTION_CHECK, OPTION_NAMESPACE, OPTION_RENDER),
    .formats = formats,
    .run = run,
};
