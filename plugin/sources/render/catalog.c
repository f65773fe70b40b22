#include "plugin/sources/render/tree.h"

#include <stdlib.h>

/* The namespace comes last, so that the key without it is a prefix. */
Text catalog_key(Arena *arena, const char *cluster, const char *group, const char *kind,
                 const char *namespace, const char *name) {
    return arena_format(arena, "%s%c%s%c%s%c%s%c%s", cluster, 0, group, 0, kind, 0, name, 0,
                        namespace);
}

static Text identity_key(Arena *arena, const Rendered *object) {
    return catalog_key(arena, object->owner->result.cluster, object->group, object->kind,
                       object->namespace, object->name);
}

/* No cluster has a newline in its name. */
static Text file_key(Arena *arena, const Rendered *object, const char *namespace,
                     const char *name) {
    return catalog_key(arena, arena_format(arena, "\n%s", object->file).data, object->group,
                       object->kind, namespace, name);
}

static void put(Catalog *catalog, Text key, const Rendered *object) {
    const Rendered *known = table_get(&catalog->objects, key);
    if (!known || (!known->owner->kind && object->owner->kind))
        table_put(&catalog->objects, key, (Rendered *)object);
}

void catalog_add(Catalog *catalog, const Rendered *object) {
    Arena *arena = &catalog->arena;
    put(catalog, identity_key(arena, object), object);
    if (object->owner->kind) {
        put(catalog, file_key(arena, object, object->namespace, object->name), object);
        put(catalog, file_key(arena, object, "", object->name), object);
    }
    if (*object->written_name) {
        put(catalog, file_key(arena, object, object->written_namespace, object->written_name),
            object);
        put(catalog, file_key(arena, object, "", object->written_name), object);
    }
    Text key =
        catalog_key(arena, object->owner->result.cluster, object->group, object->kind, "", "");
    RenderedList *list = table_get(&catalog->lists, key);
    if (!list)
        table_put(&catalog->lists, key, list = ARENA_NEW(arena, RenderedList));
    VECTOR_PUSH(*list) = object;
}

const Rendered *catalog_deployed(const Catalog *catalog, const Rendered *object) {
    if (object->owner->kind)
        return object;
    Arena arena = {0};
    const Rendered *other = table_get(&catalog->objects, identity_key(&arena, object));
    if (!other || !other->owner->kind || strcmp(other->file, object->file) != 0)
        other =
            table_get(&catalog->objects, file_key(&arena, object, object->namespace, object->name));
    arena_free(&arena);
    return other ? other : object;
}

/* An object that names no namespace serves for any. */
const Rendered *catalog_find(const Catalog *catalog, Text key) {
    const Rendered *object = table_get(&catalog->objects, key);
    while (!object && key.data[key.size - 1])
        key.size--;
    object = object ? object : table_get(&catalog->objects, key);
    return object ? catalog_deployed(catalog, object) : NULL;
}

void catalog_list(const Catalog *catalog, Text key, RenderedList *list) {
    const RenderedList *all = table_get(&catalog->lists, key);
    Arena arena = {0};
    for (size_t i = 0; all && i < all->count; i++) {
        const Rendered *object = all->items[i];
        const Rendered *deployed = catalog_deployed(catalog, object);
        bool is_elsewhere =
            strcmp(deployed->owner->result.cluster, object->owner->result.cluster) != 0;
        if (table_get(&catalog->objects, identity_key(&arena, object)) == object &&
            (deployed == object || is_elsewhere))
            VECTOR_PUSH(*list) = deployed;
    }
    arena_free(&arena);
}

void catalog_free(Catalog *catalog) {
    for (size_t i = 0; i < catalog->lists.capacity; i++) {
        const RenderedList *list = catalog->lists.entries[i].value;
        free(list ? list->items : NULL);
    }
    table_free(&catalog->lists);
    table_free(&catalog->objects);
    arena_free(&catalog->arena);
    *catalog = (Catalog){0};
}

bool rendered_equal(const Rendered *a, const Rendered *b) {
    return a == b ||
           (a && b && text_equal(a->yaml, b->yaml) && strcmp(a->namespace, b->namespace) == 0 &&
            strcmp(a->owner->result.cluster, b->owner->result.cluster) == 0);
}

Value *rendered_value(const Rendered *object, Arena *arena) {
    const Value *list = documents_try(arena, object->yaml);
    return list ? list->items[0] : value_new(arena, VALUE_MAP);
}
