#include "plugin/sources/argocd/sidecar.h"

#include "plugin/common/terminal.h"
#include "src/read/json.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static void log_lines(Text lines) {
    Arena arena = {0};
    while (lines.size)
        terminal_say(arena_text(&arena, text_split(&lines, '\n')).data);
    arena_free(&arena);
}

/* Takes the last name off a path, with the slash before it. */
static Text take_last(Text *path) {
    const char *slash = memrchr(path->data, '/', path->size);
    Text name = text_from(*path, slash ? (size_t)(slash - path->data) + 1 : 0);
    path->size -= name.size + (slash != NULL);
    return name;
}

/* Argo CD does not say where its copy of the repository starts, only the application's path in it.
 * The copy starts as far up as that path and the working directory agree. What is left of the path
 * lies above it, as happens when manifest-generate-paths has just a part copied. */
static bool find_root(Request *request, Error *error) {
    Arena *arena = &request->arena;
    char here[PATH_MAX];
    if (!getcwd(here, sizeof here))
        return fail_errno(error, "the working directory", "read");
    const char *path = snapshot_join(arena, "", text_of(variable("ARGOCD_APP_SOURCE_PATH")), error);
    if (!path)
        return false;
    Text root = text_of(here);
    Text above = text_of(path);
    for (Text root_rest = root, path_rest = above;
         path_rest.size && text_equal(take_last(&path_rest), take_last(&root_rest));) {
        root = root_rest;
        above = path_rest;
    }
    request->sidecar.root = arena_text(arena, root.size ? root : text_of("/")).data;
    request->sidecar.above_root = arena_text(arena, above).data;
    request->source.folder = path + above.size + (path[above.size] == '/');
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

bool request_parameters(Arena *arena, Value **list, Error *error) {
    Text json = text_trim(text_of(variable(PARAMETERS_VARIABLE)));
    *list = !json.size || text_is(json, "null")
                ? value_new(arena, VALUE_LIST)
                : json_parse(&(Parse){.arena = arena, .error = error}, json,
                             (Location){PARAMETERS_VARIABLE, 1, 1}, NULL);
    return *list && ((*list)->type == VALUE_LIST ||
                     fail(error, PARAMETERS_VARIABLE " is %s, not a list", value_type_name(*list)));
}

bool request_open(Request *request, Error *error) {
    Arena *arena = &request->arena;
    *request = (Request){.sidecar = {.kustomize_options = variable("KUBECANON_KUSTOMIZE_OPTIONS"),
                                     .log = log_lines}};
    request->source = (ArgoSource){.sidecar = &request->sidecar,
                                   .arena = arena,
                                   .error = error,
                                   .workspace = workspace_new(),
                                   .documents = &request->documents,
                                   .spec = value_new(arena, VALUE_MAP),
                                   .variables = offered_variables(arena)};
    Value *parameters = NULL;
    if (!find_root(request, error) || !request_parameters(arena, &parameters, error))
        return false;
    request->source.snapshot = snapshot_of_folder(request->sidecar.root, "");
    map_put(arena, map_ensure(arena, request->source.spec, "plugin"), text_of("parameters"),
            parameters);
    return source_prepare(&request->source);
}

void request_close(Request *request) {
    workspace_free(request->source.workspace);
    snapshot_free(request->source.snapshot);
    free(request->documents.items);
    arena_free(&request->arena);
}
