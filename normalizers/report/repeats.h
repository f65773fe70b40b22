/* Finds the changes that many objects share, so that a report can show each once. */
#ifndef KUBECANON_REPEATS_H
#define KUBECANON_REPEATS_H

#include "normalizers/report/report.h"

typedef struct Occurrence Occurrence;
struct Occurrence {
    const Drift *drift;
    const Change *change; /* NULL if the whole object is added or removed */
    Occurrence *next;
};

typedef struct Repeat Repeat;
struct Repeat {
    Occurrence *first, *last;
    size_t count;
    Repeat *also; /* another change in just the same objects */
    Repeat *next;
};

typedef struct {
    const Repeat *first;
    bool **is_repeated; /* by the index of the drift, then of its change; 0 for a whole object */
} Repeats;

/* The result lives in `arena`. */
Repeats repeats_find(Arena *arena, const Report *report);

#endif
