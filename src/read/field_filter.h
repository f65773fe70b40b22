/* Says which bulky parts of an object the readers need not build. A reader may build them all the
 * same. */
#ifndef KUBECANON_READ_FIELD_FILTER_H
#define KUBECANON_READ_FIELD_FILTER_H

#include "src/value/value.h"

/* Keys from the root down, ended by NULL. Lists on the way don't count. NULL leads nowhere. */
typedef const char *const *KeyPath;

/* All zero builds everything. */
typedef struct FieldFilter {
    bool (*drops_status)(const struct FieldFilter *filter, Text api_version, Text kind);
    const void *context; /* `context` and `variant` are for drops_status */
    unsigned variant;
    KeyPath deferred_keys; /* a mapping there may be left as a string, for field_filter_expand */
    bool prescans;         /* prescan even if there is nothing to drop or defer */
    bool locates_keys;     /* a member's value takes the line and column of its key */
} FieldFilter;

/* Without a filter nothing is prescanned either, which gives tests the parsers' own results. */
static inline bool field_filter_is_set(const FieldFilter *filter) {
    return filter->drops_status || filter->deferred_keys || filter->prescans;
}

static inline bool field_filter_drops_status(const FieldFilter *filter, Text api_version,
                                             Text kind) {
    return filter->drops_status && api_version.size && kind.size &&
           filter->drops_status(filter, api_version, kind);
}

/* What is left of a path below the member `key`. */
static inline KeyPath key_path_follow(KeyPath path, Text key) {
    return path && *path && text_is(key, *path) ? path + 1 : NULL;
}

static inline bool key_path_ends(KeyPath path) {
    return path && !*path;
}

/* Parses a mapping that was deferred into `arena`. Any other value is returned as it is. */
Value *field_filter_expand(Arena *arena, Value *value);

#endif
