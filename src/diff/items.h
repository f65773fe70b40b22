/* Tells which item of one list is which item of another. */
#ifndef KUBECANON_ITEMS_H
#define KUBECANON_ITEMS_H

#include "src/diff/align.h"
#include "src/schema/site.h"

typedef struct {
    Sequence a, b; /* each item's keys if `keyed`, and otherwise a digest of its whole value */
    bool keyed;    /* every item of both lists has keys */
} ItemLabels;

/* Labels the items of two lists, in `arena`, for align. Either site may hold nothing. */
ItemLabels item_labels(Arena *arena, const Site *a, const Site *b);

#endif
