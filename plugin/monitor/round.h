/* One run of a check, as a process of its own, which leaves nothing behind. */
#ifndef KUBECANON_MONITOR_ROUND_H
#define KUBECANON_MONITOR_ROUND_H

#include "src/base/buffer.h"
#include "src/base/error.h"

/* The caller fills in the first three members, which are borrowed, and frees the buffers. */
typedef struct {
    const char *program;     /* a bare name is looked up in PATH */
    const char *const *argv; /* ends in NULL */
    double timeout;          /* in seconds */
    Buffer out, err;
    int status;
} Round;

/* Fails if the program did not start, ran out of time, or was killed, as it is when the monitor is
 * asked to stop. */
bool round_run(Round *round, Error *error);

#endif
