#include "normalizers/argocd/tracking.h"

#include "normalizers/argocd/field_sets.h"
#include "normalizers/canon/crds.h"

static Text label_key(const Settings *settings) {
    return text_of(settings->tracking.label_keys[0]);
}

static Text label_of(const Value *object, const Settings *settings) {
    return value_text(map_find(map_dig(object, "metadata.labels"), label_key(settings)));
}

static void put(Canon *canon, const char *section, Text key, Text value) {
    Arena *arena = canon->arena;
    if (value.size)
        map_put(arena, map_ensure(arena, map_ensure(arena, canon->root.value, "metadata"), section),
                key, value_new_string(arena, value));
}

Text tracking_name(const Settings *settings, const Value *live) {
    return settings->tracking.by_annotation ? argocd_annotated_application(live)
                                            : label_of(live, settings);
}

bool tracking_claims(const Settings *settings, const Canon *live) {
    Text name = settings->tracking.by_annotation
                    ? argocd_owning_application(live->arena, &settings->tracking, live->root.value)
                    : label_of(live->root.value, settings);
    return name.size && (!settings->name.size || text_equal(name, settings->name));
}

static bool argocd_owns_label(const Canon *live, Text key) {
    Value *set = value_new(live->arena, VALUE_MAP);
    for (size_t i = 0; i < list_count(live->managed_fields); i++)
        if (text_is(map_text(live->managed_fields->items[i], "manager"), ARGOCD_MANAGER))
            field_set_add(live->arena, set, live->managed_fields->items[i]);
    return map_find(map_dig(set, "f:metadata.f:labels"),
                    arena_format(live->arena, "f:%.*s", TEXT_ARGS(key)));
}

/* The last-applied annotation still has what someone has removed by hand. */
static void add_as_live_shows(Canon *desired, const Canon *live, const Settings *settings) {
    const Value *applied = canon_parse_last_applied(live);
    const Value *source = annotation_of(applied, TRACKING_ID).size ? applied : live->root.value;
    put(desired, "annotations", text_of(TRACKING_ID), annotation_of(source, TRACKING_ID));
    put(desired, "annotations", text_of(INSTALLATION_ID), annotation_of(source, INSTALLATION_ID));
    bool has_only_label = !annotation_of(source, TRACKING_ID).size &&
                          !label_of(desired->root.value, settings).size &&
                          argocd_owns_label(live, label_key(settings));
    if (settings->tracking.by_label || has_only_label)
        put(desired, "labels", label_key(settings), label_of(live->root.value, settings));
}

void tracking_add(Canon *desired, const Canon *live, const Settings *settings, Text name) {
    if (!name.size || crds_is_definition(desired->root.value)) {
        add_as_live_shows(desired, live, settings);
        return;
    }
    /* A cluster-scoped object's id holds what its manifest named, or else the destination. */
    Text namespace = canon_namespace(desired).size ? canon_namespace(desired)
                                                   : argocd_annotated_namespace(live->root.value);
    if (settings->tracking.by_annotation) {
        put(desired, "annotations", text_of(TRACKING_ID),
            argocd_tracking_id(desired->arena, desired->root.value, name, namespace));
        put(desired, "annotations", text_of(INSTALLATION_ID),
            settings->tracking.installation_id.size
                ? settings->tracking.installation_id
                : annotation_of(live->root.value, INSTALLATION_ID));
    }
    if (settings->tracking.by_label)
        put(desired, "labels", label_key(settings), argocd_tracking_label(name));
}

void tracking_migrate(Canon *live, const Value *desired, const Settings *settings) {
    Value *object = live->root.value;
    if (!settings->tracking.by_annotation || !label_of(object, settings).size ||
        crds_is_definition(object))
        return;
    if (!annotation_of(object, TRACKING_ID).size)
        put(live, "annotations", text_of(TRACKING_ID), annotation_of(desired, TRACKING_ID));
    if (label_of(desired, settings).size)
        return;
    Value *labels = map_dig(object, "metadata.labels");
    map_take(labels, label_key(settings).data);
    if (!labels->count)
        map_take(map_get(object, "metadata"), "labels");
}

bool tracking_is_at(const Settings *settings, const Site *site) {
    const Site *section = site->parent;
    if (!section || !section->parent || !section->parent->parent || section->parent->parent->parent)
        return false;
    if (text_is(section->key, "labels"))
        return settings->tracking.by_label && text_equal(site->key, label_key(settings));
    return text_is(site->key, TRACKING_ID) || text_is(site->key, INSTALLATION_ID);
}
