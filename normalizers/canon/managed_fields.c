#include "normalizers/canon/managed_fields.h"

#include "src/base/table.h"
#include "src/read/field_filter.h"
#include "src/read/json.h"
#include "src/write/json.h"

typedef struct {
    Arena *arena;
    ManagedValueVisitor *visitor;
    void *context;
} Walk;

const Value *managed_field_set(Arena *arena, const Value *entry) {
    return field_filter_expand(arena, map_get(entry, "fieldsV1"));
}

/* What an entry such as k:{"port":80} or v:"x" says about its item, or NULL. */
static const Value *parse_selector(Arena *arena, Text entry) {
    Error unused;
    if (!text_starts(entry, "k:") && !text_starts(entry, "v:"))
        return NULL;
    Text wrapped = arena_format(arena, "[%.*s]", TEXT_ARGS(text_from(entry, 2)));
    const Value *list =
        json_parse(&(Parse){.arena = arena, .error = &unused}, wrapped, (Location){"", 1, 1}, NULL);
    return list_count(list) == 1 ? list->items[0] : NULL;
}

/* What tells an item from the others: the members that `keys` names, or else all of it. */
static Text item_key(Arena *arena, const Value *item, const Value *keys) {
    Buffer key = {0};
    if (!keys)
        json_write(&key, item);
    for (size_t i = 0; i < map_count(keys); i++) {
        Value *member = map_find(item, keys->members[i].key);
        if (member) {
            member->marks |= MARK_KEY;
            json_write(&key, member);
        }
        buffer_char(&key, ',');
    }
    return arena_take(arena, &key);
}

static void index_items(Table *items, Arena *arena, const Value *list, const Value *keys) {
    for (size_t i = 0; i < list_count(list); i++)
        table_put(items, item_key(arena, list->items[i], keys), list->items[i]);
}

static void visit(const Walk *walk, const Value *set, Value *value, const Value *counterpart);

static void visit_items(const Walk *walk, const Value *set, Value *list, const Value *counterpart) {
    Table items = {0};
    Table counterparts = {0};
    const Value *keys = NULL;
    for (size_t i = 0; i < set->count && list->count; i++) {
        const Member *entry = &set->members[i];
        const Value *selector = parse_selector(walk->arena, entry->key);
        if (!selector)
            continue;
        if (!items.count) {
            keys = text_starts(entry->key, "k:") ? selector : NULL;
            index_items(&items, walk->arena, list, keys);
            index_items(&counterparts, walk->arena, counterpart, keys);
        }
        Text key = item_key(walk->arena, selector, keys);
        visit(walk, entry->value, table_get(&items, key), table_get(&counterparts, key));
    }
    table_free(&items);
    table_free(&counterparts);
}

/* A set that is empty, or has a ".", owns the value itself. */
static void visit(const Walk *walk, const Value *set, Value *value, const Value *counterpart) {
    if (!value || !value_is(set, VALUE_MAP))
        return;
    bool has_dot = map_get(set, ".") != NULL;
    walk->visitor(walk->context, &(ManagedValue){value, counterpart, has_dot || !set->count,
                                                 set->count > has_dot});
    if (value->type == VALUE_LIST)
        visit_items(walk, set, value, counterpart);
    for (size_t i = 0; value->type == VALUE_MAP && i < set->count; i++) {
        if (!text_starts(set->members[i].key, "f:"))
            continue;
        Text key = text_from(set->members[i].key, 2);
        visit(walk, set->members[i].value, map_find(value, key), map_find(counterpart, key));
    }
}

void managed_fields_visit(Arena *arena, const Value *set, Value *object, const Value *counterpart,
                          ManagedValueVisitor *visitor, void *context) {
    if (map_count(set))
        visit(&(Walk){arena, visitor, context}, set, object, counterpart);
}
