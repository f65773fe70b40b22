/* A thread that stops a job which takes too much time or memory. It watches one job at a time. */
#ifndef KUBECANON_WATCHDOG_H
#define KUBECANON_WATCHDOG_H

typedef struct Watchdog Watchdog;

typedef struct {
    const char *name;
    /* Called at most once, on the watchdog's thread. A job that ignores it can't be stopped in any
     * other way, so the host then ends the process with a message that names the job. */
    void (*stop)(void *context);
    void *context;
} WatchedJob;

/* The caller frees the watchdog with watchdog_free. */
Watchdog *watchdog_new(void);
void watchdog_free(Watchdog *watchdog);

/* Starts to watch a job, which runs on the calling thread. */
void watchdog_begin(Watchdog *watchdog, WatchedJob job);
/* Ends the watch. Returns the limit that the job broke, as in "ran for more than a second", or
 * NULL. */
const char *watchdog_end(Watchdog *watchdog);

#endif
