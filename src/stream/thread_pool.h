/* Threads that process batches, and the bounded ring that keeps those in order.
 *
 * The caller counts as one of the threads. It fills batches and delivers them, and processes some
 * itself whenever it would otherwise wait. The others start only once a batch has filled up, so a
 * small input costs no thread. */
#ifndef KUBECANON_THREAD_POOL_H
#define KUBECANON_THREAD_POOL_H

#include "src/stream/batch.h"

typedef struct ThreadPool ThreadPool;

/* The pool borrows `stream`. The caller frees the pool with thread_pool_free. */
ThreadPool *thread_pool_new(const Stream *stream);
void thread_pool_free(ThreadPool *pool);

/* The batch to fill. */
Batch *thread_pool_batch(ThreadPool *pool);
/* Sends off the batch that was being filled, and starts an empty one. */
bool thread_pool_submit(ThreadPool *pool, Error *error);
/* Delivers everything so far. The batch stays the same one, and so does what its arena holds. */
bool thread_pool_drain(ThreadPool *pool, Error *error);

#endif
