/* The ExternalArtifacts of an ArtifactGenerator, as source-watcher copies them together. */
#include "plugin/sources/flux/flux.h"
#include "src/base/words.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    const Value *sources; /* the generator's */
    Snapshot **snapshots; /* one for each */
    const Value *copies;
} Artifact;

/* Splits "@alias/path". */
static Snapshot *source_of(const Artifact *artifact, Text *path, Error *error) {
    Text alias = text_split(path, '/');
    for (size_t i = 0; text_starts(alias, "@") && i < list_count(artifact->sources); i++)
        if (text_equal(map_text(artifact->sources->items[i], "alias"), text_from(alias, 1)))
            return artifact->snapshots[i];
    fail(error, "'%.*s' is not the @alias of one of its sources", TEXT_ARGS(alias));
    return NULL;
}

typedef struct {
    Arena *arena;
    Glob glob;
    size_t depth; /* in slashes */
    bool wants_folders;
    Words paths;
} Search;

static size_t count_slashes(const char *path) {
    size_t count = 0;
    for (; *path; path++)
        count += *path == '/';
    return count;
}

static WalkStep add_match(void *context, const char *path, EntryType type) {
    Search *search = context;
    if (count_slashes(path) < search->depth)
        return WALK_ON;
    if (glob_matches(search->glob, text_of(path)) &&
        (type == ENTRY_FOLDER || !search->wants_folders))
        VECTOR_PUSH(search->paths) = arena_text(search->arena, text_of(path)).data;
    return WALK_SKIP;
}

/* The folders before the first wildcard. */
static const char *fixed_part(Arena *arena, const char *pattern) {
    return arena_text(arena, path_folder((Text){pattern, strcspn(pattern, "*?[")})).data;
}

/* Even `**` matches just one segment, but a folder that matches is copied whole. */
static bool find_matches(Job *job, Snapshot *snapshot, const char *pattern, Search *search) {
    search->arena = job->arena;
    search->depth = count_slashes(pattern);
    return glob_add_as(&search->glob, GLOB_SEGMENTS, text_of(pattern), job->arena, job->error) &&
           snapshot_walk(snapshot, fixed_part(job->arena, pattern), add_match, search, job->error);
}

static bool copy_matches(Job *job, FluxCopy *copy, const char *pattern, const char *to) {
    Search search = {0};
    Text start = text_of(pattern);
    start.size = text_ends(start, "/**") ? start.size - strlen("**") : 0;
    copy->base = fixed_part(job->arena, pattern);
    bool ok = find_matches(job, copy->source, pattern, &search) &&
              (search.paths.count || fail(job->error, "%s: matches no file", pattern));
    for (size_t i = 0; ok && i < search.paths.count; i++) {
        const char *path = search.paths.items[i];
        const char *below = strncmp(path, pattern, start.size) == 0 ? path + start.size : path;
        ok = flux_copy_excludes(copy, path) ||
             flux_copy(job, copy, path, snapshot_join(job->arena, to, text_of(below), job->error));
    }
    free(search.paths.items);
    return ok;
}

static bool copy_one(Job *job, FluxCopy *copy, const char *from, const char *to, bool is_into) {
    Entry source;
    Entry target;
    if (!snapshot_find(copy->source, from, &source, job->error) ||
        !snapshot_find(copy->target, to, &target, job->error))
        return false;
    if (is_into || source.type == ENTRY_FOLDER || target.type == ENTRY_FOLDER)
        to = snapshot_join(job->arena, to, path_name(text_of(from)), job->error);
    copy->base = from;
    return (source.type == ENTRY_FILE && flux_copy_excludes(copy, from)) ||
           flux_copy(job, copy, from, to);
}

static bool run_copy(Job *job, const Artifact *artifact, const Value *step, Snapshot *target) {
    Text from = map_text(step, "from");
    Text to = map_text(step, "to");
    Text strategy = map_text(step, "strategy");
    const Value *excluded = map_get(step, "exclude");
    FluxCopy copy = {.source = source_of(artifact, &from, job->error),
                     .target = target,
                     .merges = text_is(strategy, "Merge")};
    if (!copy.source)
        return false;
    if (!text_is(text_split(&to, '/'), "@artifact"))
        return fail(job->error, "a copy's `to` must start with @artifact/");
    if (text_is(strategy, "Extract"))
        return fail(job->error, "the copy strategy Extract is not supported");
    for (size_t i = 0; i < list_count(excluded); i++)
        if (!glob_add_as(&copy.excluded, GLOB_PATHS, value_text(excluded->items[i]), job->arena,
                         job->error))
            return false;
    const char *source = snapshot_join(job->arena, "", from, job->error);
    const char *destination = snapshot_join(job->arena, "", to, job->error);
    if (!source || !destination)
        return false;
    return strpbrk(source, "*?[]") ? copy_matches(job, &copy, source, destination)
                                   : copy_one(job, &copy, source, destination, text_ends(to, "/"));
}

static bool make(Job *job, const void *context, Snapshot **snapshot) {
    const Artifact *artifact = context;
    *snapshot = snapshot_in_memory();
    for (size_t i = 0; i < list_count(artifact->copies); i++)
        if (!run_copy(job, artifact, artifact->copies->items[i], *snapshot))
            return false;
    return true;
}

static bool open_sources(Job *job, const Value *generator, size_t depth, Artifact *artifact) {
    const char *namespace = value_text(map_dig(generator, "metadata.namespace")).data;
    artifact->sources = map_dig(generator, "spec.sources");
    artifact->snapshots =
        arena_array(job->arena, list_count(artifact->sources), sizeof(Snapshot *));
    for (size_t i = 0; i < list_count(artifact->sources); i++)
        if (!flux_open_source(job, flux_reference(artifact->sources->items[i], namespace),
                              depth + 1, &artifact->snapshots[i]))
            return false;
    return true;
}

/* Replaces each {capture} of `text` by the segment that `path` has where `pattern` has it. */
static Text fill(Arena *arena, Text text, Text pattern, Text path, bool lowers) {
    Buffer out = {0};
    while (text.size) {
        Text segment = {text.data, 1};
        size_t used = 1;
        for (Text names = pattern, values = path; *text.data == '{' && names.size;) {
            Text name = text_split(&names, '/');
            Text value = text_split(&values, '/');
            if (text_starts(name, "{") && text.size >= name.size &&
                text_equal((Text){text.data, name.size}, name)) {
                segment = value;
                used = name.size;
            }
        }
        for (size_t i = 0; i < segment.size; i++)
            buffer_char(&out,
                        (char)(lowers ? tolower((unsigned char)segment.data[i]) : segment.data[i]));
        text = text_from(text, used);
    }
    return arena_take(arena, &out);
}

static void choose_copies(Job *job, const Value *outputs, const char *name, Text pattern, Text path,
                          Artifact *artifact) {
    for (size_t i = 0; i < list_count(outputs); i++) {
        if (!text_is(fill(job->arena, map_text(outputs->items[i], "name"), pattern, path, true),
                     name) ||
            !map_get(outputs->items[i], "copy"))
            continue;
        Value *copies = value_copy(job->arena, map_get(outputs->items[i], "copy"));
        for (size_t j = 0; j < 2 * list_count(copies); j++) {
            Value *end = map_get(copies->items[j / 2], j % 2 ? "to" : "from");
            if (end)
                *end = *value_new_string(job->arena,
                                         fill(job->arena, value_text(end), pattern, path, false));
        }
        artifact->copies = copies;
    }
}

/* With a pathPattern, each folder that matches makes the artifacts anew. */
static bool choose_by_pattern(Job *job, const Value *spec, const char *name, Artifact *artifact) {
    Text pattern = map_text(spec, "pathPattern");
    Snapshot *source = source_of(artifact, &pattern, job->error);
    Buffer glob = {0};
    for (Text rest = pattern; rest.size;) {
        Text segment = text_split(&rest, '/');
        buffer_add(&glob,
                   text_starts(segment, "{") && text_ends(segment, "}") ? text_of("*") : segment);
        buffer_put(&glob, rest.size ? "/" : "");
    }
    Search search = {.wants_folders = true};
    bool ok = source && find_matches(job, source, buffer_string(&glob), &search);
    for (size_t i = 0; ok && !artifact->copies && i < search.paths.count; i++)
        choose_copies(job, map_get(spec, "artifacts"), name, pattern,
                      text_of(search.paths.items[i]), artifact);
    free(search.paths.items);
    buffer_free(&glob);
    return ok;
}

/* Leaves `copies` NULL if the generator makes no artifact of this name. */
static bool choose(Job *job, const Value *generator, const char *name, size_t depth,
                   Artifact *artifact) {
    const Value *spec = map_get(generator, "spec");
    if (map_text(spec, "pathPattern").size)
        return open_sources(job, generator, depth, artifact) &&
               choose_by_pattern(job, spec, name, artifact);
    choose_copies(job, map_get(spec, "artifacts"), name, text_of(""), text_of(""), artifact);
    return !artifact->copies || open_sources(job, generator, depth, artifact);
}

bool flux_generate_artifact(Job *job, FluxReference reference, size_t depth, Snapshot **snapshot) {
    const Value *generators = job_list(job, "source.extensions.fluxcd.io", "ArtifactGenerator");
    Artifact artifact = {0};
    bool ok = true;
    for (size_t i = 0; ok && !artifact.copies && i < generators->count; i++) {
        Text namespace = value_text(map_dig(generators->items[i], "metadata.namespace"));
        if (!namespace.size || text_is(namespace, reference.namespace))
            ok = choose(job, generators->items[i], reference.name, depth, &artifact);
    }
    if (ok && !artifact.copies)
        return job_wait(job) && fail(job->error,
                                     "no ArtifactGenerator among the rendered objects makes its "
                                     "source, ExternalArtifact %s/%s",
                                     reference.namespace, reference.name);
    if (!ok)
        return false;
    Text key = documents_yaml(job->arena, artifact.copies);
    for (size_t i = 0; i < list_count(artifact.sources); i++)
        key = arena_format(job->arena, "%p %s\n%s", (void *)artifact.snapshots[i],
                           map_text(artifact.sources->items[i], "alias").data, key.data);
    return job_share(job, key, make, &artifact, snapshot) ||
           fail_within(job->error, "ExternalArtifact %s/%s", reference.namespace, reference.name);
}
