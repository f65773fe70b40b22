#include "src/read/list.h"

ListType list_type_of(const Value *list) {
    return (ListType){map_text(list, "apiVersion"), map_text(list, "kind")};
}

bool list_types_items(ListType type) {
    return type.api_version.size && text_ends(type.kind, "List");
}

bool list_is_list(const Value *document) {
    const Value *items = map_get(document, "items");
    Text kind = map_text(document, "kind");
    if (!items)
        return text_is(kind, "List") && text_is(map_text(document, "apiVersion"), "v1");
    if (text_ends(kind, "List"))
        return items->type == VALUE_LIST || items->type == VALUE_NULL;
    return list_count(items) && map_get(items->items[0], "kind");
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
    map_put(parse->arena, item, text_of("kind"), value_new_string(parse->arena, kind));
    map_put(parse->arena, item, text_of("apiVersion"),
            value_new_string(parse->arena, type.api_version));
    return true;
}
