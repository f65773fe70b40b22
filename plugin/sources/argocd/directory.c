/* A plain directory of manifests. */
#include "plugin/sources/argocd/source.h"
#include "src/match/glob.h"
#include "src/read/input.h"
#include "src/read/manifest.h"

#define SKIP_MARKER "+argocd:skip-file-rendering"

typedef struct {
    ArgoSource *source;
    Glob include, exclude;
} Directory;

static bool compile(const ArgoSource *source, const char *field, const char *default_pattern,
                    Glob *glob) {
    Text given = map_text(source->block, field);
    return glob_add(glob, given.size ? given : text_of(default_pattern), source->arena,
                    source->error) ||
           fail_within(source->error, "%s%s", source->is_plugin ? "parameter " : "", field);
}

static bool is_wanted(const Directory *directory, Text path) {
    return (value_is_true(map_get(directory->source->block, "disableExtensionFilter")) ||
            text_ends(path, ".yaml") || text_ends(path, ".yml") || text_ends(path, ".json") ||
            text_ends(path, ".jsonnet")) &&
           glob_matches(directory->include, path) && !glob_matches(directory->exclude, path);
}

static bool has_key(Text text, const char *key) {
    const char *found = NULL;
    while ((found = memmem(text.data, text.size, key, strlen(key)))) {
        text = text_from(text, (size_t)(found - text.data) + strlen(key));
        while (text.size && strchr("\"' \t", text.data[0]))
            text = text_from(text, 1);
        if (text_starts(text, ":"))
            return true;
    }
    return false;
}

/* Argo CD's test for a file that it cannot decode. For the plugin, which has its objects pruned if
 * it is wrong, keys in quotes count too. */
static bool looks_like_manifest(const ArgoSource *source, Text text) {
    if (source->is_plugin)
        return has_key(text, "apiVersion") && has_key(text, "kind") && has_key(text, "metadata");
    return text_contains(text, "apiVersion:") && text_contains(text, "kind:") &&
           text_contains(text, "metadata:");
}

/* Argo CD passes over a YAML file that does not start with an object, unless it looks like one. A
 * `kind` alone makes an object, on which the sync then fails. */
static bool add_text(const ArgoSource *source, Text text, const char *path, const char *name) {
    Documents *documents = source->documents;
    size_t first = documents->count;
    bool is_json = text_ends(text_of(path), ".json");
    if (is_json && !text_trim(text).size)
        return fail(source->error, "%s: the file is empty, which is not JSON", name);
    bool ok = documents_add(documents, text, name, source->arena, source->error);
    for (size_t i = first; ok && i < documents->count; i++) {
        const Value *object = documents->items[i].object;
        ok = manifest_check(object, location_of(object, (Location){name, 0, 0}), source->error);
    }
    if (ok || is_json || looks_like_manifest(source, text) ||
        (documents->count > first && map_text(documents->items[first].object, "kind").size))
        return ok;
    documents->count = first;
    if (source->sidecar && !strstr(path, ".argocd-source"))
        source_log(source, arena_format(source->arena, "%s: skipped, as no manifest (%s)", name,
                                        source->error->message));
    return true;
}

/* The file as UTF-8, whatever it was saved as. */
static bool read_text(const ArgoSource *source, const char *path, const char *name, Text *text) {
    Input input;
    if (!snapshot_read(source->snapshot, path, source->arena, text, source->error))
        return false;
    bool ok = input_open_text(&input, *text, name, source->error);
    while (ok && !input.ended)
        ok = input_fill(&input);
    if (ok && input_pending(&input).size != text->size)
        *text = arena_text(source->arena, input_pending(&input));
    input_close(&input);
    return ok;
}

static bool add_file(ArgoSource *source, const char *path) {
    Entry entry;
    Text text;
    if (!snapshot_find(source->snapshot, path, &entry, source->error))
        return false;
    const char *name = snapshot_name(source->snapshot, path, source->arena);
    if (entry.type != ENTRY_FILE || (source->job && job_excludes(source->job, name)))
        return true;
    if (source->job)
        source->job->use = USE_MANIFESTS;
    bool is_read = read_text(source, path, name, &text);
    if (source->job)
        source->job->use = USE_WHOLE;
    if (!is_read)
        return false;
    if (text_contains(text, SKIP_MARKER)) {
        if (source->job)
            job_passes_over(source->job, source->snapshot, path);
        return true;
    }
    return text_ends(text_of(path), ".jsonnet") ? render_jsonnet(source, path)
                                                : add_text(source, text, path, name);
}

static bool check_folder(const ArgoSource *source, const char *path) {
    return !source->job || job_check_submodule(source->job, source->snapshot, path);
}

/* A link is followed only to a file. */
static WalkStep visit(void *context, const char *path, EntryType type) {
    const Directory *directory = context;
    ArgoSource *source = directory->source;
    if (type == ENTRY_FOLDER) {
        bool enters = value_is_true(map_get(source->block, "recurse")) &&
                      strcmp(snapshot_peek(source->snapshot, path).path, path) == 0;
        if (enters && !check_folder(source, path))
            return WALK_FAILED;
        return enters ? WALK_ON : WALK_SKIP;
    }
    Text inside = text_of(path_within(path, source->folder));
    return !is_wanted(directory, inside) || add_file(source, path) ? WALK_ON : WALK_FAILED;
}

bool render_directory(ArgoSource *source) {
    Directory directory = {.source = source};
    return compile(source, "include", "*", &directory.include) &&
           compile(source, "exclude", "", &directory.exclude) &&
           check_folder(source, source->folder) &&
           snapshot_walk(source->snapshot, source->folder, visit, &directory, source->error);
}
