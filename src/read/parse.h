/* What the YAML and JSON parsers share. */
#ifndef KUBECANON_PARSE_H
#define KUBECANON_PARSE_H

#include "src/base/error.h"
#include "src/read/field_filter.h"

/* A limit holds for one object, with its aliases expanded, and not for a List as a whole. */
typedef enum {
    LIMIT_DEPTH = 2000, /* jansson stops at 2048 */
    LIMIT_VALUES = 2000000,
    LIMIT_BYTES = 64000000,
} Limit;

typedef struct {
    Arena *arena; /* where trees are built */
    Error *error;
    FieldFilter filter;
    void (*warn)(void *context, const char *message); /* may be NULL */
    void *context;
    bool is_yaml_1_2; /* `off` and `yes` are text, and a date is a time; it takes no filter */
} Parse;

/* Says which objects are confidential. A slip such as `{password:hunter2}` makes a key or a name of
 * a value, so the readers' messages quote neither of such an object. */
typedef struct {
    bool (*by_member)(Text key, const Value *value); /* at any depth of the object */
    bool (*by_text)(Text json);
    bool (*by_kind)(Text kind);
} Discretion;

/* The host sets it once, before any thread starts. Until then every object is confidential. */
extern Discretion parse_discretion;

void parse_warn(const Parse *parse, Location location, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Names the limit that was passed, and returns false. */
bool parse_over_limit(const Parse *parse, Location location, Limit limit);

size_t count_newlines(Text text);
/* Where the byte after `text` stands, if `text` starts at `location`. */
Location location_after(Location location, Text text);
/* Where `value` was read, or `document` if it does not know. */
Location location_of(const Value *value, Location document);

#endif
