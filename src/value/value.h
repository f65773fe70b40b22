/* The tree that every reader builds and every writer prints.
 *
 * Nodes and their strings belong to the arena that they were made in. No node has two parents, so
 * a tree may be changed in place. A map's members are always unique and in bytewise key order.
 * Functions that only look take NULL, or a node of another type, as "absent". */
#ifndef KUBECANON_VALUE_H
#define KUBECANON_VALUE_H

#include "src/base/arena.h"
#include "src/base/error.h"

#include <stdint.h>

typedef enum {
    VALUE_NULL,
    VALUE_BOOL,
    VALUE_INT,
    VALUE_FLOAT, /* finite, and never a whole number that fits in 64 bits */
    VALUE_STRING,
    VALUE_LIST,
    VALUE_MAP,
} ValueType;

/* Notes that one pass leaves on a node for a later one. They are no part of the value. */
enum {
    MARK_GONE = 1 << 0,       /* leaves its parent at the next value_sweep */
    MARK_BARE_KEY = 1 << 1,   /* its key was written with no value */
    FIRST_FREE_MARK = 1 << 2, /* this bit and those above it are for the tree's users to define */
};

typedef struct Value Value;
typedef struct Capacity Capacity;

typedef struct {
    Text key;
    Value *value;
} Member;

struct Value {
    uint8_t type;   /* a ValueType */
    uint8_t owner;  /* one more than the index of its manager, or 0 */
    uint16_t marks; /* MARK_ bits */
    uint32_t count; /* of bytes, items or members */
    uint32_t line;  /* 0 where the reader does not know */
    uint32_t column;
    union {
        bool boolean;
        int64_t integer;
        double real;
        const char *string; /* UTF-8, followed by a NUL */
        Value **items;
        Member *members;
    };
    Value *dropped; /* for a map, the members that normalizing took out, if anyone asked */
    const Capacity *capacity; /* of a large list or map that has grown; private to value.c */
};

/* Constants for static tables. */
#define CONST_BOOL(truth) (&(const Value){.type = VALUE_BOOL, .boolean = (truth)})
#define CONST_INT(number) (&(const Value){.type = VALUE_INT, .integer = (number)})
#define CONST_STRING(literal)                                                                      \
    (&(const Value){.type = VALUE_STRING, .count = sizeof(literal) - 1, .string = (literal)})

/* The zero value of a type: null, false, 0, "", [] or {}. */
Value *value_new(Arena *arena, ValueType type);
Value *value_new_bool(Arena *arena, bool truth);
Value *value_new_int(Arena *arena, int64_t number);
/* A whole number that fits in 64 bits becomes an integer, by its shortest digits. */
Value *value_new_number(Arena *arena, double number);
/* A string that holds a copy of `text`. */
Value *value_new_string(Arena *arena, Text text);
/* A string that borrows `text`, which must be followed by a NUL and last as long as the arena. */
Value *value_new_borrowed(Arena *arena, Text text);
/* A deep copy, marks included, that shares nothing with the original. */
Value *value_copy(Arena *arena, const Value *value);

static inline void value_set_location(Value *value, Location location) {
    value->line = (uint32_t)location.line;
    value->column = (uint32_t)location.column;
}

static inline bool value_is(const Value *value, ValueType type) {
    return value && value->type == type;
}

/* Whether `value` is present and not null. */
static inline bool value_is_set(const Value *value) {
    return value && value->type != VALUE_NULL;
}

/* A string's bytes, or "". Either way a NUL follows. */
static inline Text value_text(const Value *value) {
    return value_is(value, VALUE_STRING) ? (Text){value->string, value->count} : (Text){"", 0};
}

static inline bool value_is_true(const Value *value) {
    return value_is(value, VALUE_BOOL) && value->boolean;
}

static inline size_t list_count(const Value *value) {
    return value_is(value, VALUE_LIST) ? value->count : 0;
}

static inline size_t map_count(const Value *value) {
    return value_is(value, VALUE_MAP) ? value->count : 0;
}

/* Whether `value` is false, 0, "", [] or {}. */
bool value_is_zero(const Value *value);
/* Whether `value` is or holds a null, for VALUE_NULL, or a list with no items, for VALUE_LIST. */
bool value_holds_empty(const Value *value, ValueType type);
/* "a string", "a list" and so on, for messages. */
const char *value_type_name(const Value *value);

/* Orders any two values, with a result like memcmp's. An absent value comes first. */
int value_compare(const Value *a, const Value *b);
bool value_equal(const Value *a, const Value *b);

Value *map_find(const Value *map, Text key);

static inline Value *map_get(const Value *map, const char *key) {
    return map_find(map, text_of(key));
}

static inline Text map_text(const Value *map, const char *key) {
    return value_text(map_get(map, key));
}

/* Follows keys that are joined by dots, such as "spec.template.spec". */
Value *map_dig(const Value *map, const char *keys);

/* Adds or replaces one member, and copies `key`. Memory is amortized, and so is time if keys come
 * in order. Otherwise the later members move up, so add many at once with map_merge. */
void map_put(Arena *arena, Value *map, Text key, Value *value);
/* Puts a copy of `text` under `key`, as a string. */
void map_put_text(Arena *arena, Value *map, const char *key, Text text);
/* The map under `key`, which is made if something else, or nothing, is there. */
Value *map_ensure(Arena *arena, Value *map, const char *key);
/* The list under `key`, which is made if something else, or nothing, is there. */
Value *map_ensure_list(Arena *arena, Value *map, const char *key);
/* Moves every member of `from` into `map`, replacing those with the same key. */
void map_merge(Arena *arena, Value *map, const Value *from);
/* Removes a member and returns its value, or NULL. */
Value *map_take(Value *map, const char *key);
/* Restores key order after `members` was filled by hand with unique keys. */
void map_sort(Value *map);

/* Whether a list, which may be NULL, has this text as an item. */
bool list_has_text(const Value *list, Text text);
/* Adds an item at the end of a list, in amortized constant time. */
void list_append(Arena *arena, Value *list, Value *item);
/* Sorts a list by value_compare, and returns whether any item moved. */
bool list_sort(Value *list);

/* Removes the items or members that carry MARK_GONE. */
void value_sweep(Value *parent);

#endif
