/* What `hash` prints, to total up or to check against an earlier run. */
#ifndef KUBECANON_HASH_LIST_H
#define KUBECANON_HASH_LIST_H

#include "src/base/error.h"
#include "src/write/hash.h"

typedef struct {
    Text identity; /* empty for the one line of a total */
    Hash hash;
} HashEntry;

/* All zero is an empty list. A list owns its entries, until hash_list_free. */
typedef struct {
    Arena arena;
    VECTOR(HashEntry) entries;
} HashList;

/* Adds the lines of `text`, in either output format. `name` is for messages. */
bool hash_list_parse(HashList *list, Text text, const char *name, Error *error);
void hash_list_free(HashList *list);

/* `lists` holds the same objects in the same order, hashed in `count` ways. For each object, puts
 * into the first list the entry that `earlier` has too, or else one of an identity in `earlier`. */
void hash_list_choose(HashList *lists, size_t count, const HashList *earlier);

/* Sorts the list, and gives the hash of all its hashes, each followed by a newline. */
Hash hash_list_total(HashList *list);

/* Sorts both lists, and calls `report` with "changed", "missing" or "new" for each identity that
 * differs, in order. */
typedef void HashListReport(void *context, const char *state, Text identity);
void hash_list_compare(HashList *earlier, HashList *current, HashListReport *report, void *context);

#endif
