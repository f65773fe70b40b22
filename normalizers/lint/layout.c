/* Which objects are applied together, and by what, as far as the input shows. */
#include "normalizers/lint/lint.h"
#include "src/read/manifest.h"

/* Without "." and empty steps, and with each ".." resolved that can be. */
static Text clean_path(Arena *arena, Text path) {
    Buffer out = {0};
    size_t depth = 0;
    while (path.size) {
        Text step = text_split(&path, '/');
        if (!step.size || text_is(step, "."))
            continue;
        if (depth && text_is(step, "..")) {
            out.size = (size_t)(text_last(buffer_text(&out), '/') - out.data);
            depth--;
            continue;
        }
        buffer_format(&out, "/%.*s", TEXT_ARGS(step));
        depth += !text_is(step, "..");
    }
    return arena_take(arena, &out);
}

static Text folder_of(Arena *arena, const char *file) {
    const char *slash = strrchr(file, '/');
    return clean_path(arena, (Text){file, slash ? (size_t)(slash - file) : 0});
}

static bool names_manifests(Text path) {
    return text_ends(path, ".yaml") || text_ends(path, ".yml") || text_ends(path, ".json");
}

Text layout_entry_folder(Arena *arena, const File *file, const Origin *root) {
    if (!root->file)
        return folder_of(arena, file->path);
    /* What a PATH builds itself has the origin of its source file, which may be a shared base. */
    bool is_built = file->is_rendered && root == file->origin;
    Text entry = text_of(is_built ? root->application : root->file);
    if (is_built && file->folder.size)
        entry = arena_format(arena, "%s/%.*s", entry.data, TEXT_ARGS(file->folder));
    return names_manifests(entry) ? folder_of(arena, entry.data) : clean_path(arena, entry);
}

/* An entry is a path, or a map that has one. */
static void add_listed(Layout *layout, Table *files, Arena *arena, Text folder, const Value *list) {
    for (size_t i = 0; i < list_count(list); i++) {
        const Value *entry = list->items[i];
        Text path = map_count(entry) ? map_text(entry, "path") : value_text(entry);
        Text file = clean_path(arena, arena_format(arena, "%s/%s", folder.data, path.data));
        table_put(files, file, (char *)folder.data);
        if (names_manifests(file))
            table_put(&layout->kustomized, folder_of(arena, file.data), layout);
    }
}

void layout_add_kustomization(Layout *layout, Arena *arena, const char *file,
                              const Value *kustomization) {
    Text folder = folder_of(arena, file);
    table_put(&layout->kustomized, folder, layout);
    add_listed(layout, &layout->resources, arena, folder, map_get(kustomization, "resources"));
    add_listed(layout, &layout->patches, arena, folder, map_get(kustomization, "patches"));
    add_listed(layout, &layout->patches, arena, folder,
               map_get(kustomization, "patchesStrategicMerge"));
}

static bool is_of(const LintedObject *object, const char *group, const char *kind) {
    return text_is(manifest_group(map_text(object->object, "apiVersion")), group) &&
           text_starts(map_text(object->object, "kind"), kind);
}

void layout_apply(const Layout *layout, Arena *arena, LintedObjects *objects) {
    bool has_flux = false;
    bool has_argo = false;
    bool has_rendered = false;
    for (size_t i = 0; i < objects->count; i++) {
        has_flux |= is_of(&objects->items[i], "kustomize.toolkit.fluxcd.io", "Kustomization");
        has_argo |= is_of(&objects->items[i], "argoproj.io", "Application");
        has_rendered |= objects->items[i].is_rendered;
    }
    /* Where a tool picks the folders, two of them may be for different clusters. */
    bool picks_folders = has_flux || has_argo || has_rendered || layout->kustomized.count;
    for (size_t i = 0; i < objects->count; i++) {
        LintedObject *object = &objects->items[i];
        Text file = clean_path(arena, text_of(object->location.file));
        const char *apply_group = picks_folders ? object->folder.data : "";
        if (!object->is_rendered && table_get(&layout->kustomized, object->folder)) {
            const char *lister = table_get(&layout->resources, file);
            object->is_patch |= !lister && table_get(&layout->patches, file);
            object->is_listed = lister != NULL;
            apply_group = lister ? lister : file.data;
        }
        object->is_applied_by_flux |= has_flux && !has_argo;
        object->apply_group = arena_format(arena, "%s\n%s", object->scope.data, apply_group);
    }
}

void layout_free(Layout *layout) {
    table_free(&layout->kustomized);
    table_free(&layout->resources);
    table_free(&layout->patches);
}
