/* Git's textconv filter. Git gives up on the whole diff if a filter fails, so a file that cannot be
 * put in canonical form with certainty is printed as it is. */
#include "plugin/common/command.h"
#include "plugin/common/terminal.h"
#include "plugin/git/directives.h"
#include "src/read/manifest.h"
#include "src/write/yaml.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Text identity, yaml;
    size_t position;
} Entry;

typedef struct {
    const Engine *engine;
    ProfileId profile;
    Arena arena;
    VECTOR(Entry) entries;
} Conversion;

/* A warning means that reading lost something, such as the first of two equal keys. */
static bool was_warned;

static void note_warning(const char *message) {
    (void)message;
    was_warned = true;
}

/* The result is the identity on a line of its own, then the YAML. */
static bool convert(void *context, Task *task) {
    const Conversion *conversion = context;
    bool may_drop = conversion->profile != PROFILE_SOURCE;
    NormalizeOptions options = {.profile = may_drop && engine_is_patch(task) ? PROFILE_PATCH
                                                                             : conversion->profile,
                                .is_from_git = true};
    if (!engine_normalize(conversion->engine, &options, task))
        return false;
    manifest_write_identity(task->out, task->object);
    buffer_char(task->out, '\n');
    yaml_write(task->out, task->object);
    return true;
}

static bool collect(void *context, Text result, Error *error) {
    (void)error;
    Conversion *conversion = context;
    Entry entry = {.yaml = arena_text(&conversion->arena, result),
                   .position = conversion->entries.count};
    entry.identity = text_split(&entry.yaml, '\n');
    VECTOR_PUSH(conversion->entries) = entry;
    return true;
}

/* Repeats keep their order, since the last one wins when they are applied. */
static int by_identity(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    int order = text_compare(a->identity, b->identity);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

/* Each separator names its object, for git to show above a hunk. */
static void write_sorted(Buffer *out, Conversion *conversion) {
    qsort(conversion->entries.items, conversion->entries.count, sizeof(Entry), by_identity);
    for (size_t i = 0; i < conversion->entries.count; i++) {
        const Entry *entry = &conversion->entries.items[i];
        buffer_format(out, "--- # %.*s\n", TEXT_ARGS(entry->identity));
        buffer_add(out, entry->yaml);
    }
}

/* Replaces the contents with their canonical form, or fails and says why they stay. */
static bool canonicalize(const Session *session, ProfileId profile, const File *file,
                         Buffer *contents, Error *why) {
    Conversion conversion = {.engine = session->engine, .profile = profile};
    Stream stream = {.jobs = session->jobs,
                     .transform = convert,
                     .deliver = collect,
                     .context = &conversion,
                     .warn = note_warning};
    bool ok = stream_text(&stream, buffer_text(contents), file, why);
    if (ok && (was_warned || !conversion.entries.count))
        ok = fail(why, "%s: %s", file_name(file),
                  was_warned ? "kubectl would not read all of it" : "holds no objects");
    if (ok) {
        Buffer out = {0};
        write_sorted(&out, &conversion);
        ok = directives_append(&out, buffer_text(contents), file_name(file), why);
        buffer_free(ok ? contents : &out);
        *contents = ok ? out : *contents;
    }
    free(conversion.entries.items);
    arena_free(&conversion.arena);
    return ok;
}

/* Undecoded, since they may have to pass through. */
static bool read_bytes(const File *file, Buffer *out, Error *error) {
    enum { CHUNK = 64 * 1024 };
    int descriptor = strcmp(file->path, "-") ? open(file->path, O_RDONLY) : dup(STDIN_FILENO);
    if (descriptor < 0)
        return fail_errno(error, file_name(file), "open");
    ssize_t size = 0;
    while ((size = read(descriptor, buffer_reserve(out, CHUNK), CHUNK)) > 0)
        out->size += (size_t)size;
    bool ok = size == 0 || fail_errno(error, file_name(file), "read");
    close(descriptor);
    return ok;
}

static Outcome run(Session *session, Error *error) {
    const Words *paths = &session->options->operands;
    if (paths->count > 1)
        return outcome_of(fail(error, "textconv takes one file, not %zu", paths->count), false);
    File file = {.path = (char *)(paths->count ? paths->items[0] : "-")};
    Buffer contents = {0};
    Error why;
    /* Nothing in a file tells a patch from a whole manifest for certain. */
    ProfileId profile = PROFILE_SOURCE;
    bool ok =
        session_choose_profile(session, &profile, error) && read_bytes(&file, &contents, error);
    if (profile == PROFILE_COMPARE)
        profile = PROFILE_AS_WRITTEN; /* in a repository, an address is the author's choice */
    if (ok && !canonicalize(session, profile, &file, &contents, &why) &&
        option_given(session->options, OPTION_VERBOSE))
        terminal_say(why.message);
    ok = ok && terminal_write(buffer_text(&contents), error);
    buffer_free(&contents);
    return outcome_of(ok, false);
}

const Command textconv_command = {
    .name = "textconv",
    .usage = "[OPTION...] [FILE]",
    .summary = "git's textconv filter, so that git diff shows only changes of meaning",
    .details = "Prints the file's objects in one layout and spelling, sorted by identity. A file\n"
               "that is not wholly manifests is printed as it is, and -v says why. Defaults stay,\n"
               "since they matter in a patch; --for compare drops them.\n\n"
               "Example:\n"
               "  echo '*.yaml diff=kubecanon' >> .gitattributes\n"
               "  git config diff.kubecanon.textconv 'kubecanon textconv'\n"
               "  git config diff.kubecanon.xfuncname '^--- # (.*)'\n",
    .options = OPTION_BIT(OPTION_FOR),
    .usual = OPTION_LIST(OPTION_FOR, OPTION_VERBOSE),
    .run = run,
};
