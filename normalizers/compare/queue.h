/* Gathers the pairs that need a close look, and inspects them on several threads at a time. The
 * findings, and which error comes first, are the same for any number of threads. */
#ifndef KUBECANON_QUEUE_H
#define KUBECANON_QUEUE_H

#include "normalizers/compare/sides.h"

typedef struct InspectionQueue InspectionQueue;

/* The queue borrows all three arguments. The caller frees it. */
InspectionQueue *queue_new(const Comparison *comparison, const Policy *policy, Report *report);
void queue_free(InspectionQueue *queue);

/* Adds a pair, or an object with no partner if one of the two is NULL. `baseline` must outlast the
 * queue. So must `candidate`, unless `is_borrowed` asks for a copy. */
bool queue_add(InspectionQueue *queue, const ObjectRecord *baseline, const ObjectRecord *candidate,
               bool is_borrowed, Error *error);

/* Adds each pair that pairing has found, and then each object with no partner, unless the other
 * side left out the source of that partner. It notes objects that several applications render. */
bool queue_add_sides(InspectionQueue *queue, Sides *sides, Report *report, Error *error);

/* Inspects what is left, and moves all findings to the report. */
bool queue_finish(InspectionQueue *queue, Error *error);

#endif
