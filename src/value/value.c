#include "src/value/value.h"

#include "src/scalar/number.h"

#include <stdlib.h>

/* Callers copy nodes and replace their arrays by hand, so it names both of those that it is for. */
struct Capacity {
    const Value *node;
    const void *array;
    size_t count;
};

Value *value_new(Arena *arena, ValueType type) {
    Value *value = arena_alloc(arena, sizeof *value);
    *value = (Value){.type = (uint8_t)type, .integer = 0};
    if (type == VALUE_STRING)
        value->string = "";
    return value;
}

Value *value_new_bool(Arena *arena, bool truth) {
    Value *value = value_new(arena, VALUE_BOOL);
    value->boolean = truth;
    return value;
}

Value *value_new_int(Arena *arena, int64_t number) {
    Value *value = value_new(arena, VALUE_INT);
    value->integer = number;
    return value;
}

Value *value_new_number(Arena *arena, double number) {
    int64_t integer = 0;
    if (number_to_integer(number, &integer))
        return value_new_int(arena, integer);
    Value *value = value_new(arena, VALUE_FLOAT);
    value->real = number;
    return value;
}

Value *value_new_string(Arena *arena, Text text) {
    return value_new_borrowed(arena, arena_text(arena, text));
}

Value *value_new_borrowed(Arena *arena, Text text) {
    Value *value = value_new(arena, VALUE_STRING);
    value->string = text.data;
    value->count = (uint32_t)text.size;
    return value;
}

Value *value_copy(Arena *arena, const Value *value) {
    Value *copy = arena_alloc(arena, sizeof *copy);
    *copy = *value;
    copy->dropped = NULL;
    copy->capacity = NULL;
    if (value->type == VALUE_STRING) {
        copy->string = arena_text(arena, value_text(value)).data;
    } else if (value->type == VALUE_LIST) {
        copy->items = arena_alloc(arena, value->count * sizeof(Value *));
        for (size_t i = 0; i < value->count; i++)
            copy->items[i] = value_copy(arena, value->items[i]);
    } else if (value->type == VALUE_MAP) {
        copy->members = arena_alloc(arena, value->count * sizeof(Member));
        for (size_t i = 0; i < value->count; i++)
            copy->members[i] = (Member){arena_text(arena, value->members[i].key),
                                        value_copy(arena, value->members[i].value)};
    }
    return copy;
}

bool value_is_zero(const Value *value) {
    if (value_is(value, VALUE_BOOL))
        return !value->boolean;
    if (value_is(value, VALUE_INT))
        return !value->integer;
    return value && value->type >= VALUE_STRING && !value->count;
}

bool value_holds_empty(const Value *value, ValueType type) {
    for (size_t i = 0; i < list_count(value); i++)
        if (value_holds_empty(value->items[i], type))
            return true;
    for (size_t i = 0; i < map_count(value); i++)
        if (value_holds_empty(value->members[i].value, type))
            return true;
    return value->type == type && !list_count(value);
}

const char *value_type_name(const Value *value) {
    static const char *const names[] = {"null",     "a boolean", "a number", "a number",
                                        "a string", "a list",    "a mapping"};
    return value ? names[value->type] : "absent";
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_contents(const Value *a, const Value *b) {
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        int order = a->type == VALUE_LIST ? value_compare(a->items[i], b->items[i])
                                          : text_compare(a->members[i].key, b->members[i].key);
        if (!order && a->type == VALUE_MAP)
            order = value_compare(a->members[i].value, b->members[i].value);
        if (order)
            return order;
    }
    return ORDER(a->count, b->count);
}

int value_compare(const Value *a, const Value *b) {
    if (!a || !b)
        return (a != NULL) - (b != NULL);
    if (a->type != b->type)
        return ORDER(a->type, b->type);
    switch ((ValueType)a->type) {
    case VALUE_NULL:
        return 0;
    case VALUE_BOOL:
        return ORDER(a->boolean, b->boolean);
    case VALUE_INT:
        return ORDER(a->integer, b->integer);
    case VALUE_FLOAT:
        return ORDER(a->real, b->real);
    case VALUE_STRING:
        return text_compare(value_text(a), value_text(b));
    default:
        return compare_contents(a, b);
    }
}

bool value_equal(const Value *a, const Value *b) {
    return value_compare(a, b) == 0;
}

/* Where `key` is among the first `count` members, or where it would go. */
static size_t search(const Value *map, size_t count, Text key, bool *found) {
    size_t low = 0;
    *found = false;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        int order = text_compare(key, map->members[middle].key);
        if (!order) {
            *found = true;
            return middle;
        }
        if (order < 0)
            count = middle;
        else
            low = middle + 1;
    }
    return low;
}

static Member *find_member(const Value *map, Text key) {
    enum { FEW = 12 }; /* among so few, sizes tell most keys apart sooner than their order does */
    size_t count = map_count(map);
    for (size_t i = 0; count <= FEW && i < count; i++)
        if (text_equal(key, map->members[i].key))
            return &map->members[i];
    bool found = false;
    size_t index = count > FEW ? search(map, count, key, &found) : 0;
    return found ? &map->members[index] : NULL;
}

Value *map_find(const Value *map, Text key) {
    const Member *member = find_member(map, key);
    return member ? member->value : NULL;
}

Value *map_dig(const Value *map, const char *keys) {
    Text rest = text_of(keys);
    Value *value = map_find(map, text_split(&rest, '.'));
    while (value && rest.size)
        value = map_find(value, text_split(&rest, '.'));
    return value;
}

/* Returns the node's array, or a copy of it, with room for `more` elements. */
static void *reserve(Arena *arena, Value *node, void *array, size_t more, size_t element_size) {
    enum { SMALL = 16 }; /* copying so few costs less than keeping a capacity */
    const Capacity *old = node->capacity;
    size_t needed = node->count + more;
    if (old && old->node == node && old->array == array && old->count >= needed)
        return array;
    size_t count = needed > SMALL ? needed + node->count : needed;
    void *grown = arena_alloc(arena, count * element_size);
    if (array)
        memcpy(grown, array, node->count * element_size);
    if (needed > SMALL) {
        Capacity *capacity = ARENA_NEW(arena, Capacity);
        *capacity = (Capacity){node, grown, count};
        node->capacity = capacity;
    }
    return grown;
}

void map_merge(Arena *arena, Value *map, const Value *from) {
    size_t added = 0;
    for (size_t i = 0; i < map_count(from); i++)
        added += !find_member(map, from->members[i].key);
    if (added)
        map->members = reserve(arena, map, map->members, added, sizeof(Member));
    /* From the end, so that each member moves once. */
    size_t unmoved = map->count;
    map->count += (uint32_t)added;
    for (size_t i = map_count(from); i--;) {
        bool found = false;
        size_t index = search(map, unmoved, from->members[i].key, &found);
        Member *place = &map->members[index];
        memmove(place + added, place, (unmoved - index) * sizeof *place);
        added -= !found;
        place[added] = from->members[i];
        unmoved = index;
    }
}

void map_put(Arena *arena, Value *map, Text key, Value *value) {
    Member *member = find_member(map, key);
    if (member) {
        member->value = value;
        return;
    }
    Member added = {arena_text(arena, key), value};
    map_merge(arena, map, &(Value){.type = VALUE_MAP, .count = 1, .members = &added});
}

void map_put_text(Arena *arena, Value *map, const char *key, Text text) {
    map_put(arena, map, text_of(key), value_new_string(arena, text));
}

Value *map_ensure_list(Arena *arena, Value *map, const char *key) {
    Value *list = map_get(map, key);
    if (!value_is(list, VALUE_LIST))
        map_put(arena, map, text_of(key), list = value_new(arena, VALUE_LIST));
    return list;
}

Value *map_ensure(Arena *arena, Value *map, const char *key) {
    Value *inner = map_get(map, key);
    if (!value_is(inner, VALUE_MAP)) {
        inner = value_new(arena, VALUE_MAP);
        map_put(arena, map, text_of(key), inner);
    }
    return inner;
}

Value *map_take(Value *map, const char *key) {
    Member *member = find_member(map, text_of(key));
    if (!member)
        return NULL;
    Value *value = member->value;
    map->count--;
    memmove(member, member + 1, (size_t)(map->members + map->count - member) * sizeof *member);
    return value;
}

static int compare_members(const void *a, const void *b) {
    return text_compare(((const Member *)a)->key, ((const Member *)b)->key);
}

void map_sort(Value *map) {
    for (size_t i = 1; i < map->count; i++) {
        if (compare_members(&map->members[i - 1], &map->members[i]) > 0) {
            qsort(map->members, map->count, sizeof(Member), compare_members);
            return;
        }
    }
}

bool list_has_text(const Value *list, Text text) {
    for (size_t i = 0; i < list_count(list); i++)
        if (text_equal(value_text(list->items[i]), text))
            return true;
    return false;
}

void list_append(Arena *arena, Value *list, Value *item) {
    list->items = reserve(arena, list, list->items, 1, sizeof(Value *));
    list->items[list->count++] = item;
}

static int compare_items(const void *a, const void *b) {
    return value_compare(*(Value *const *)a, *(Value *const *)b);
}

bool list_sort(Value *list) {
    for (size_t i = 1; i < list_count(list); i++) {
        if (value_compare(list->items[i - 1], list->items[i]) > 0) {
            qsort(list->items, list->count, sizeof(Value *), compare_items);
            return true;
        }
    }
    return false;
}

void value_sweep(Value *parent) {
    uint32_t kept = 0;
    if (value_is(parent, VALUE_LIST)) {
        for (size_t i = 0; i < parent->count; i++)
            if (!(parent->items[i]->marks & MARK_GONE))
                parent->items[kept++] = parent->items[i];
        parent->count = kept;
    } else if (value_is(parent, VALUE_MAP)) {
        for (size_t i = 0; i < parent->count; i++)
            if (!(parent->members[i].value->marks & MARK_GONE))
                parent->members[kept++] = parent->members[i];
        parent->count = kept;
    }
}
