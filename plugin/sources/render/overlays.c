/* A PATH may hold a base and its overlays, which build the same objects for different clusters.
 * Were they one cluster, an object that one of them drops would still seem to be there. */
#include "plugin/sources/render/tree.h"

bool part_is_built_below(const Part *part) {
    return part->is_walked && !part_is_plain_file(part);
}

/* Adds the name of each part that yields an object which another yields too. */
static void find_overlaps(const Tree *tree, Table *names) {
    Arena arena = {0};
    Table owners = {0};
    for (size_t i = 0; i < tree->parts.count; i++) {
        Application *own = tree->applications.items[i];
        for (size_t j = 0; j < own->result.objects.count; j++) {
            const Rendered *object = &own->result.objects.items[j];
            if (!*object->name || catalog_deployed(&tree->catalog, object) != object)
                continue;
            Text key = catalog_key(&arena, "", object->group, object->kind, object->namespace,
                                   object->name);
            const Application *other = table_get(&owners, key);
            if (other && other != own) {
                table_put(names, text_of(own->part.name), names);
                table_put(names, text_of(other->part.name), names);
            }
            table_put(&owners, key, own);
        }
    }
    table_free(&owners);
    arena_free(&arena);
}

void overlays_separate(Tree *older, Tree *newer) {
    Tree *trees[] = {older, newer};
    Table names = {0};
    for (size_t side = 0; side < COUNT_OF(trees); side++)
        find_overlaps(trees[side], &names);
    for (size_t side = 0; side < COUNT_OF(trees); side++) {
        for (size_t i = 0; i < trees[side]->parts.count; i++) {
            Application *own = trees[side]->applications.items[i];
            own->result.is_own_cluster =
                part_is_built_below(&own->part) && table_get(&names, text_of(own->part.name));
        }
    }
    table_free(&names);
}
