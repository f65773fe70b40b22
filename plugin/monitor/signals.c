#include "plugin/monitor/signals.h"

#include "src/base/memory.h"

#include <signal.h>
#include <sys/select.h>
#include <time.h>

#define NANOSECONDS 1e9

static volatile sig_atomic_t is_stopping;

static void note_signal(int number) {
    if (number != SIGCHLD)
        is_stopping = 1;
}

void signals_set_up(void) {
    static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGTERM};
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction earlier;
        sigaction(numbers[i], NULL, &earlier);
        if (numbers[i] == SIGHUP && earlier.sa_handler == SIG_IGN) /* under nohup */
            continue;
        sigaddset(&held, numbers[i]);
        sigaction(numbers[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
    }
    pthread_sigmask(SIG_BLOCK, &held, NULL);
}

bool signals_ask_to_stop(void) {
    return is_stopping;
}

double signals_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

bool signals_wait(double deadline) {
    double left = deadline - signals_now();
    struct timespec pause = {0};
    if (left > 0) {
        pause.tv_sec = (time_t)left;
        pause.tv_nsec = (long)((left - (double)pause.tv_sec) * NANOSECONDS);
    }
    sigset_t none;
    sigemptyset(&none);
    pselect(0, NULL, NULL, NULL, &pause, &none);
    return signals_now() < deadline;
}
