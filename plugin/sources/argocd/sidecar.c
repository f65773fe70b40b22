#include "plugin/sources/argocd/sidecar.h"

#include "plugin/sources/argocd/source.h"
#include "src/process/platform.h"
#include "src/read/json.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

/* Argo CD does not say where its copy of the repository starts, only the application's path in it.
 * The copy starts as far up as that path and the working directory agree. What is left of the path
 * lies above it, as happens when manifest-generate-paths has just a part copied. */
static bool find_root(ArgoSource *source, Sidecar *sidecar) {
    Arena *arena = source->arena;
    Error *error = source->error;
    char here[PATH_MAX];
    if (!getcwd(here, sizeof here))
        return fail_errno(error, "the working directory", "read");
    const char *path = snapshot_join(arena, "", text_of(variable("ARGOCD_APP_SOURCE_PATH")), error);
    if (!path)
        return false;
    Text root = text_of(here);
    Text above = text_of(path);
    while (above.size && text_equal(path_name(above), path_name(root))) {
        root = path_folder(root);
        above = path_folder(above);
    }
    sidecar->root = arena_text(arena, root.size ? root : text_of("/")).data;
    sidecar->above_root = arena_text(arena, above).data;
    source->folder = path + above.size + (path[above.size] == '/');
    return true;
}

/* The sidecar's own variables, which may hold credentials, are not on offer. */
static Value *offered_variables(Arena *arena) {
    Value *variables = value_new(arena, VALUE_MAP);
    for (char **entry = environ; *entry; entry++) {
        Text value = text_of(*entry);
        Text name = text_split(&value, '=');
        if (text_starts(name, "ARGOCD_APP_") || text_is(name, "KUBE_VERSION") ||
            text_is(name, "KUBE_API_VERSIONS"))
            map_put(arena, variables, name, value_new_string(arena, value));
    }
    return variables;
}

static bool read_parameters(Arena *arena, Value **list, Error *error) {
    Text json = text_trim(text_of(variable(SIDECAR_PARAMETERS)));
    *list = !json.size || text_is(json, "null")
                ? value_new(arena, VALUE_LIST)
                : json_parse(&(Parse){.arena = arena, .error = error}, json,
                             (Location){SIDECAR_PARAMETERS, 1, 1}, NULL);
    return *list && ((*list)->type == VALUE_LIST ||
                     fail(error, SIDECAR_PARAMETERS " is %s, not a list", value_type_name(*list)));
}

bool sidecar_has_own_parameter(void) {
    Arena arena = {0};
    Error unused;
    Value *list = NULL;
    bool found = false;
    read_parameters(&arena, &list, &unused);
    for (size_t i = 0; i < list_count(list); i++)
        found |= text_is(map_text(list->items[i], "name"), parameter_name(PARAMETER_STAMP)) ||
                 text_is(map_text(list->items[i], "name"), parameter_name(PARAMETER_RESPELL));
    arena_free(&arena);
    return found;
}

/* `source` has its arena and error. The caller frees its snapshot, even after a failure. */
static bool open_source(ArgoSource *source, Sidecar *sidecar) {
    Arena *arena = source->arena;
    Value *parameters = NULL;
    sidecar->kustomize_options = variable("KUBECANON_KUSTOMIZE_OPTIONS");
    source->sidecar = sidecar;
    source->spec = value_new(arena, VALUE_MAP);
    source->variables = offered_variables(arena);
    if (!find_root(source, sidecar) || !read_parameters(arena, &parameters, source->error))
        return false;
    source->snapshot = snapshot_of_folder(sidecar->root, "");
    map_put(arena, map_ensure(arena, source->spec, "plugin"), text_of("parameters"), parameters);
    return source_prepare(source);
}

/* A folder inside the repository may still hold a link that leads out of it. */
static WalkStep check_link(void *context, const char *path, EntryType type) {
    const ArgoSource *source = context;
    Entry entry;
    (void)type;
    return snapshot_find(source->snapshot, path, &entry, source->error) ? WALK_ON : WALK_FAILED;
}

static bool resolve_paths(ArgoSource *source, ParameterId id, Words *resolved) {
    const Value *paths = source->parameters.given[id];
    for (size_t i = 0; i < list_count(paths); i++) {
        Text written = value_text(paths->items[i]);
        const char *path = source_join(source, parameter_name(id), written);
        Entry entry;
        if (!path)
            return false;
        if (!snapshot_find(source->snapshot, path, &entry, source->error) ||
            entry.type == ENTRY_MISSING ||
            (entry.type == ENTRY_FOLDER &&
             !snapshot_walk(source->snapshot, path, check_link, source, source->error)))
            return source_fail_missing(source, parameter_name(id), written);
        VECTOR_PUSH(*resolved) =
            arena_format(source->arena, "%s/%s", source->sidecar->root, entry.path).data;
    }
    return true;
}

bool sidecar_render(SidecarOutput *output, void (*log)(const char *line), Error *error) {
    *output = (SidecarOutput){0};
    Sidecar sidecar = {.log = log};
    ArgoSource source = {.arena = &output->arena,
                         .error = error,
                         .workspace = workspace_new(false),
                         .documents = &output->documents};
    bool ok = open_source(&source, &sidecar) &&
              resolve_paths(&source, PARAMETER_CRDS, &output->crd_paths) &&
              resolve_paths(&source, PARAMETER_RULES, &output->rule_paths) &&
              source_render(&source);
    const Value *version = source.parameters.given[PARAMETER_HASH_VERSION];
    output->hash_version = version ? version->string : NULL;
    output->respells = parameter_is_on(&source.parameters, PARAMETER_RESPELL);
    output->stamps = parameter_is_on(&source.parameters, PARAMETER_STAMP);
    workspace_free(source.workspace);
    snapshot_free(source.snapshot);
    return ok;
}

void sidecar_output_free(SidecarOutput *output) {
    free(output->documents.items);
    free(output->crd_paths.items);
    free(output->rule_paths.items);
    arena_free(&output->arena);
}

/* A wrong parameter is no failure here: the form is where the user will correct it. */
void sidecar_announce(Buffer *out) {
    Arena arena = {0};
    Error unused;
    Sidecar sidecar = {0};
    ArgoSource source = {.arena = &arena, .error = &unused};
    open_source(&source, &sidecar);
    parameters_announce(out, source.type);
    snapshot_free(source.snapshot);
    arena_free(&arena);
}
