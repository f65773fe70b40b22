/* The ways in which Argo CD lays one tree over another. Each changes the map `base` in place. */
#ifndef KUBECANON_SOURCES_ARGOCD_MERGE_H
#define KUBECANON_SOURCES_ARGOCD_MERGE_H

#include "src/value/value.h"

typedef enum {
    MERGE_PATCH,     /* a JSON merge patch: null removes */
    MERGE_STRATEGIC, /* a merge patch with `$patch`, for a type with no list keys */
    MERGE_SET_ONLY,  /* a generator's template: null, false, 0, "" and [] change nothing */
    /* Null is a value like any other, and what `base` lacks is shared and not copied. So, as in
     * Argo CD, a merge generator that changes a nested map changes it in every row of a matrix. */
    MERGE_PARAMETERS,
} MergeStyle;

void merge_maps(Arena *arena, Value *base, const Value *over, MergeStyle style);

#endif
