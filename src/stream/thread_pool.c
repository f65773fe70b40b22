#include "src/stream/thread_pool.h"

#include "src/process/platform.h"

#include <pthread.h>
#include <stdlib.h>

enum { BATCHES_PER_THREAD = 4, MOST_BATCHES = 48, STACK_SIZE = 8 * 1024 * 1024 };

typedef struct {
    Batch batch;
    bool processed;
} Slot;

struct ThreadPool {
    const Stream *stream;
    Slot *ring;
    size_t ring_size;
    Arena scratch; /* the caller's */
    pthread_t *threads;
    size_t thread_count;

    pthread_mutex_t lock; /* guards what follows, and each slot's `processed` */
    pthread_cond_t has_work, has_result;
    size_t delivered, claimed, submitted; /* counts of batches, in rising order */
    bool closing;
};

static Slot *slot_at(const ThreadPool *pool, size_t number) {
    return &pool->ring[number % pool->ring_size];
}

/* Called with the lock held, which it lets go of meanwhile. */
static void process_next(ThreadPool *pool, Arena *scratch) {
    Slot *slot = slot_at(pool, pool->claimed++);
    pthread_mutex_unlock(&pool->lock);
    batch_process(&slot->batch, pool->stream, scratch);
    pthread_mutex_lock(&pool->lock);
    slot->processed = true;
    pthread_cond_signal(&pool->has_result);
}

static void *work(void *context) {
    ThreadPool *pool = context;
    Arena scratch = {0};
    platform_free_thread();
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->claimed < pool->submitted)
            process_next(pool, &scratch);
        else
            pthread_cond_wait(&pool->has_work, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    arena_free(&scratch);
    return NULL;
}

/* If the system refuses a thread, the work gets done without it. */
static void start_threads(ThreadPool *pool) {
    size_t wanted =
        (pool->stream->jobs < pool->ring_size ? pool->stream->jobs : pool->ring_size) - 1;
    pool->threads = memory_new(wanted, sizeof(pthread_t));
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE); /* trees are walked by recursion */
    platform_spread_threads(&attributes);
    while (pool->thread_count < wanted &&
           pthread_create(&pool->threads[pool->thread_count], &attributes, work, pool) == 0)
        pool->thread_count++;
    pthread_attr_destroy(&attributes);
}

ThreadPool *thread_pool_new(const Stream *stream) {
    ThreadPool *pool = memory_new(1, sizeof *pool);
    size_t batches = stream->jobs > 1 ? stream->jobs * BATCHES_PER_THREAD : 1;
    pool->stream = stream;
    pool->ring_size = batches < MOST_BATCHES ? batches : MOST_BATCHES;
    pool->ring = memory_new(pool->ring_size, sizeof(Slot));
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_work, NULL);
    pthread_cond_init(&pool->has_result, NULL);
    return pool;
}

void thread_pool_free(ThreadPool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    for (size_t i = 0; i < pool->ring_size; i++)
        batch_free(&pool->ring[i].batch);
    pthread_cond_destroy(&pool->has_result);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
    arena_free(&pool->scratch);
    free(pool->threads);
    free(pool->ring);
    free(pool);
}

Batch *thread_pool_batch(ThreadPool *pool) {
    return &slot_at(pool, pool->submitted)->batch;
}

/* Delivers what is ready, and goes on until at most `allowed` batches are out. */
static bool catch_up(ThreadPool *pool, size_t allowed, Error *error) {
    bool ok = true;
    pthread_mutex_lock(&pool->lock);
    while (ok && pool->delivered < pool->submitted) {
        Slot *oldest = slot_at(pool, pool->delivered);
        if (oldest->processed) {
            oldest->processed = false;
            pthread_mutex_unlock(&pool->lock);
            ok = batch_deliver(&oldest->batch, pool->stream, &pool->scratch, error);
            batch_reset(&oldest->batch);
            pthread_mutex_lock(&pool->lock);
            pool->delivered++;
        } else if (pool->submitted - pool->delivered <= allowed) {
            break;
        } else if (pool->claimed < pool->submitted) {
            process_next(pool, &pool->scratch);
        } else {
            pthread_cond_wait(&pool->has_result, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return ok;
}

bool thread_pool_submit(ThreadPool *pool, Error *error) {
    if (!pool->threads && pool->stream->jobs > 1)
        start_threads(pool);
    pthread_mutex_lock(&pool->lock);
    pool->submitted++;
    pthread_cond_signal(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    return catch_up(pool, pool->ring_size - 1, error);
}

bool thread_pool_drain(ThreadPool *pool, Error *error) {
    Batch *current = thread_pool_batch(pool);
    batch_process(current, pool->stream, &pool->scratch);
    return catch_up(pool, 0, error) && batch_deliver(current, pool->stream, &pool->scratch, error);
}
