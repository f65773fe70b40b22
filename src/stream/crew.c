#include "src/stream/crew.h"

#include <pthread.h>
#include <stdlib.h>

enum { BATCHES_PER_THREAD = 4, MOST_BATCHES = 48, STACK_SIZE = 8 * 1024 * 1024 };

typedef struct {
    Batch batch;
    bool processed;
} Slot;

struct Crew {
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

static Slot *slot_at(const Crew *crew, size_t number) {
    return &crew->ring[number % crew->ring_size];
}

/* Called with the lock held, which it lets go of meanwhile. */
static void process_next(Crew *crew, Arena *scratch) {
    Slot *slot = slot_at(crew, crew->claimed++);
    pthread_mutex_unlock(&crew->lock);
    batch_process(&slot->batch, crew->stream, scratch);
    pthread_mutex_lock(&crew->lock);
    slot->processed = true;
    pthread_cond_signal(&crew->has_result);
}

static void *work(void *context) {
    Crew *crew = context;
    Arena scratch = {0};
    pthread_mutex_lock(&crew->lock);
    while (!crew->closing) {
        if (crew->claimed < crew->submitted)
            process_next(crew, &scratch);
        else
            pthread_cond_wait(&crew->has_work, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    arena_free(&scratch);
    return NULL;
}

/* If the system refuses a thread, the work gets done without it. */
static void start_threads(Crew *crew) {
    size_t wanted =
        (crew->stream->jobs < crew->ring_size ? crew->stream->jobs : crew->ring_size) - 1;
    crew->threads = memory_new(wanted, sizeof(pthread_t));
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE); /* trees are walked by recursion */
    while (crew->thread_count < wanted &&
           pthread_create(&crew->threads[crew->thread_count], &attributes, work, crew) == 0)
        crew->thread_count++;
    pthread_attr_destroy(&attributes);
}

Crew *crew_new(const Stream *stream) {
    Crew *crew = memory_new(1, sizeof *crew);
    size_t batches = stream->jobs > 1 ? stream->jobs * BATCHES_PER_THREAD : 1;
    crew->stream = stream;
    crew->ring_size = batches < MOST_BATCHES ? batches : MOST_BATCHES;
    crew->ring = memory_new(crew->ring_size, sizeof(Slot));
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->has_work, NULL);
    pthread_cond_init(&crew->has_result, NULL);
    return crew;
}

void crew_free(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->closing = true;
    pthread_cond_broadcast(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    for (size_t i = 0; i < crew->thread_count; i++)
        pthread_join(crew->threads[i], NULL);
    for (size_t i = 0; i < crew->ring_size; i++)
        batch_free(&crew->ring[i].batch);
    pthread_cond_destroy(&crew->has_result);
    pthread_cond_destroy(&crew->has_work);
    pthread_mutex_destroy(&crew->lock);
    arena_free(&crew->scratch);
    free(crew->threads);
    free(crew->ring);
    free(crew);
}

Batch *crew_batch(Crew *crew) {
    return &slot_at(crew, crew->submitted)->batch;
}

/* Delivers what is ready, and goes on until at most `allowed` batches are out. */
static bool catch_up(Crew *crew, size_t allowed, Error *error) {
    bool ok = true;
    pthread_mutex_lock(&crew->lock);
    while (ok && crew->delivered < crew->submitted) {
        Slot *oldest = slot_at(crew, crew->delivered);
        if (oldest->processed) {
            oldest->processed = false;
            pthread_mutex_unlock(&crew->lock);
            ok = batch_deliver(&oldest->batch, crew->stream, &crew->scratch, error);
            batch_reset(&oldest->batch);
            pthread_mutex_lock(&crew->lock);
            crew->delivered++;
        } else if (crew->submitted - crew->delivered <= allowed) {
            break;
        } else if (crew->claimed < crew->submitted) {
            process_next(crew, &crew->scratch);
        } else {
            pthread_cond_wait(&crew->has_result, &crew->lock);
        }
    }
    pthread_mutex_unlock(&crew->lock);
    return ok;
}

bool crew_submit(Crew *crew, Error *error) {
    if (!crew->threads && crew->stream->jobs > 1)
        start_threads(crew);
    pthread_mutex_lock(&crew->lock);
    crew->submitted++;
    pthread_cond_signal(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    return catch_up(crew, crew->ring_size - 1, error);
}

bool crew_drain(Crew *crew, Error *error) {
    Batch *current = crew_batch(crew);
    batch_process(current, crew->stream, &crew->scratch);
    return catch_up(crew, 0, error) && batch_deliver(current, crew->stream, &crew->scratch, error);
}
