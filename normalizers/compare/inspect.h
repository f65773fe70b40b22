/* Finds the differences within one pair, and reports an object that has no partner. */
#ifndef KUBECANON_INSPECT_H
#define KUBECANON_INSPECT_H

#include "normalizers/canon/context.h"
#include "normalizers/compare/record.h"

/* It borrows all but `scratch`, which its owner frees. */
typedef struct {
    const Comparison *comparison;
    Policy policy;
    Report *report;
    Error *error;
    Arena scratch;
} Inspector;

/* A pair, or with one of the two NULL an object that has no partner. */
typedef struct {
    const ObjectRecord *desired, *live;
    size_t number; /* in the order of the queue */
    Rules *rules;  /* the engine's, with any of the application's own */
} Inspection;

/* Whether the hashes tell all that there is to say of a pair: it is in sync. */
bool inspect_is_needless(const Comparison *comparison, const Policy *policy,
                         const ObjectRecord *desired, const ObjectRecord *live);

/* Each adds what it finds to the report. */
bool inspect(Inspector *inspector, const Inspection *inspection);
bool inspect_alone(Inspector *inspector, const ObjectRecord *record, bool is_desired);

#endif
