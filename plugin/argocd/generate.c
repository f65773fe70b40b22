#include "plugin/argocd/generate.h"

#include "plugin/common/terminal.h"
#include "plugin/sources/argocd/sidecar.h"
#include "src/read/manifest.h"
#include "src/write/yaml.h"

#include <stdlib.h>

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

static bool extend_engine(Session *session, ArgoSource *source) {
    const Value *version = source->parameters.given[PARAMETER_HASH_VERSION];
    EngineOptions more = {0};
    bool ok = (!version || session_read_hash_version("parameter hashVersion", version->string,
                                                     &more.hash_version, source->error)) &&
              resolve_paths(source, PARAMETER_CRDS, &more.crd_paths) &&
              resolve_paths(source, PARAMETER_RULES, &more.rule_paths) &&
              session_extend(session, more, source->error);
    free(more.crd_paths.items);
    free(more.rule_paths.items);
    return ok;
}

static bool ends_in_newline(const Value *value) {
    while (list_count(value) || map_count(value))
        value = value->type == VALUE_LIST ? value->items[value->count - 1]
                                          : value->members[value->count - 1].value;
    return text_ends(value_text(value), "\n");
}

static bool write_objects(const Session *session, Request *request, Buffer *out) {
    const Parameters *parameters = &request->source.parameters;
    bool respells = parameter_is_on(parameters, PARAMETER_RESPELL);
    NormalizeOptions options = {.profile = respells ? PROFILE_ARGOCD : PROFILE_APPLY,
                                .stamps = parameter_is_on(parameters, PARAMETER_STAMP)};
    for (size_t i = 0; i < request->documents.count; i++) {
        const Document *document = &request->documents.items[i];
        Task task = {.object = document->object,
                     .location = location_of(document->object, (Location){document->file, 0, 0}),
                     .file = &(File){.path = (char *)document->file},
                     .arena = &request->arena,
                     .out = out,
                     .error = request->source.error};
        if (!manifest_check(task.object, task.location, task.error) ||
            !engine_normalize(session->engine, &options, &task))
            return false;
        buffer_put(out, i ? "---\n" : "");
        yaml_write(out, task.object);
        /* Argo CD drops the last newline of the output, which must not be a value's. */
        if (i + 1 == request->documents.count && ends_in_newline(task.object))
            buffer_put(out, "# end\n");
    }
    return true;
}

/* The output is held back until it is whole, since Argo CD would prune what a part leaves out. */
bool plugin_generate(Session *session, Error *error) {
    Request request;
    Buffer out = {0};
    bool ok = request_open(&request, error) && extend_engine(session, &request.source) &&
              source_render(&request.source) && write_objects(session, &request, &out);
    request_close(&request);
    ok = ok && terminal_write(buffer_text(&out), error);
    buffer_free(&out);
    return ok;
}

/* A wrong parameter is no failure here: the form is where the user will correct it. */
bool plugin_announce(Session *session, Error *error) {
    Request request;
    Error unused;
    Buffer json = {0};
    (void)session;
    request_open(&request, &unused);
    parameters_announce(&json, request.source.type);
    request_close(&request);
    bool ok = terminal_write(buffer_text(&json), error);
    buffer_free(&json);
    return ok;
}
