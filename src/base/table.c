#include "src/base/table.h"

#include "src/base/memory.h"

#include <stdlib.h>
#include <xxhash.h>

/* The entry that holds `key`, or the free one where it belongs. */
static TableEntry *probe(const Table *table, Text key) {
    size_t mask = table->capacity - 1;
    size_t slot = XXH3_64bits(key.data, key.size) & mask;
    while (table->entries[slot].value && !text_equal(table->entries[slot].key, key))
        slot = (slot + 1) & mask;
    return &table->entries[slot];
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 16;
    table->entries = memory_new(table->capacity, sizeof(TableEntry));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *probe(table, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

void *table_get(const Table *table, Text key) {
    return table->count ? probe(table, key)->value : NULL;
}

void table_put(Table *table, Text key, void *value) {
    if (table->count >= table->capacity / 4 * 3)
        grow(table);
    TableEntry *entry = probe(table, key);
    table->count += !entry->value;
    *entry = (TableEntry){key, value};
}

void table_free(Table *table) {
    free(table->entries);
    *table = (Table){0};
}
