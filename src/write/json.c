#include "src/write/json.h"

#include "src/base/escape.h"
#include "src/scalar/number.h"

#include <inttypes.h>
#include <stdio.h>

static void write_integer(Buffer *out, int64_t integer) {
    enum { LONGEST = sizeof "-9223372036854775808" };
    out->size += (size_t)snprintf(buffer_reserve(out, LONGEST), LONGEST, "%" PRId64, integer);
}

static void write_list(Buffer *out, const Value *list) {
    buffer_char(out, '[');
    for (size_t i = 0; i < list->count; i++) {
        if (i)
            buffer_char(out, ',');
        json_write(out, list->items[i]);
    }
    buffer_char(out, ']');
}

static void write_map(Buffer *out, const Value *map) {
    buffer_char(out, '{');
    for (size_t i = 0; i < map->count; i++) {
        if (i)
            buffer_char(out, ',');
        escape_quoted(out, map->members[i].key);
        buffer_char(out, ':');
        json_write(out, map->members[i].value);
    }
    buffer_char(out, '}');
}

void json_write(Buffer *out, const Value *value) {
    switch ((ValueType)value->type) {
    case VALUE_NULL:
        buffer_put(out, "null");
        break;
    case VALUE_BOOL:
        buffer_put(out, value->boolean ? "true" : "false");
        break;
    case VALUE_INT:
        write_integer(out, value->integer);
        break;
    case VALUE_FLOAT:
        number_write(out, value->real);
        break;
    case VALUE_STRING:
        escape_quoted(out, value_text(value));
        break;
    case VALUE_LIST:
        write_list(out, value);
        break;
    case VALUE_MAP:
        write_map(out, value);
        break;
    }
}
