/* A hash table from text to pointers. All zero is an empty table. It borrows keys and values. */
#ifndef KUBECANON_BASE_TABLE_H
#define KUBECANON_BASE_TABLE_H

#include "src/base/text.h"

typedef struct {
    Text key;
    void *value;
} TableEntry;

typedef struct {
    TableEntry *entries;
    size_t count, capacity;
} Table;

/* The value of `key`, or NULL if the table lacks it. */
void *table_get(const Table *table, Text key);
/* Adds or replaces the entry for `key`. `value` must not be NULL. */
void table_put(Table *table, Text key, void *value);
void table_free(Table *table);

#endif
