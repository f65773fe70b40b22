#include "src/read/list.h"

#include "src/base/suggest.h"
#include "src/read/manifest.h"

ListType list_type_of(const Value *list) {
    return (ListType){map_text(list, "apiVersion"), map_text(list, "kind")};
}

bool list_types_items(ListType type) {
    return type.api_version.size && text_ends(type.kind, "List");
}

/* A member that holds what may have been meant for "items": a list, or one object. */
static const Member *misplaced_items(const Value *map, const Value *items) {
    for (size_t i = 0; i < map_count(map); i++) {
        const Value *value = map->members[i].value;
        if (value != items && (list_count(value) || map_get(value, "kind")))
            return &map->members[i];
    }
    return NULL;
}

bool list_is_list(const Value *document) {
    const Value *items = map_get(document, "items");
    if (manifest_is_core(document, "List"))
        return true;
    if (!text_ends(map_text(document, "kind"), "List"))
        return list_count(items) && map_get(items->items[0], "kind");
    if (items)
        return items->type == VALUE_LIST || items->type == VALUE_NULL;
    /* An AccessList is an object like any other, and an APIGroupList has no items either. */
    const Member *misplaced = misplaced_items(document, NULL);
    return misplaced && !manifest_name(document).size &&
           (suggest(misplaced->key, (const char *const[]){"items", NULL}) ||
            (list_count(misplaced->value) && map_get(misplaced->value->items[0], "metadata")));
}

bool list_check(const Parse *parse, const Value *list, bool items_went_ahead, Location location) {
    const Value *items = map_get(list, "items");
    if (value_is_set(items) && items->type != VALUE_LIST)
        return fail_at(parse->error, location_of(items, location),
                       "the List's \"items\" is %s, not a list; start each item with a dash",
                       value_type_name(items));
    bool has_items = items_went_ahead || list_count(items);
    const Member *misplaced = misplaced_items(list, items);
    if (!misplaced && !has_items)
        misplaced = misplaced_items(map_get(list, "metadata"), NULL);
    if (misplaced && has_items)
        parse_warn(parse, location_of(misplaced->value, location),
                   "\"%.*s\" is not read: a List stands for its \"items\" alone",
                   TEXT_ARGS(misplaced->key));
    else if (misplaced)
        return fail_at(parse->error, location_of(misplaced->value, location),
                       "the List has no items, since kubectl does not read this \"%.*s\"; put the "
                       "objects under \"items\", in lower case and beside \"kind\"",
                       TEXT_ARGS(misplaced->key));
    else if (!items)
        parse_warn(parse, location, "the List has no \"items\"; is the input cut short?");
    return true;
}

bool list_adopt(const Parse *parse, Value *item, ListType type, Location location) {
    if (!value_is(item, VALUE_MAP))
        return fail_at(parse->error, location, "an item of the List is %s, not an object",
                       value_type_name(item));
    if (list_is_list(item))
        return fail_at(parse->error, location, "a List inside a List, which kubectl refuses too");
    if (map_get(item, "kind"))
        return true;
    if (map_get(item, "apiVersion") || !list_types_items(type) || text_is(type.kind, "List"))
        return fail_at(parse->error, location, "an item of the List has no \"kind\"");
    Text kind = {type.kind.data, type.kind.size - strlen("List")};
    map_put_text(parse->arena, item, "kind", kind);
    map_put_text(parse->arena, item, "apiVersion", type.api_version);
    return true;
}
