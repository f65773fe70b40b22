/* Finds the differences within one pair, and reports an object that has no partner. */
#ifndef KUBECANON_INSPECT_H
#define KUBECANON_INSPECT_H

#include "normalizers/canon/context.h"
#include "normalizers/compare/record.h"

/* An inspector borrows all but `scratch`, which its owner frees. */
typedef struct {
    const Comparison *comparison;
    Policy policy;
    Report *report;
    Error *error;
    Arena scratch;
} Inspector;

/* A pair, or with one of the two NULL an object that has no partner. */
typedef struct {
    const ObjectRecord *baseline, *candidate;
    size_t number; /* in the order of the queue */
    Rules *rules;  /* the engine's, with any of the application's own */
} Inspection;

/* Whether the hashes tell all that there is to say of a pair: it is in sync. */
bool inspect_is_needless(const Comparison *comparison, const Policy *policy,
                         const ObjectRecord *baseline, const ObjectRecord *candidate);

/* `inspect` and `inspect_alone` add what they find to the inspector's report. */
bool inspect(Inspector *inspector, const Inspection *inspection);
bool inspect_alone(Inspector *inspector, const ObjectRecord *record, bool is_baseline);

/* Two objects that are known to pair. Neither is changed. */
typedef struct {
    const Value *desired, *live;
    const Value *secrets; /* a list of what rendering took from Secrets, or NULL */
    bool show_secrets;
} ObjectPair;

/* Compares one pair as engine_compare would. The caller frees `report`, even after a failure. */
bool inspect_objects(const Policy *policy, ObjectPair pair, Report *report, Error *error);

#endif
