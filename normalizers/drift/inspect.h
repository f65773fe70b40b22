/* The close look at one pair, or at an object with no partner. */
#ifndef KUBECANON_INSPECT_H
#define KUBECANON_INSPECT_H

#include "normalizers/drift/compare.h"
#include "normalizers/drift/held.h"

/* It borrows all but `scratch`, which its owner frees. */
typedef struct {
    const Comparison *comparison;
    Policy policy;
    Report *report;
    Error *error;
    Arena scratch;
} Inspector;

/* Each adds what it finds to the report. */
bool inspect_pair(Inspector *inspector, const Held *desired, const Held *live);
bool inspect_alone(Inspector *inspector, const Held *held, bool is_desired);

#endif
