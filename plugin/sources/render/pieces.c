#include "plugin/sources/render/pieces.h"

#include "plugin/sources/tools/documents.h"
#include "src/diff/hunks.h"
#include "src/read/documents.h"

#include <stdlib.h>

static Text or_empty(Text text) {
    return text.data ? text : text_of("");
}

bool pieces_is_data(const char *path, Text text) {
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

static void add_value(Pieces *pieces, const Words *keys, const Value *older, const Value *newer,
                      Arena *arena) {
    const char **kept = arena_array(arena, keys->count, sizeof *kept);
    memcpy((void *)kept, (const void *)keys->items, keys->count * sizeof *kept);
    VECTOR_PUSH(pieces->list) =
        (Piece){{kept, keys->count},
                {older, newer},
                .texts = {older ? documents_yaml(arena, older) : text_of(""),
                          newer ? documents_yaml(arena, newer) : text_of("")}};
}

static void cut_maps(Pieces *pieces, Words *keys, const Value *older, const Value *newer,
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
                cut_maps(pieces, keys, before, after, arena);
            else
                add_value(pieces, keys, before, after, arena);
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

static void cut_lines(Pieces *pieces, Arena *arena) {
    Text rests[] = {or_empty(pieces->texts[OLDER]), or_empty(pieces->texts[NEWER])};
    size_t passed[REVISION_COUNT] = {0};
    const Hunk *hunk = hunks_between(arena, without_returns(rests[OLDER], arena),
                                     without_returns(rests[NEWER], arena), 0);
    for (; hunk; hunk = hunk->next) {
        Piece piece = {0};
        for (size_t side = 0; side < REVISION_COUNT; side++) {
            piece.first_line[side] = hunk->skipped[side];
            piece.line_count[side] = hunk->sizes[side];
            rests[side] = text_from(
                rests[side], first_lines(rests[side], hunk->skipped[side] - passed[side]).size);
            passed[side] = hunk->skipped[side];
            piece.texts[side] = first_lines(rests[side], hunk->sizes[side]);
        }
        VECTOR_PUSH(pieces->list) = piece;
    }
}

Pieces pieces_cut(const Edit *edit, Arena *arena) {
    Pieces pieces = {0};
    Value *documents[REVISION_COUNT] = {0};
    bool parses = true;
    for (size_t side = 0; side < REVISION_COUNT; side++) {
        Error unused;
        Text text = pieces.texts[side] = edit_text(edit, side, arena);
        parses = parses && pieces_is_data(edit->path, text) &&
                 documents_parse(or_empty(text), edit->name, arena, &documents[side], &unused);
    }
    for (size_t side = 0; parses && side < REVISION_COUNT; side++)
        pieces.documents[side] = documents[side];
    if (parses && value_equal(documents[OLDER], documents[NEWER]))
        return pieces;
    if (parses && values_of(documents[OLDER]) && values_of(documents[NEWER])) {
        Words keys = {0};
        cut_maps(&pieces, &keys, values_of(documents[OLDER]), values_of(documents[NEWER]), arena);
        free(keys.items);
    }
    pieces.is_by_value = pieces.list.count > 0;
    if (!pieces.is_by_value)
        cut_lines(&pieces, arena);
    return pieces;
}

static Text swap_values(const Pieces *pieces, size_t revision, const bool *is_swapped,
                        Arena *arena) {
    Value *root = value_copy(arena, values_of(pieces->documents[revision]));
    for (size_t i = 0; i < pieces->list.count; i++) {
        const Piece *piece = &pieces->list.items[i];
        if (!is_swapped[i])
            continue;
        Value *map = root;
        for (size_t j = 0; j + 1 < piece->keys.count; j++)
            map = map_ensure(arena, map, piece->keys.items[j]);
        const char *key = piece->keys.items[piece->keys.count - 1];
        if (piece->values[!revision])
            map_put(arena, map, text_of(key), value_copy(arena, piece->values[!revision]));
        else
            map_take(map, key);
    }
    return documents_yaml(arena, root);
}

static Text swap_lines(const Pieces *pieces, size_t revision, const bool *is_swapped,
                       Arena *arena) {
    Buffer out = {0};
    Text text = or_empty(pieces->texts[revision]);
    size_t line = 0;
    for (size_t i = 0; i < pieces->list.count; i++) {
        const Piece *piece = &pieces->list.items[i];
        Text before = first_lines(text, piece->first_line[revision] - line);
        buffer_add(&out, before);
        buffer_add(&out, piece->texts[is_swapped[i] ? !revision : revision]);
        text = text_from(text, before.size + piece->texts[revision].size);
        line = piece->first_line[revision] + piece->line_count[revision];
    }
    buffer_add(&out, text);
    return arena_take(arena, &out);
}

Text pieces_swap(const Pieces *pieces, size_t revision, const bool *is_swapped, Arena *arena) {
    if (!memchr(is_swapped, false, pieces->list.count))
        return or_empty(pieces->texts[!revision]);
    return (pieces->is_by_value ? swap_values : swap_lines)(pieces, revision, is_swapped, arena);
}
