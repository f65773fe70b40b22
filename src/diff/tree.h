/* The structural diff of two trees. It finds a difference exactly when they are not equal. */
#ifndef KUBECANON_TREE_H
#define KUBECANON_TREE_H

#include "src/schema/site.h"

/* One place in both trees. Either site may hold nothing. Both last only for the listener's call. */
typedef struct {
    const Site *a, *b;
    bool is_reorder; /* two lists, whose shared items stand in another order */
} Difference;

typedef void DifferenceListener(void *context, const Difference *difference);

void tree_diff(Arena *scratch, const Site *a, const Site *b, DifferenceListener *listener,
               void *context);

#endif
