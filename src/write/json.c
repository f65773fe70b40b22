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

void json_begin_record(Buffer *out) {
    buffer_char(out, '{');
}

void json_end_record(Buffer *out) {
    buffer_put(out, "}\n");
}

/* No value ends in an opening bracket, so the last byte shows whether a comma is due. */
static void start_part(Buffer *out, const char *key) {
    buffer_put(out, !out->size || strchr("{[", out->data[out->size - 1]) ? "" : ",");
    if (!key)
        return;
    escape_quoted(out, text_of(key));
    buffer_char(out, ':');
}

void json_open_object(Buffer *out, const char *key) {
    start_part(out, key);
    buffer_char(out, '{');
}

void json_close_object(Buffer *out) {
    buffer_char(out, '}');
}

void json_open_list(Buffer *out, const char *key) {
    start_part(out, key);
    buffer_char(out, '[');
}

void json_close_list(Buffer *out) {
    buffer_char(out, ']');
}

void json_add_items(Buffer *out, const char *key, const Buffer *items) {
    json_open_list(out, key);
    buffer_add(out, buffer_text(items));
    json_close_list(out);
}

void json_add_string(Buffer *out, const char *key, Text text) {
    start_part(out, key);
    escape_quoted(out, text);
}

void json_add_bool(Buffer *out, const char *key, bool truth) {
    json_add_value(out, key, CONST_BOOL(truth));
}

void json_add_count(Buffer *out, const char *key, size_t count) {
    json_add_value(out, key, CONST_INT((int64_t)count));
}

void json_add_value(Buffer *out, const char *key, const Value *value) {
    if (!value)
        return;
    start_part(out, key);
    json_write(out, value);
}

void json_add_text(Buffer *out, const char *key, Text text) {
    if (text.size)
        json_add_string(out, key, text);
}

void json_add_word(Buffer *out, const char *key, const char *word) {
    if (word)
        json_add_text(out, key, text_of(word));
}

void json_add_flag(Buffer *out, const char *key, bool flag) {
    if (flag)
        json_add_bool(out, key, true);
}
