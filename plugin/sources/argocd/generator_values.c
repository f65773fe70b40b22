/* What the generators share: how Argo CD spells, extends and selects parameters. */
#include "plugin/sources/argocd/generator.h"
#include "src/scalar/number.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_NAME = 253, MOST_DIGITS = 17 };

/* As Go's %v prints a float64, which is what Argo CD reads any number as: a million is 1e+06. */
static Text number_text(Arena *arena, double number) {
    char digits[32];
    for (int precision = 0; precision < MOST_DIGITS; precision++) {
        snprintf(digits, sizeof digits, "%.*e", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    long exponent = strtol(strchr(digits, 'e') + 1, NULL, 10);
    if (exponent < -4 || exponent >= 6)
        return arena_text(arena, text_of(digits));
    Buffer plain = {0};
    number_write(&plain, number);
    return arena_take(arena, &plain);
}

static Text scalar_text(Arena *arena, const Value *value) {
    if (value->type == VALUE_INT || value->type == VALUE_FLOAT)
        return number_text(arena, value->type == VALUE_INT ? (double)value->integer : value->real);
    if (value->type == VALUE_BOOL)
        return text_of(value->boolean ? "true" : "false");
    return value->type == VALUE_NULL ? text_of("<nil>") : value_text(value);
}

void parameters_flatten(Arena *arena, Value *flat, Text key, const Value *value) {
    const char *dot = key.size ? "." : "";
    if (!value_is(value, VALUE_MAP) && !value_is(value, VALUE_LIST))
        map_put(arena, flat, key, value_new_string(arena, scalar_text(arena, value)));
    for (size_t i = 0; i < list_count(value); i++)
        parameters_flatten(arena, flat, arena_format(arena, "%.*s%s%zu", TEXT_ARGS(key), dot, i),
                           value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        parameters_flatten(arena, flat,
                           arena_format(arena, "%.*s%s%.*s", TEXT_ARGS(key), dot,
                                        TEXT_ARGS(value->members[i].key)),
                           value->members[i].value);
}

Value *parameter_normalized(Arena *arena, Text name) {
    Buffer out = {0};
    for (size_t i = 0; i < name.size && out.size < LONGEST_NAME; i++) {
        unsigned char byte = (unsigned char)name.data[i];
        if (!continues_character(name.data[i]))
            buffer_char(&out, (char)(isalnum(byte) || byte == '.' ? tolower(byte) : '-'));
    }
    while (out.size && strchr("-.", out.data[out.size - 1]))
        out.size--;
    size_t leading = strspn(buffer_string(&out), "-.");
    return value_new_borrowed(arena, text_from(arena_take(arena, &out), leading));
}

bool parameter_sets_add_values(const Templates *templates, const Value *block, ParameterSets sets) {
    Arena *arena = templates->job->arena;
    const Value *values = map_get(block, "values");
    Fills fills = {0};
    for (size_t i = 0; map_count(values) && i < sets.count; i++)
        VECTOR_PUSH(fills) = (Fill){.tree = values, .parameters = sets.items[i]};
    bool ok = templates_fill(templates, fills);
    for (size_t i = 0; ok && i < fills.count; i++) {
        if (templates->is_go)
            map_put(arena, sets.items[i], text_of("values"), fills.items[i].result);
        else
            parameters_flatten(arena, sets.items[i], text_of("values"), fills.items[i].result);
    }
    free(fills.items);
    return ok;
}
