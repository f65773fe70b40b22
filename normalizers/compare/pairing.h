/* Decides which object of one side goes with which of the other. */
#ifndef KUBECANON_PAIRING_H
#define KUBECANON_PAIRING_H

#include "normalizers/compare/queue.h"
#include "normalizers/compare/side.h"

/* It borrows everything. Between two revisions, `desired` is the old one. */
typedef struct {
    Side *desired, *live;
    InspectionQueue *queue;
    Report *report;
    Error *error;
} Pairing;

/* Queues each pair that is not yet marked as paired, and then each object with no partner. */
bool pairing_run(const Pairing *pairing);

/* Queues two objects as a pair, with the copies that other applications render of either. */
bool pairing_join(const Pairing *pairing, ObjectRecord *desired, ObjectRecord *live);
/* Queues an object with no partner, and each copy of it that differs. */
bool pairing_leave_alone(const Pairing *pairing, const Side *side, const ObjectRecord *first);
/* Notes each object of this side that several applications render. */
void pairing_note_copies(const Pairing *pairing, const Side *side);

#endif
