#include "normalizers/argocd/plugin_output.h"

#include "normalizers/stamp/stamp.h"

static Value *stamp_in(const Value *object) {
    return map_get(map_dig(object, "metadata.annotations"), STAMP_ANNOTATION);
}

/* A source that was discovered has no `plugin` block, and only the status tells. */
static bool uses_plugin(const Value *source, const Value *type) {
    return value_is_set(map_get(source, "plugin")) || text_is(value_text(type), "Plugin");
}

/* Of several sources, it is the one with the object's file. For a file from outside its source,
 * such as a base, a live stamp shows that the plugin printed it. */
static const Value *find_source(const Value *application, const Resource *desired,
                                const Value *live) {
    const Value *sources = map_dig(application, "spec.sources");
    const Value *types = map_dig(application, "status.sourceTypes");
    const Value *found = map_dig(application, "spec.source");
    if (!list_count(sources))
        return uses_plugin(found, map_dig(application, "status.sourceType")) ? found : NULL;
    found = NULL;
    Text file = text_of(desired->origin && desired->origin->file ? desired->origin->file : "");
    for (size_t i = 0; i < sources->count; i++) {
        const Value *source = sources->items[i];
        Text path = map_text(source, "path");
        bool is_plugin = uses_plugin(source, i < list_count(types) ? types->items[i] : NULL);
        if (path.size && text_starts(file, path.data) && file.data[path.size] == '/')
            return is_plugin ? source : NULL;
        if (is_plugin && !found && stamp_in(live))
            found = source;
    }
    return found;
}

static const Value *parameter(const Value *source, const char *name) {
    const Value *parameters = map_dig(source, "plugin.parameters");
    for (size_t i = list_count(parameters); i-- > 0;)
        if (text_is(map_text(parameters->items[i], "name"), name))
            return parameters->items[i];
    return NULL;
}

static bool is_on(const Value *source, const char *name) {
    return !text_is(map_text(parameter(source, name), "string"), "false");
}

/* A stamp that the sidecar's own rules or CRDs shaped cannot be made here. */
static void adopt_foreign_stamp(Value *made, const Value *live) {
    Stamp ours;
    Stamp theirs;
    if (stamp_parse(&ours, value_text(made)) && stamp_parse(&theirs, value_text(live)) &&
        strcmp(ours.fingerprint, theirs.fingerprint) != 0)
        *made = *live;
}

bool plugin_output_of(PluginOutput *output, const Resource *desired, const Value *live,
                      Arena *arena, Value **manifest, Error *error) {
    const Value *source = find_source(output->declaration, desired, live);
    if (!source)
        return true;
    if (!output->engine && !(output->engine = engine_new(NULL, &(EngineOptions){0}, error)))
        return false;
    Engine engine = *output->engine;
    if (list_count(map_get(parameter(source, "crds"), "array")))
        engine.policy.crds = output->crds;
    Stamp stamp;
    NormalizeOptions options = {
        .profile = is_on(source, "respell") ? PROFILE_ARGOCD : PROFILE_APPLY,
        .hash_version = stamp_parse(&stamp, value_text(stamp_in(live))) ? stamp.version : 0,
        .stamps = is_on(source, "stamp")};
    Task task = {.object = value_copy(arena, *manifest),
                 .location = desired->location,
                 .arena = arena,
                 .error = error};
    if (!engine_normalize(&engine, &options, &task))
        return false;
    if (options.stamps)
        adopt_foreign_stamp(stamp_in(task.object), stamp_in(live));
    *manifest = task.object;
    return true;
}
