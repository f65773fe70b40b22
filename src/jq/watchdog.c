#include "src/jq/watchdog.h"

#include "src/base/error.h"
#include "src/base/host.h"
#include "src/base/memory.h"
#include "src/process/platform.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

enum { TICK_NANOSECONDS = 10 * 1000 * 1000, SECOND = 1000 * 1000 * 1000 };
enum { MAX_MILLISECONDS = 1000, MAX_KIBIBYTES = 256 * 1024 };
/* How many times its limit a job may use before it counts as ignoring the request to stop. */
enum { PATIENCE = 3 };

/* Time is the thread's own, so that a busy machine fails no job. Memory is the process's peak. */
typedef struct {
    long milliseconds, kibibytes;
} Usage;

struct Watchdog {
    pthread_t thread;
    pthread_mutex_t lock; /* guards everything below */
    pthread_cond_t closing;
    bool closed;

    WatchedJob job; /* `stop` is NULL between jobs */
    pthread_t worker;
    bool measured; /* most jobs end before the next tick, and so cost no system call */
    Usage start;
    const char *breach;
};

static const char *find_breach(Usage start, Usage now, long factor) {
    if (now.milliseconds - start.milliseconds > factor * MAX_MILLISECONDS)
        return "ran for more than a second";
    if (now.kibibytes - start.kibibytes > factor * MAX_KIBIBYTES)
        return "took more than 256 MiB of memory";
    return NULL;
}

static void inspect(Watchdog *watchdog) {
    Usage now = {platform_thread_milliseconds(watchdog->worker), platform_peak_kibibytes()};
    if (!watchdog->measured)
        watchdog->start = now;
    watchdog->measured = true;

    if (!watchdog->breach) {
        watchdog->breach = find_breach(watchdog->start, now, 1);
        if (watchdog->breach)
            watchdog->job.stop(watchdog->job.context);
    } else if (find_breach(watchdog->start, now, PATIENCE)) {
        Error error;
        fail(&error, "%s %s", watchdog->job.name, watchdog->breach);
        host_stop(error.message);
    }
}

static struct timespec next_tick(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_REALTIME, &time);
    long nanoseconds = time.tv_nsec + TICK_NANOSECONDS;
    return (struct timespec){time.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
}

static void *watch(void *context) {
    Watchdog *watchdog = context;
    pthread_mutex_lock(&watchdog->lock);
    while (!watchdog->closed) {
        if (watchdog->job.stop)
            inspect(watchdog);
        struct timespec deadline = next_tick();
        pthread_cond_timedwait(&watchdog->closing, &watchdog->lock, &deadline);
    }
    pthread_mutex_unlock(&watchdog->lock);
    return NULL;
}

Watchdog *watchdog_new(void) {
    Watchdog *watchdog = memory_new(1, sizeof *watchdog);
    pthread_mutex_init(&watchdog->lock, NULL);
    pthread_cond_init(&watchdog->closing, NULL);
    if (pthread_create(&watchdog->thread, NULL, watch, watchdog) != 0)
        memory_exhausted();
    return watchdog;
}

void watchdog_free(Watchdog *watchdog) {
    if (!watchdog)
        return;
    pthread_mutex_lock(&watchdog->lock);
    watchdog->closed = true;
    pthread_cond_signal(&watchdog->closing);
    pthread_mutex_unlock(&watchdog->lock);
    pthread_join(watchdog->thread, NULL);
    pthread_cond_destroy(&watchdog->closing);
    pthread_mutex_destroy(&watchdog->lock);
    free(watchdog);
}

void watchdog_begin(Watchdog *watchdog, WatchedJob job) {
    pthread_mutex_lock(&watchdog->lock);
    watchdog->job = job;
    watchdog->measured = false;
    watchdog->breach = NULL;
    watchdog->worker = pthread_self();
    pthread_mutex_unlock(&watchdog->lock);
}

const char *watchdog_end(Watchdog *watchdog) {
    pthread_mutex_lock(&watchdog->lock);
    watchdog->job.stop = NULL;
    const char *breach = watchdog->breach;
    pthread_mutex_unlock(&watchdog->lock);
    return breach;
}
