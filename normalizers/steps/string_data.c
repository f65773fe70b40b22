/* A Secret's stringData is a way to write data: the server encodes it and never returns it. */
#include "normalizers/canon/list.h"
#include "src/scalar/base64.h"

static bool holds_only_text(const Value *map) {
    for (size_t i = 0; i < map_count(map); i++) {
        const Value *value = map->members[i].value;
        if (value_is_set(value) && !value_is(value, VALUE_STRING))
            return false;
    }
    return true;
}

static Value *encoded(Arena *arena, const Value *plain) {
    Value *map = value_copy(arena, plain);
    Buffer buffer = {0};
    for (size_t i = 0; i < map_count(map); i++) {
        buffer.size = 0;
        base64_encode(&buffer, value_text(map->members[i].value));
        Value *value = value_new_string(arena, buffer_text(&buffer));
        value->marks = map->members[i].value->marks & MARK_BARE_KEY;
        value->line = map->members[i].value->line;
        value->column = map->members[i].value->column;
        map->members[i].value = value;
    }
    buffer_free(&buffer);
    return map;
}

static void fold_string_data(Canon *canon) {
    if (!canon_is(canon, "", "Secret"))
        return;
    Site plain = site_get(&canon->root, "stringData");
    Site data = site_get(&canon->root, "data");
    bool has_data = value_is(data.value, VALUE_MAP);
    bool is_refused = !holds_only_text(plain.value) || (value_is_set(data.value) && !has_data);
    if (!map_count(plain.value) || is_refused)
        return;

    Arena *arena = canon->arena;
    Value *merged = has_data ? value_copy(arena, data.value) : value_new(arena, VALUE_MAP);
    map_merge(arena, merged, encoded(arena, plain.value));
    canon_set(canon, &data, merged, "with stringData folded in");
    canon_remove(canon, &plain, "folded into data");
}

const Normalizer string_data_normalizer = {
    .name = "string-data",
    .summary = "folds a Secret's stringData into its data",
    .prepare = fold_string_data,
};
