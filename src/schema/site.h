/* A position in a tree: the value there, what the schema says about it, and the way back to the
 * root. A site borrows its parent, so sites live on the stack and a path costs nothing until it
 * is printed. */
#ifndef KUBECANON_SITE_H
#define KUBECANON_SITE_H

#include "src/base/buffer.h"
#include "src/schema/schema.h"

struct Site {
    const Site *parent; /* NULL at the root */
    Value *value;       /* NULL if nothing is there */
    const Field *field; /* NULL if no schema knows this place */
    Text key;           /* for a member of a map; data is NULL for an item of a list */
    size_t index;       /* for an item */
    bool by_index;      /* an item whose keys are not unique, so that paths give its index */
    uint8_t edition;    /* at the root, unless it is 0: fields of later editions count as unknown */
};

Site site_member(const Site *parent, Text key);
Site site_item(const Site *parent, size_t index);
/* The member or item at `index`, which is below site_count. */
Site site_child(const Site *parent, size_t index);

static inline Site site_get(const Site *parent, const char *key) {
    return site_member(parent, text_of(key));
}

/* The number of members or items. */
static inline size_t site_count(const Site *site) {
    return list_count(site->value) + map_count(site->value);
}

static inline const Schema *site_schema(const Site *site) {
    return site->field ? site->field->schema : NULL;
}

static inline bool site_has_flag(const Site *site, FieldFlag flag) {
    return site->field && (site->field->flags & flag);
}

static inline bool site_is(const Site *site, SchemaType type) {
    return site_schema(site) && site_schema(site)->type == type;
}

/* Whether the site is a member of a struct whose schema has no field for it, in any edition. */
static inline bool site_is_unknown(const Site *site) {
    return !site->field && site->key.data && site_is(site->parent, SCHEMA_STRUCT) &&
           !schema_member(site_schema(site->parent), site->key);
}

/* Whether the site holds the built-in struct of this name, such as "core/v1/PodSpec". */
bool site_is_type(const Site *site, const char *name);

/* Whether the value is a part of free-form data, rather than the place that holds it. */
static inline bool site_is_inside_free_data(const Site *site) {
    return site_is(site, SCHEMA_FREE) && site->field == &site_schema(site->parent)->element &&
           !site_is(site->parent, SCHEMA_MAP);
}

const Site *site_root(const Site *site);

/* Gives the item of `list` that stands for `item`, which is of another list, or NULL. */
typedef Value *ItemFinder(const Value *list, const Site *item);
/* The value at the same place as `site` in another tree, whose root is `root`, or NULL. Without
 * `find_item`, no item of a list has a counterpart. */
Value *site_counterpart(Value *root, const Site *site, ItemFinder *find_item);

/* What the schema would fill in at this member if it were absent, or NULL. */
const Value *site_default(Arena *arena, const Site *site);

/* The members that identify the items of this list, then NULL: those that the schema gives, or
 * else "name". */
const char *const *site_list_keys(const Site *list);
/* Appends the keys of a list's item, such as `port=53,protocol=UDP`. A key that is at its default
 * is left out. Returns false if that leaves nothing. */
bool site_write_keys(Buffer *out, const Site *item);

/* Appends a path such as `.spec.containers[name=web].env[0]`. */
void site_write_path(Buffer *out, const Site *site);
/* The path that site_write_path writes, as a text in `arena`. */
Text site_path(Arena *arena, const Site *site);

#endif
