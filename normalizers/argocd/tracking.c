#include "normalizers/argocd/tracking.h"

#include "normalizers/argocd/field_sets.h"
#include "normalizers/schema/crds.h"

#define INSTALLATION_ID "argocd.argoproj.io/installation-id"

enum { LONGEST_LABEL = 63 };

static Text label_of(const Value *object, const Settings *settings) {
    return value_text(map_find(map_dig(object, "metadata.labels"), settings->label_key));
}

static void put(Canon *canon, const char *section, Text key, Text value) {
    Arena *arena = canon->arena;
    if (value.size)
        map_put(arena, map_ensure(arena, map_ensure(arena, canon->root.value, "metadata"), section),
                key, value_new_string(arena, value));
}

static Text tracking_id(const Canon *canon, Text application, Text namespace) {
    return arena_format(canon->arena, "%.*s:%.*s/%.*s:%.*s/%.*s", TEXT_ARGS(application),
                        TEXT_ARGS(canon->group), TEXT_ARGS(canon->kind), TEXT_ARGS(namespace),
                        TEXT_ARGS(canon_name(canon)));
}

Text tracking_application(const Value *live) {
    Text id = annotation_of(live, TRACKING_ID);
    return text_split(&id, ':');
}

/* A cluster-scoped object's id holds the destination's namespace. */
static Text tracked_namespace(const Value *live) {
    Text id = annotation_of(live, TRACKING_ID);
    text_split(&id, ':');
    text_split(&id, ':');
    return text_split(&id, '/');
}

Text tracking_name(const Settings *settings, const Value *live) {
    return settings->tracks_by_annotation ? tracking_application(live) : label_of(live, settings);
}

bool tracking_claims(const Settings *settings, const Canon *live) {
    const Value *object = live->root.value;
    Text name = tracking_name(settings, object);
    if (!name.size || (settings->name.size && !text_equal(name, settings->name)))
        return false;
    if (!settings->tracks_by_annotation)
        return true;
    /* Controllers copy annotations to the objects that they make. */
    Text namespace = canon_namespace(live).size ? canon_namespace(live) : tracked_namespace(object);
    return text_equal(annotation_of(object, TRACKING_ID), tracking_id(live, name, namespace)) &&
           (!settings->installation_id.size ||
            text_equal(annotation_of(object, INSTALLATION_ID), settings->installation_id));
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
                          argocd_owns_label(live, settings->label_key);
    if (settings->tracks_by_label || has_only_label)
        put(desired, "labels", settings->label_key, label_of(live->root.value, settings));
}

void tracking_add(Canon *desired, const Canon *live, const Settings *settings, Text name) {
    if (!name.size || crds_is_definition(desired->root.value)) {
        add_as_live_shows(desired, live, settings);
        return;
    }
    /* A cluster-scoped object's id holds what its manifest named, or else the destination. */
    Text namespace = canon_namespace(desired).size ? canon_namespace(desired)
                                                   : tracked_namespace(live->root.value);
    if (settings->tracks_by_annotation) {
        put(desired, "annotations", text_of(TRACKING_ID), tracking_id(desired, name, namespace));
        put(desired, "annotations", text_of(INSTALLATION_ID),
            settings->installation_id.size ? settings->installation_id
                                           : annotation_of(live->root.value, INSTALLATION_ID));
    }
    if (settings->tracks_by_label)
        put(desired, "labels", settings->label_key, text_clip(name, LONGEST_LABEL));
}

void tracking_migrate(Canon *live, const Value *desired, const Settings *settings) {
    Value *object = live->root.value;
    if (!settings->tracks_by_annotation || !label_of(object, settings).size ||
        crds_is_definition(object))
        return;
    if (!annotation_of(object, TRACKING_ID).size)
        put(live, "annotations", text_of(TRACKING_ID), annotation_of(desired, TRACKING_ID));
    if (label_of(desired, settings).size)
        return;
    Value *labels = map_dig(object, "metadata.labels");
    map_take(labels, arena_text(live->arena, settings->label_key).data);
    if (!labels->count)
        map_take(map_get(object, "metadata"), "labels");
}

bool tracking_is_at(const Settings *settings, const Site *site) {
    const Site *section = site->parent;
    if (!section || !section->parent || !section->parent->parent || section->parent->parent->parent)
        return false;
    if (text_is(section->key, "labels"))
        return settings->tracks_by_label && text_equal(site->key, settings->label_key);
    return text_is(site->key, TRACKING_ID) || text_is(site->key, INSTALLATION_ID);
}
