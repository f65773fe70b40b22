/* Gathers the pairs that need a close look, and inspects them on several threads at a time. The
 * findings, and which error comes first, are the same for any number of threads. */
#ifndef KUBECANON_DRIFT_QUEUE_H
#define KUBECANON_DRIFT_QUEUE_H

#include "normalizers/compare/record.h"

typedef struct InspectionQueue InspectionQueue;

/* It borrows all three. The caller frees it. */
InspectionQueue *queue_new(const Comparison *comparison, const Policy *policy, Report *report);
void queue_free(InspectionQueue *queue);

/* Adds a pair, or an object with no partner if one of the two is NULL. `desired` must outlast the
 * queue. So must `live`, unless `is_borrowed` asks for a copy. */
bool queue_add(InspectionQueue *queue, const ObjectRecord *desired, const ObjectRecord *live,
               bool is_borrowed, Error *error);

/* Inspects what is left, and moves all findings to the report. */
bool queue_finish(InspectionQueue *queue, Error *error);

#endif
