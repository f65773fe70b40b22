#include "plugin/common/command.h"
#include "plugin/common/terminal.h"
#include "src/base/escape.h"
#include "src/base/table.h"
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
    bool shows_secrets;
    bool collects;                   /* rather than prints each line */
    HashList current[VERSION_COUNT]; /* the newest version first; only --check fills the rest */
    Table shown_as; /* for --check, from an identity that holds a secret to the string shown */
    Buffer report;
} Hashing;

/* The total has no identity. */
static void write_json_line(Buffer *out, const Hash *hash, Text identity) {
    json_begin_record(out);
    json_add_word(out, "hash", hash->hex);
    json_add_text(out, "identity", identity);
    json_end_record(out);
}

static bool write_hash(const Hashing *job, unsigned version, Task *task) {
    NormalizeOptions options = {.profile = job->profile, .hash_version = version};
    if (!engine_normalize(job->session->engine, &options, task))
        return false;
    Hash hash = hash_value(task->out, task->object);
    if (job->format == FORMAT_JSON && !job->collects) {
        Buffer identity = {0};
        engine_write_identity(&identity, task, job->shows_secrets);
        write_json_line(task->out, &hash, buffer_text(&identity));
        buffer_free(&identity);
        return true;
    }
    buffer_put(task->out, hash.hex);
    buffer_put(task->out, "  ");
    engine_write_identity(task->out, task, job->shows_secrets);
    buffer_char(task->out, '\n');
    return true;
}

static bool hash_object(void *context, Task *task) {
    return write_hash(context, 0, task);
}

/* A list does not say which hash version wrote it, so --check tries each. A last line, which is
 * never printed, has the identity with its secrets. */
static bool hash_in_every_version(void *context, Task *task) {
    Task copy = *task;
    for (unsigned version = NEWEST_HASH_VERSION; version >= OLDEST_HASH_VERSION; version--) {
        copy.object = value_copy(task->arena, task->object);
        if (!write_hash(context, version, &copy))
            return false;
    }
    engine_write_identity(task->out, &copy, true);
    return true;
}

static bool collect(void *context, Text lines, Error *error) {
    Hashing *job = context;
    for (size_t i = 0; i < VERSION_COUNT && lines.size; i++)
        if (!hash_list_parse(&job->current[i], text_split(&lines, '\n'), "", error))
            return false;
    HashList *list = &job->current[0];
    Text shown = lines.size ? list->entries.items[list->entries.count - 1].identity : lines;
    if (text_contains(shown, HIDDEN))
        table_put(&job->shown_as, arena_text(&list->arena, text_trim(lines)), (char *)shown.data);
    return true;
}

/* The earlier list may spell out a secret name that this run hides, or hide one that this run
 * shows. In the second case the hash, which covers the name, tells which object is meant. */
static void use_current_names(const Hashing *job, HashList *earlier) {
    Table hidden = {0};
    for (size_t i = 0; i < earlier->entries.count; i++) {
        HashEntry *entry = &earlier->entries.items[i];
        const char *shown = table_get(&job->shown_as, entry->identity);
        if (shown)
            entry->identity = text_of(shown);
        else if (text_contains(entry->identity, HIDDEN))
            table_put(&hidden, text_of(entry->hash.hex), entry);
    }
    for (const HashList *list = job->current; list < job->current + VERSION_COUNT; list++) {
        for (size_t i = 0; i < list->entries.count; i++) {
            HashEntry *entry = table_get(&hidden, text_of(list->entries.items[i].hash.hex));
            if (entry)
                entry->identity = list->entries.items[i].identity;
        }
    }
    table_free(&hidden);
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
        use_current_names(job, earlier);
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
    Hashing job = {.session = session,
                   .shows_secrets = option_given(session->options, OPTION_SHOW_SECRETS),
                   .collects = checks || totals};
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
            write_json_line(&job.report, &total, text_of(""));
        else
            buffer_format(&job.report, "%s\n", total.hex);
    }
    Outcome outcome = outcome_of(ok && terminal_write(buffer_text(&job.report), error),
                                 checks && job.report.size);
    buffer_free(&job.report);
    for (size_t i = 0; i < VERSION_COUNT; i++)
        hash_list_free(&job.current[i]);
    hash_list_free(&earlier);
    table_free(&job.shown_as);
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
               OPTION_BIT(OPTION_CHECK) | OPTION_BIT(OPTION_TOTAL) |
               OPTION_BIT(OPTION_SHOW_SECRETS),
    .usual = OPTION_LIST(OPTION_TOTAL, OPTION_CHECK, OPTION_NAMESPACE, OPTION_RENDER),
    .formats = formats,
    .run = run,
};
