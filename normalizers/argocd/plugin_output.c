#include "normalizers/argocd/plugin_output.h"

#include "normalizers/argocd/respell.h"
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
static const Value *find_source(const Origin *origin, const Value *live) {
    const Value *application = origin ? origin->declaration : NULL;
    const Value *sources = map_dig(application, "spec.sources");
    const Value *types = map_dig(application, "status.sourceTypes");
    const Value *found = map_dig(application, "spec.source");
    if (!list_count(sources))
        return uses_plugin(found, map_dig(application, "status.sourceType")) ? found : NULL;
    found = NULL;
    Text file = text_of(origin && origin->file ? origin->file : "");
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

bool plugin_output_of(Engine **sidecar, const ObjectRecord *desired, const Value *live,
                      Arena *arena, Value **manifest, Error *error) {
    const Value *source = find_source(desired->file->origin, live);
    if (!source)
        return true;
    if (!*sidecar && !(*sidecar = engine_new(NULL, &(EngineOptions){0}, error)))
        return false;
    Policy policy =
        engine_policy(*sidecar, is_on(source, "respell") ? PROFILE_ARGOCD : PROFILE_APPLY);
    if (list_count(map_get(parameter(source, "crds"), "array")))
        policy.crds = desired->crds;
    Stamp stamp;
    if (stamp_parse(&stamp, value_text(stamp_in(live))))
        policy.hash_version = stamp.version;
    Canon canon;
    canon_open(&canon, &policy, arena, value_copy(arena, *manifest), desired->location, error);
    if (!(is_on(source, "stamp") ? stamp_normalize(&canon) : canon_normalize(&canon)))
        return false;
    if (is_on(source, "respell"))
        respell_for_argocd(&canon, ARGO_MODE_LEGACY);
    *manifest = canon.root.value;
    if (is_on(source, "stamp"))
        adopt_foreign_stamp(stamp_in(*manifest), stamp_in(live));
    return true;
}
