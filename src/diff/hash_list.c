#include "src/diff/hash_list.h"

#include "src/base/table.h"
#include "src/read/json.h"

#include <stdlib.h>

static bool parse_line(HashList *list, Text line, Location location, Error *error) {
    Text identity = line;
    Text digits = text_split(&identity, ' ');
    if (text_starts(line, "{")) {
        const Value *fields =
            json_parse(&(Parse){.arena = &list->arena, .error = error}, line, location, NULL);
        if (!fields)
            return false;
        digits = map_text(fields, "hash");
        identity = map_text(fields, "identity");
    }
    HashEntry entry = {.identity = arena_text(&list->arena, text_trim(identity))};
    if (!hash_parse(&entry.hash, digits))
        return fail_at(error, location, "not a line of `kubecanon hash`: 32 hex digits expected");
    bool has_total = list->entries.count && !list->entries.items[0].identity.size;
    if (has_total || (list->entries.count && !entry.identity.size))
        return fail_at(error, location, "a hash with no identity is a total, and must stand alone");
    VECTOR_PUSH(list->entries) = entry;
    return true;
}

/* Takes a line off `text`, whether it ends in LF, CRLF or a bare CR. */
static Text next_line(Text *text) {
    size_t size = 0;
    while (size < text->size && text->data[size] != '\n' && text->data[size] != '\r')
        size++;
    Text line = {text->data, size};
    *text = text_from(*text, size + 1 + text_starts(text_from(*text, size), "\r\n"));
    return line;
}

bool hash_list_parse(HashList *list, Text text, const char *name, Error *error) {
    for (Location location = {name, 1, 1}; text.size; location.line++) {
        Text line = text_trim(next_line(&text));
        if (line.size && line.data[0] != '#' && !parse_line(list, line, location, error))
            return false;
    }
    return true;
}

void hash_list_free(HashList *list) {
    arena_free(&list->arena);
    free(list->entries.items);
}

static Text line_of(Arena *arena, const HashEntry *entry) {
    return arena_format(arena, "%s %.*s", entry->hash.hex, TEXT_ARGS(entry->identity));
}

void hash_list_choose(HashList *lists, size_t count, const HashList *earlier) {
    Arena arena = {0};
    Table lines = {0};
    Table identities = {0};
    for (size_t i = 0; i < earlier->entries.count; i++) {
        HashEntry *entry = &earlier->entries.items[i];
        table_put(&lines, line_of(&arena, entry), entry);
        table_put(&identities, entry->identity, entry);
    }
    for (size_t i = 0; i < lists[0].entries.count; i++) {
        HashEntry *chosen = &lists[0].entries.items[i];
        for (size_t way = 1; way < count && !table_get(&lines, line_of(&arena, chosen)); way++) {
            const HashEntry *other = &lists[way].entries.items[i];
            if (table_get(&lines, line_of(&arena, other)) ||
                (table_get(&identities, other->identity) &&
                 !table_get(&identities, chosen->identity)))
                *chosen = *other;
        }
    }
    table_free(&lines);
    table_free(&identities);
    arena_free(&arena);
}

static int by_hash(const void *a, const void *b) {
    return strcmp(((const HashEntry *)a)->hash.hex, ((const HashEntry *)b)->hash.hex);
}

static int by_identity(const void *a, const void *b) {
    int order = text_compare(((const HashEntry *)a)->identity, ((const HashEntry *)b)->identity);
    return order ? order : by_hash(a, b);
}

static void sort(HashList *list, int (*order)(const void *, const void *)) {
    if (list->entries.count)
        qsort(list->entries.items, list->entries.count, sizeof(HashEntry), order);
}

Hash hash_list_total(HashList *list) {
    Buffer lines = {0};
    sort(list, by_hash);
    for (size_t i = 0; i < list->entries.count; i++) {
        buffer_put(&lines, list->entries.items[i].hash.hex);
        buffer_char(&lines, '\n');
    }
    Hash total = hash_text(buffer_text(&lines));
    buffer_free(&lines);
    return total;
}

static const HashEntry *entry_at(const HashList *list, size_t index) {
    return index < list->entries.count ? &list->entries.items[index] : NULL;
}

/* How many entries from `start` on have this identity. */
static size_t run_of(const HashList *list, size_t start, Text identity) {
    size_t end = start;
    while (end < list->entries.count && text_equal(list->entries.items[end].identity, identity))
        end++;
    return end - start;
}

void hash_list_compare(HashList *earlier, HashList *current, HashListReport *report,
                       void *context) {
    sort(earlier, by_identity);
    sort(current, by_identity);
    for (size_t i = 0, j = 0; i < earlier->entries.count || j < current->entries.count;) {
        const HashEntry *a = entry_at(earlier, i);
        const HashEntry *b = entry_at(current, j);
        const HashEntry *first = !b || (a && by_identity(a, b) < 0) ? a : b;
        size_t before = run_of(earlier, i, first->identity);
        size_t now = run_of(current, j, first->identity);
        bool same = a && b && before == now;
        for (size_t k = 0; same && k < now; k++)
            same = hash_equal(&a[k].hash, &b[k].hash);
        if (!same)
            report(context, !now ? "missing" : !before ? "new" : "changed", first->identity);
        i += before;
        j += now;
    }
}
