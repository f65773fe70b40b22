#include "plugin/sources/render/file_role.h"

#include "plugin/sources/tools/kustomize.h"
#include "src/read/documents.h"

#include <sys/stat.h>

static bool is_regular(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool exists(const FileList *files, const File *near, const char *path) {
    for (size_t i = 0; near->text.data && i < files->count; i++)
        if (strcmp(files->items[i].path, path) == 0)
            return true;
    return !near->text.data && is_regular(path);
}

static bool is_template(const FileList *files, const File *file, Arena *arena) {
    const char *path = file->path;
    for (const char *at = path; (at = strstr(at, "templates/")); at++)
        if ((at == path || at[-1] == '/') &&
            exists(files, file, arena_format(arena, "%.*sChart.yaml", (int)(at - path), path).data))
            return true;
    return false;
}

/* Two of the three will do, so that a manifest with one of them misspelt is still an error. */
static bool looks_like_manifest(const Value *document) {
    if (list_count(document))
        return looks_like_manifest(document->items[0]);
    bool has_kind = map_get(document, "kind");
    bool has_version = map_get(document, "apiVersion");
    return (has_kind && has_version) ||
           ((has_kind || has_version) && map_get(document, "metadata"));
}

static bool load(const File *file, Arena *arena, Value **documents) {
    Error error;
    return (file->text.data || is_regular(file->path)) &&
           documents_of_file(file, arena, documents, &error);
}

FileRole file_role(const FileList *files, const File *file, Arena *arena, Value **documents) {
    *documents = NULL;
    if (file->is_rendered)
        return FILE_MANIFESTS;
    if (is_template(files, file, arena))
        return FILE_TEMPLATE;
    if (!load(file, arena, documents) || !list_count(*documents))
        return FILE_MANIFESTS;
    const Value *first = (*documents)->items[0];
    if (text_among(text_of(base_name(file->path)), kustomization_names) && !map_get(first, "spec"))
        return FILE_KUSTOMIZATION;
    for (size_t i = 0; i < list_count(*documents); i++)
        if (looks_like_manifest((*documents)->items[i]))
            return FILE_MANIFESTS;
    return FILE_OTHER;
}

const Value *file_kustomization_beside(const File *file, Arena *arena) {
    int folder_size = (int)(strlen(file->path) - strlen(base_name(file->path)));
    if (file->text.data || !is_regular(file->path))
        return NULL;
    for (const char *const *name = kustomization_names; *name; name++) {
        Text path = arena_format(arena, "%.*s%s", folder_size, file->path, *name);
        Value *documents = NULL;
        if (load(&(File){.path = (char *)path.data}, arena, &documents) && list_count(documents) &&
            !map_get(documents->items[0], "spec"))
            return documents->items[0];
    }
    return NULL;
}
