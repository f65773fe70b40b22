/* The Application's kustomize overrides. Argo CD applies them with `kustomize edit`, so most of
 * them replace what the kustomization says and do not add to it. */
#include "plugin/sources/argocd/source.h"

#include <stdlib.h>

static void put_unless_empty(Arena *arena, Value *map, const char *key, Text text) {
    if (text.size)
        map_put_text(arena, map, key, text);
}

static int by_name(const void *a, const void *b) {
    return text_compare(map_text(*(Value *const *)a, "name"), map_text(*(Value *const *)b, "name"));
}

/* Puts `entry` in the list, which ends up sorted by name. Returns the entry that it replaces. */
static const Value *set_by_name(Arena *arena, Value *list, Value *entry) {
    const Value *old = NULL;
    for (size_t i = 0; i < list->count; i++) {
        if (by_name((const void *)&list->items[i], (const void *)&entry) == 0) {
            old = list->items[i];
            list->items[i]->marks |= MARK_GONE;
        }
    }
    value_sweep(list);
    list_append(arena, list, entry);
    qsort((void *)list->items, list->count, sizeof(Value *), by_name);
    return old;
}

/* [NAME=]IMAGE[:TAG][@DIGEST], where a `*` keeps what the kustomization has. */
static bool set_image(const ArgoSource *source, Value *images, Text written) {
    static const char *const keys[] = {"newName", "newTag", "digest"};
    Text digest = written;
    Text name = text_contains(written, "=") ? text_split(&digest, '=') : text_of("");
    Text image = text_split(&digest, '@');
    const char *colon = text_last(image, ':');
    Text tag = colon ? text_from(image, (size_t)(colon - image.data) + 1) : text_of("");
    tag.size = text_contains(tag, "/") ? 0 : tag.size; /* that was a registry's port */
    image.size -= tag.size ? tag.size + 1 : 0;
    if (!image.size || (!name.size && !tag.size && !digest.size))
        return fail(source->error, "images: '%s' is not NAME=IMAGE, IMAGE:TAG or IMAGE@DIGEST",
                    written.data);

    Value *entry = value_new(source->arena, VALUE_MAP);
    put_unless_empty(source->arena, entry, "name", name.size ? name : image);
    const Value *old = set_by_name(source->arena, images, entry);
    Text parts[] = {name.size ? image : text_of(""), tag, digest};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        put_unless_empty(source->arena, entry, keys[i],
                         text_is(parts[i], "*") ? map_text(old, keys[i]) : parts[i]);
    return true;
}

static bool set_replicas(const ArgoSource *source, Value *replicas, const Value *wanted) {
    const Value *count = map_get(wanted, "count");
    char *end = NULL;
    int64_t number =
        value_is(count, VALUE_INT) ? count->integer : strtoll(value_text(count).data, &end, 10);
    if (end && (*end || !value_text(count).size))
        return fail(source->error, "replicas: the count of %s is not a number",
                    map_text(wanted, "name").data);
    Value *entry = value_new(source->arena, VALUE_MAP);
    put_unless_empty(source->arena, entry, "name", map_text(wanted, "name"));
    map_put(source->arena, entry, text_of("count"), value_new_int(source->arena, number));
    set_by_name(source->arena, replicas, entry);
    return true;
}

static bool is_on(const ArgoSource *source, const char *field) {
    return value_is_true(map_get(source->block, field));
}

static bool add_pairs(const ArgoSource *source, Value *map, const char *field, const char *force,
                      bool expands) {
    const Value *pairs = map_get(source->block, field);
    for (size_t i = 0; i < map_count(pairs); i++) {
        Text key = pairs->members[i].key;
        Text text = value_text(pairs->members[i].value);
        text = expands ? source_expand(source, text) : text;
        if (text.size >= 2 && text_starts(text, "\"") && text_ends(text, "\""))
            text = (Text){text.data + 1, text.size - 2};
        if (map_find(map, key) && !is_on(source, force))
            return fail(source->error, "%s: the kustomization sets %s already; %s would replace it",
                        field, key.data, force);
        map_put(source->arena, map, key, value_new_string(source->arena, text));
    }
    return true;
}

static Value *label_map(const ArgoSource *source, Value *kustomization) {
    Arena *arena = source->arena;
    bool in_templates = is_on(source, "labelIncludeTemplates");
    if (!is_on(source, "labelWithoutSelector"))
        return map_ensure(arena, kustomization, "commonLabels");
    Value *groups = map_ensure_list(arena, kustomization, "labels");
    for (size_t i = 0; i < groups->count; i++)
        if (value_is(groups->items[i], VALUE_MAP) &&
            !value_is_true(map_get(groups->items[i], "includeSelectors")) &&
            value_is_true(map_get(groups->items[i], "includeTemplates")) == in_templates)
            return map_ensure(arena, groups->items[i], "pairs");
    Value *group = value_new(arena, VALUE_MAP);
    list_append(arena, groups, group);
    map_put(arena, group, text_of("includeTemplates"), value_new_bool(arena, in_templates));
    return map_ensure(arena, group, "pairs");
}

static bool add_metadata(const ArgoSource *source, Value *kustomization) {
    bool has_labels = map_count(map_get(source->block, "commonLabels"));
    if (has_labels && is_on(source, "labelIncludeTemplates") &&
        !is_on(source, "labelWithoutSelector"))
        return fail(source->error, "labelIncludeTemplates needs labelWithoutSelector");
    return (!has_labels || add_pairs(source, label_map(source, kustomization), "commonLabels",
                                     "forceCommonLabels", true)) &&
           (!map_count(map_get(source->block, "commonAnnotations")) ||
            add_pairs(source, map_ensure(source->arena, kustomization, "commonAnnotations"),
                      "commonAnnotations", "forceCommonAnnotations",
                      is_on(source, "commonAnnotationsEnvsubst")));
}

static bool add_component(const ArgoSource *source, Value *kustomization, const Value *component) {
    if (is_on(source, "ignoreMissingComponents")) {
        const char *path = source_join(source, "components", value_text(component));
        Entry entry;
        if (!path || !snapshot_find(source->snapshot, path, &entry, source->error))
            return false;
        if (entry.type == ENTRY_MISSING)
            return true;
    }
    Value *components = map_ensure_list(source->arena, kustomization, "components");
    for (size_t i = 0; i < components->count; i++)
        if (value_equal(components->items[i], component))
            return true;
    list_append(source->arena, components, value_copy(source->arena, component));
    return true;
}

bool kustomization_override(const ArgoSource *source, Value *kustomization) {
    static const char *const strings[] = {"namePrefix", "nameSuffix", "namespace"};
    Arena *arena = source->arena;
    const Value *images = map_get(source->block, "images");
    const Value *replicas = map_get(source->block, "replicas");
    const Value *patches = map_get(source->block, "patches");
    const Value *components = map_get(source->block, "components");
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        put_unless_empty(arena, kustomization, strings[i], map_text(source->block, strings[i]));
    for (size_t i = 0; i < list_count(patches); i++)
        list_append(arena, map_ensure_list(arena, kustomization, "patches"),
                    value_copy(arena, patches->items[i]));
    bool ok = add_metadata(source, kustomization);
    for (size_t i = 0; ok && i < list_count(images); i++)
        ok = set_image(source, map_ensure_list(arena, kustomization, "images"),
                       source_expand(source, value_text(images->items[i])));
    for (size_t i = 0; ok && i < list_count(replicas); i++)
        ok = set_replicas(source, map_ensure_list(arena, kustomization, "replicas"),
                          replicas->items[i]);
    for (size_t i = 0; ok && i < list_count(components); i++)
        ok = add_component(source, kustomization, components->items[i]);
    return ok;
}
