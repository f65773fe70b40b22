/* Threads that process batches, and the bounded ring that keeps those in order.
 *
 * The caller counts as one of the threads. It fills batches and delivers them, and processes some
 * itself whenever it would otherwise wait. The others start only once a batch has filled up, so a
 * small input costs no thread. */
#ifndef KUBECANON_CREW_H
#define KUBECANON_CREW_H

#include "src/stream/batch.h"

typedef struct Crew Crew;

/* Borrows `stream`. The caller frees the crew. */
Crew *crew_new(const Stream *stream);
void crew_free(Crew *crew);

/* The batch to fill. */
Batch *crew_batch(Crew *crew);
/* Sends that batch off and starts an empty one. */
bool crew_submit(Crew *crew, Error *error);
/* Delivers everything so far. The batch stays the same one, and so does what its arena holds. */
bool crew_drain(Crew *crew, Error *error);

#endif
