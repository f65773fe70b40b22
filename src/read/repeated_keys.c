#include "src/read/repeated_keys.h"

void repeated_keys_add(RepeatedKeys *repeats, Text key, Location location) {
    if (repeats->count == MOST_REPEATED_KEYS)
        return;
    repeats->found[repeats->count].key = key;
    repeats->found[repeats->count++].location = location;
}

void repeated_keys_see(RepeatedKeys *repeats, Text key, const Value *value) {
    repeats->has_kind |= text_is(key, "kind");
    repeats->is_confidential |=
        !parse_discretion.by_member || parse_discretion.by_member(key, value);
}

void repeated_keys_warn(RepeatedKeys *repeats, const Parse *parse) {
    static const char *const fields[] = {"annotations", "apiVersion", "data", "kind",
                                         "labels",      "metadata",   "name", "namespace",
                                         "spec",        "stringData", "type", NULL};
    for (size_t i = 0; i < repeats->count; i++) {
        Text key = repeats->found[i].key;
        if ((repeats->has_kind && !repeats->is_confidential) || text_among(key, fields))
            parse_warn(parse, repeats->found[i].location,
                       "duplicate key \"%.*s\"; the last one wins", TEXT_ARGS(key));
        else
            parse_warn(parse, repeats->found[i].location, "duplicate key; the last one wins");
    }
    repeats->count = 0;
    repeats->has_kind = repeats->is_confidential = false;
}
