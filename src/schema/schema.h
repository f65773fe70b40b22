/* What is known about the shape of a value. Built-in types are a static table, and custom ones are
 * compiled into an arena. Either is immutable once made, so threads share it. */
#ifndef KUBECANON_SCHEMA_H
#define KUBECANON_SCHEMA_H

#include "src/value/value.h"

typedef enum {
    SCHEMA_FREE, /* free-form data, stored as it is given */
    SCHEMA_STRUCT,
    SCHEMA_MAP,
    SCHEMA_LIST,
    SCHEMA_STRING,
    SCHEMA_INTEGER,
    SCHEMA_NUMBER, /* stored as a double */
    SCHEMA_BOOLEAN,
    SCHEMA_INT_OR_STRING,
    SCHEMA_QUANTITY,
    SCHEMA_BYTES, /* base64 */
    SCHEMA_TIME,  /* RFC 3339, stored in UTC and in whole seconds */
    SCHEMA_MICRO_TIME,
    SCHEMA_DURATION,
} SchemaType;

typedef enum {
    ZERO_IS_ABSENT = 1 << 0,  /* false, 0, "" or {} here stores what leaving it out stores */
    NULLABLE = 1 << 1,        /* null here is stored */
    UNORDERED = 1 << 2,       /* the order of this list has no effect */
    ROUNDS_TO_MILLI = 1 << 3, /* this quantity is rounded up to thousandths */
    ALWAYS_RETURNED = 1 << 4, /* the server writes this field even when it is zero */
    IMMUTABLE = 1 << 12,      /* an update may not change this value */

    /* The next two flags say what a round trip through its Go type makes of the field. */
    NOT_A_POINTER = 1 << 5,    /* a struct, or a scalar with no omitempty: it is always written */
    FILLED_WITH_ZERO = 1 << 6, /* left out, it comes back as false, 0, "" or a struct */
    /* A strategic merge patch merges maps and replaces lists, except where a PATCH_ flag is set. */
    PATCH_MERGES = 1 << 7,   /* this list, by the first of its keys, or else by value */
    PATCH_RETAINS = 1 << 8,  /* this struct, or each item, loses what the manifest leaves out */
    PATCH_REPLACES = 1 << 9, /* this struct */
    /* Server-side apply merges maps and replaces lists, except where an APPLY_ flag is set. */
    APPLY_MERGES = 1 << 10,   /* this list, by its keys, or else by value */
    APPLY_REPLACES = 1 << 11, /* this map or struct */
} FieldFlag;

typedef struct Schema Schema;
typedef struct Site Site;

/* A default that depends on other fields, or NULL if there is none in this case. `parent` is the
 * struct that holds the field. Any other field may have lost its default or zero value already. */
typedef const Value *ComputedDefault(Arena *arena, const Site *parent);

/* A place where a value may stand: a struct's field, or a list's or map's element. */
typedef struct {
    const char *name;
    const Schema *schema;
    unsigned flags;             /* FieldFlag bits */
    uint8_t since, until;       /* the editions of the schema that added and removed it, or 0 */
    const Value *default_value; /* the constant default, if any */
    ComputedDefault *computed;
} Field;

struct Schema {
    SchemaType type;
    const char *name;    /* such as "core/v1/PodSpec", for a built-in struct */
    const Field *fields; /* of a struct, in bytewise order of name */
    size_t field_count;
    /* The values of a map or the items of a list. On a custom struct it describes the members that
     * `fields` does not name; on a built-in one, the items of a list that stands in its place. */
    Field element;
    const char *const *keys; /* the members that identify a list's items, then NULL; or NULL */
    bool custom;             /* defined by a user: stored as JSON, with no Go type behind it */
    bool atomic;             /* server-side apply replaces this struct whole, wherever it stands */
};

static inline bool field_is_in(const Field *field, unsigned edition) {
    return field->since <= edition && (!field->until || edition < field->until);
}

/* The field for a member of a struct or map, or NULL if `schema` is NULL or does not know it. */
const Field *schema_member(const Schema *schema, Text key);
/* The field for a list's items, or NULL. */
const Field *schema_item(const Schema *schema);

/* Free-form data. Everything inside it is free-form too. */
extern const Schema free_schema;

#endif
