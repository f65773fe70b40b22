#include "plugin/cluster/tracking.h"

#include "plugin/cluster/live.h"
#include "src/read/manifest.h"

#define KUSTOMIZE_GROUP "kustomize.toolkit.fluxcd.io"
#define HELM_GROUP "helm.toolkit.fluxcd.io"

enum { LONGEST_LABEL = 63 };

static Text tracker(Arena *arena, TrackerKind kind, Text namespace, Text name) {
    return name.size
               ? arena_format(arena, "%d %.*s/%.*s", kind, TEXT_ARGS(namespace), TEXT_ARGS(name))
               : text_of("");
}

/* The annotation is APPLICATION:GROUP/KIND:NAMESPACE/NAME. It counts only on the object that it
 * names, since operators copy annotations. */
static Text argocd_application(Arena *arena, const Value *object) {
    Text rest = map_text(map_dig(object, "metadata.annotations"), "argocd.argoproj.io/tracking-id");
    Text application = text_split(&rest, ':');
    Text group = text_split(&rest, '/');
    Text kind = text_split(&rest, ':');
    Text namespace = text_split(&rest, '/');
    Text named = arena_format(arena, "%.*s/%.*s/%.*s/%.*s", TEXT_ARGS(group), TEXT_ARGS(kind),
                              manifest_namespace(object).size ? (int)namespace.size : 0,
                              namespace.data, TEXT_ARGS(rest));
    return text_equal(named, live_key(arena, object)) ? application : text_of("");
}

static bool is_left_alone(const Value *object) {
    const Value *annotations = map_dig(object, "metadata.annotations");
    return list_count(map_dig(object, "metadata.ownerReferences")) ||
           value_is_set(map_dig(object, "metadata.deletionTimestamp")) ||
           map_get(annotations, "helm.sh/hook") || map_get(annotations, "argocd.argoproj.io/hook");
}

Trackers trackers_on(Arena *arena, const Value *object) {
    const Value *labels = map_dig(object, "metadata.labels");
    const Value *annotations = map_dig(object, "metadata.annotations");
    Text none = text_of("");
    const Text marks[TRACKER_KIND_COUNT][2] = {
        {map_text(labels, KUSTOMIZE_GROUP "/namespace"), map_text(labels, KUSTOMIZE_GROUP "/name")},
        {map_text(labels, HELM_GROUP "/namespace"), map_text(labels, HELM_GROUP "/name")},
        {map_text(annotations, "meta.helm.sh/release-namespace"),
         map_text(annotations, "meta.helm.sh/release-name")},
        {none, argocd_application(arena, object)},
        {none, map_text(labels, "app.kubernetes.io/instance")},
        {none, map_text(labels, "argocd.argoproj.io/instance")},
    };
    /* Endpoints have their Service's labels, and no owner. */
    bool copies_labels = manifest_is_core(object, "Endpoints");
    Trackers trackers = {0};
    for (TrackerKind kind = 0; !is_left_alone(object) && kind < TRACKER_KIND_COUNT; kind++)
        if (!copies_labels || kind == TRACKER_HELM_RELEASE || kind == TRACKER_ARGOCD_ANNOTATION)
            trackers.of_kind[kind] = tracker(arena, kind, marks[kind][0], marks[kind][1]);
    return trackers;
}

static bool is_of(const Value *definition, const char *group, const char *kind) {
    return text_is(manifest_group(map_text(definition, "apiVersion")), group) &&
           text_is(map_text(definition, "kind"), kind);
}

static Text helm_release_of(Arena *arena, const Value *definition) {
    const Value *spec = map_get(definition, "spec");
    Text target = map_text(spec, "targetNamespace");
    Text name = map_text(spec, "releaseName");
    if (!name.size)
        name = arena_format(arena, "%s%s%s", target.data, target.size ? "-" : "",
                            manifest_name(definition).data);
    return tracker(arena, TRACKER_HELM_RELEASE,
                   target.size ? target : manifest_namespace(definition), name);
}

Trackers trackers_of(Arena *arena, const Value *definition, bool with_namespace) {
    Trackers trackers = {0};
    Text namespace = manifest_namespace(definition);
    Text name = manifest_name(definition);
    if (is_of(definition, KUSTOMIZE_GROUP, "Kustomization")) {
        trackers.of_kind[TRACKER_FLUX_KUSTOMIZATION] =
            tracker(arena, TRACKER_FLUX_KUSTOMIZATION, namespace, name);
    } else if (is_of(definition, HELM_GROUP, "HelmRelease")) {
        trackers.of_kind[TRACKER_FLUX_HELM_RELEASE] =
            tracker(arena, TRACKER_FLUX_HELM_RELEASE, namespace, name);
        trackers.of_kind[TRACKER_HELM_RELEASE] = helm_release_of(arena, definition);
    } else if (is_of(definition, "argoproj.io", "Application")) {
        if (with_namespace)
            name = arena_format(arena, "%s_%s", namespace.data, name.data);
        for (TrackerKind kind = TRACKER_ARGOCD_ANNOTATION; kind < TRACKER_KIND_COUNT; kind++)
            trackers.of_kind[kind] =
                tracker(arena, kind, text_of(""),
                        kind == TRACKER_ARGOCD_ANNOTATION ? name : text_clip(name, LONGEST_LABEL));
    }
    return trackers;
}

/* Discovery finds the version that the cluster serves. */
Value *tracking_flux_owner(Arena *arena, const Value *object) {
    const Value *labels = map_dig(object, "metadata.labels");
    Text name = map_text(labels, KUSTOMIZE_GROUP "/name");
    return name.size ? live_name(arena, text_of(KUSTOMIZE_GROUP "/v1"), text_of("Kustomization"),
                                 map_text(labels, KUSTOMIZE_GROUP "/namespace"), name)
                     : NULL;
}

Text tracking_destination_server(const Value *definition) {
    return value_text(map_dig(definition, "spec.destination.server"));
}

bool tracking_has_inventory(const Value *definition) {
    return is_of(definition, KUSTOMIZE_GROUP, "Kustomization") ||
           is_of(definition, HELM_GROUP, "HelmRelease");
}

/* An id is NAMESPACE_NAME_GROUP_KIND, with two underscores for each colon in the name. */
static Value *parse_entry(Arena *arena, const Value *entry) {
    Text rest = map_text(entry, "id");
    Text namespace = text_split(&rest, '_');
    Text last[2]; /* the kind, then the group */
    for (size_t i = 0; i < COUNT_OF(last); i++) {
        const char *bar = memrchr(rest.data, '_', rest.size);
        if (!bar)
            return NULL;
        last[i] = text_from(rest, (size_t)(bar - rest.data) + 1);
        rest.size = (size_t)(bar - rest.data);
    }
    char *name = arena_alloc(arena, rest.size + 1);
    size_t size = 0;
    for (size_t i = 0; i < rest.size; i++) {
        bool is_colon = text_starts(text_from(rest, i), "__");
        name[size++] = (char)(is_colon ? ':' : rest.data[i]);
        i += is_colon;
    }
    Text api_version = arena_format(arena, "%.*s%s%s", TEXT_ARGS(last[1]), last[1].size ? "/" : "",
                                    map_text(entry, "v").data);
    return live_name(arena, api_version, last[0], namespace, (Text){name, size});
}

Value *tracking_inventory(Arena *arena, const Value *live_definition) {
    const Value *entries = map_dig(live_definition, "status.inventory.entries");
    Value *names = entries ? value_new(arena, VALUE_LIST) : NULL;
    for (size_t i = 0; i < list_count(entries); i++) {
        Value *name = parse_entry(arena, entries->items[i]);
        if (name)
            list_append(arena, names, name);
    }
    return names;
}
