#include "plugin/sources/flux/flux.h"

void flux_choose_cluster(Job *job) {
    const Value *config = map_dig(job->definition, "spec.kubeConfig");
    Text name = value_text(map_dig(config, "secretRef.name"));
    name = name.size ? name : value_text(map_dig(config, "configMapRef.name"));
    if (name.size)
        job->cluster = arena_format(job->arena, "%s/%s", job->own_namespace, name.data).data;
}

void flux_set_common_metadata(Job *job, Value *object) {
    static const char *const keys[] = {"labels", "annotations"};
    Value *metadata = map_get(object, "metadata");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Value *common = map_get(map_dig(job->definition, "spec.commonMetadata"), keys[i]);
        if (map_count(common) && value_is(metadata, VALUE_MAP))
            map_merge(job->arena, map_ensure(job->arena, metadata, keys[i]),
                      value_copy(job->arena, common));
    }
}

/* The server prunes what the CRD lacks, so nothing else of an entry reaches kustomize. */
static Value *pick(Arena *arena, const Value *from, const char *const *keys) {
    Value *picked = value_new(arena, VALUE_MAP);
    for (; *keys; keys++)
        if (value_is_set(map_get(from, *keys)))
            map_put(arena, picked, text_of(*keys), value_copy(arena, map_get(from, *keys)));
    return picked;
}

/* An entry for an image that the kustomization has already changes that one. */
static void add_image(Arena *arena, Value *images, const Value *image) {
    for (size_t i = 0; i < images->count; i++) {
        Value *known = images->items[i];
        if (known->type != VALUE_MAP ||
            !text_equal(map_text(known, "name"), map_text(image, "name")))
            continue;
        if (map_text(image, "newTag").size || map_text(image, "digest").size) {
            map_take(known, "newTag");
            map_take(known, "digest");
        }
        for (size_t j = 0; j < map_count(image); j++)
            if (value_text(image->members[j].value).size)
                map_put(arena, known, image->members[j].key, image->members[j].value);
        return;
    }
    list_append(arena, images, (Value *)image);
}

static Value *as_text(Arena *arena, const Value *value) {
    return value_new_string(arena,
                            documents_yaml(arena, value ? value : value_new(arena, VALUE_LIST)));
}

void flux_add_patches(Arena *arena, Value *kustomization, const Value *spec) {
    const Value *list = map_get(spec, "patches");
    for (size_t i = 0; i < list_count(list); i++)
        list_append(arena, map_ensure_list(arena, kustomization, "patches"),
                    pick(arena, list->items[i], (const char *[]){"patch", "target", NULL}));
    list = map_get(spec, "patchesStrategicMerge");
    for (size_t i = 0; i < list_count(list); i++)
        list_append(arena, map_ensure_list(arena, kustomization, "patchesStrategicMerge"),
                    as_text(arena, list->items[i]));
    list = map_get(spec, "patchesJson6902");
    for (size_t i = 0; i < list_count(list); i++) {
        Value *patch = pick(arena, list->items[i], (const char *[]){"target", NULL});
        map_put(arena, patch, text_of("patch"), as_text(arena, map_get(list->items[i], "patch")));
        list_append(arena, map_ensure_list(arena, kustomization, "patchesJson6902"), patch);
    }
    list = map_get(spec, "images");
    for (size_t i = 0; i < list_count(list); i++)
        add_image(arena, map_ensure_list(arena, kustomization, "images"),
                  pick(arena, list->items[i],
                       (const char *[]){"name", "newName", "newTag", "digest", NULL}));
}
