#include "plugin/sources/render/slices.h"

#include "plugin/sources/tools/documents.h"
#include "src/diff/hunks.h"
#include "src/read/documents.h"

#include <stdlib.h>

static Text or_empty(Text text) {
    return text.data ? text : text_of("");
}

/* Whether a file's name is that of YAML or JSON, and its text no template of such. */
static bool is_data(const char *path, Text text) {
    return (documents_is_yaml_name(path) || text_ends(text_of(path), ".json") ||
            text_is(path_name(text_of(path)), "Kustomization")) &&
           !(strstr(path, "templates/") && text_contains(or_empty(text), "{{"));
}

/* The map of a file of values, which may be empty. NULL for any other file. */
static const Value *values_of(const Value *documents) {
    static const Value none = {.type = VALUE_MAP};
    if (!documents->count)
        return &none;
    const Value *first = documents->items[0];
    return documents->count == 1 && first->type == VALUE_MAP ? first : NULL;
}

static void add_value(Slices *slices, const Words *keys, const Value *older, const Value *newer,
                      Arena *arena) {
    const char **kept = arena_array(arena, keys->count, sizeof *kept);
    memcpy((void *)kept, (const void *)keys->items, keys->count * sizeof *kept);
    VECTOR_PUSH(slices->list) =
        (Slice){{kept, keys->count},
                {older, newer},
                .texts = {older ? documents_yaml(arena, older) : text_of(""),
                          newer ? documents_yaml(arena, newer) : text_of("")}};
}

static void cut_maps(Slices *slices, Words *keys, const Value *older, const Value *newer,
                     Arena *arena) {
    const Value *maps[] = {older, newer};
    for (size_t side = 0; side < REVISION_COUNT; side++) {
        for (size_t i = 0; i < map_count(maps[side]); i++) {
            Text key = maps[side]->members[i].key;
            const Value *before = map_find(older, key);
            const Value *after = map_find(newer, key);
            if ((side == NEWER && before) || value_equal(before, after))
                continue;
            VECTOR_PUSH(*keys) = key.data;
            if (map_count(before) && map_count(after))
                cut_maps(slices, keys, before, after, arena);
            else
                add_value(slices, keys, before, after, arena);
            keys->count--;
        }
    }
}

static Text first_lines(Text text, size_t count) {
    Text rest = text;
    while (count--)
        text_split(&rest, '\n');
    return (Text){text.data, text.size - rest.size};
}

static Text without_returns(Text text, Arena *arena) {
    Buffer kept = {0};
    for (size_t i = 0; i < text.size; i++)
        if (!text_starts(text_from(text, i), "\r\n"))
            buffer_char(&kept, text.data[i]);
    return arena_take(arena, &kept);
}

static void cut_lines(Slices *slices, Arena *arena) {
    Text rests[] = {or_empty(slices->texts[OLDER]), or_empty(slices->texts[NEWER])};
    size_t passed[REVISION_COUNT] = {0};
    const Hunk *hunk = hunks_between(arena, without_returns(rests[OLDER], arena),
                                     without_returns(rests[NEWER], arena), 0);
    for (; hunk; hunk = hunk->next) {
        Slice slice = {0};
        for (size_t side = 0; side < REVISION_COUNT; side++) {
            slice.first_line[side] = hunk->skipped[side];
            slice.line_count[side] = hunk->sizes[side];
            rests[side] = text_from(
                rests[side], first_lines(rests[side], hunk->skipped[side] - passed[side]).size);
            passed[side] = hunk->skipped[side];
            slice.texts[side] = first_lines(rests[side], hunk->sizes[side]);
        }
        VECTOR_PUSH(slices->list) = slice;
    }
}

Slices slices_cut(const Edit *edit, Arena *arena) {
    Slices slices = {0};
    Value *documents[REVISION_COUNT] = {0};
    bool parses = true;
    for (size_t side = 0; side < REVISION_COUNT; side++) {
        Error unused;
        Text text = slices.texts[side] = edit_text(edit, side, arena);
        parses = parses && is_data(edit->path, text) &&
                 documents_parse(or_empty(text), edit->name, arena, &documents[side], &unused);
    }
    for (size_t side = 0; parses && side < REVISION_COUNT; side++)
        slices.documents[side] = documents[side];
    if (parses && value_equal(documents[OLDER], documents[NEWER]))
        return slices;
    if (parses && values_of(documents[OLDER]) && values_of(documents[NEWER])) {
        Words keys = {0};
        cut_maps(&slices, &keys, values_of(documents[OLDER]), values_of(documents[NEWER]), arena);
        free(keys.items);
    }
    slices.is_by_value = slices.list.count > 0;
    if (!slices.is_by_value)
        cut_lines(&slices, arena);
    return slices;
}

static Text swap_values(const Slices *slices, size_t revision, const bool *is_swapped,
                        Arena *arena) {
    Value *root = value_copy(arena, values_of(slices->documents[revision]));
    for (size_t i = 0; i < slices->list.count; i++) {
        const Slice *slice = &slices->list.items[i];
        if (!is_swapped[i])
            continue;
        Value *map = root;
        for (size_t j = 0; j + 1 < slice->keys.count; j++)
            map = map_ensure(arena, map, slice->keys.items[j]);
        const char *key = slice->keys.items[slice->keys.count - 1];
        if (slice->values[!revision])
            map_put(arena, map, text_of(key), value_copy(arena, slice->values[!revision]));
        else
            map_take(map, key);
    }
    return documents_yaml(arena, root);
}

static Text swap_lines(const Slices *slices, size_t revision, const bool *is_swapped,
                       Arena *arena) {
    Buffer out = {0};
    Text text = or_empty(slices->texts[revision]);
    size_t line = 0;
    for (size_t i = 0; i < slices->list.count; i++) {
        const Slice *slice = &slices->list.items[i];
        Text before = first_lines(text, slice->first_line[revision] - line);
        buffer_add(&out, before);
        buffer_add(&out, slice->texts[is_swapped[i] ? !revision : revision]);
        text = text_from(text, before.size + slice->texts[revision].size);
        line = slice->first_line[revision] + slice->line_count[revision];
    }
    buffer_add(&out, text);
    return arena_take(arena, &out);
}

Text slices_swap(const Slices *slices, size_t revision, const bool *is_swapped, Arena *arena) {
    if (!memchr(is_swapped, false, slices->list.count))
        return or_empty(slices->texts[!revision]);
    return (slices->is_by_value ? swap_values : swap_lines)(slices, revision, is_swapped, arena);
}
