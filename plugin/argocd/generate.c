#include "plugin/argocd/generate.h"

#include "plugin/common/terminal.h"
#include "plugin/sources/sources.h"
#include "src/read/manifest.h"
#include "src/write/yaml.h"

static bool extend_engine(Session *session, const SidecarOutput *output, Error *error) {
    EngineOptions more = {.crd_paths = output->crd_paths, .rule_paths = output->rule_paths};
    return (!output->hash_version ||
            session_read_hash_version("parameter hashVersion", output->hash_version,
                                      &more.hash_version, error)) &&
           session_extend(session, more, error);
}

static bool ends_in_newline(const Value *value) {
    while (list_count(value) || map_count(value))
        value = value->type == VALUE_LIST ? value->items[value->count - 1]
                                          : value->members[value->count - 1].value;
    return text_ends(value_text(value), "\n");
}

static bool write_objects(const Session *session, SidecarOutput *output, Buffer *out,
                          Error *error) {
    NormalizeOptions options = {.profile = output->respells ? PROFILE_ARGOCD : PROFILE_APPLY,
                                .stamps = output->stamps};
    for (size_t i = 0; i < output->documents.count; i++) {
        const Document *document = &output->documents.items[i];
        Task task = {.object = document->object,
                     .location = location_of(document->object, (Location){document->file, 0, 0}),
                     .file = &(File){.path = (char *)document->file},
                     .arena = &output->arena,
                     .out = out,
                     .error = error};
        if (!manifest_check(task.object, task.location, task.error) ||
            !engine_normalize(session->engine, &options, &task))
            return false;
        buffer_put(out, i ? "---\n" : "");
        yaml_write(out, task.object);
        /* Argo CD drops the last newline of the output, which must not be a value's. */
        if (i + 1 == output->documents.count && ends_in_newline(task.object))
            buffer_put(out, "# end\n");
    }
    return true;
}

/* The output is held back until it is whole, since Argo CD would prune what a part leaves out. */
bool plugin_generate(Session *session, Error *error) {
    SidecarOutput output;
    Buffer out = {0};
    bool ok = sidecar_render(&output, terminal_say, error) &&
              extend_engine(session, &output, error) &&
              write_objects(session, &output, &out, error);
    sidecar_output_free(&output);
    ok = ok && terminal_write(buffer_text(&out), error);
    buffer_free(&out);
    return ok;
}

bool plugin_announce(Session *session, Error *error) {
    Buffer json = {0};
    (void)session;
    sidecar_announce(&json);
    bool ok = terminal_write(buffer_text(&json), error);
    buffer_free(&json);
    return ok;
}
