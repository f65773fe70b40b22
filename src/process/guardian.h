/* A second process that waits for ours to end in any way. It then kills the processes that it was
 * told of, and removes a folder. */
#ifndef KUBECANON_GUARDIAN_H
#define KUBECANON_GUARDIAN_H

#include "src/base/error.h"

#include <sys/types.h>

/* All zero is one that has not started. */
typedef struct {
    char *folder;
    pid_t pid;
    int lifeline;
} Guardian;

/* Makes a private folder in TMPDIR, and starts its guardian. */
bool guardian_start(Guardian *guardian, Error *error);
/* `target` is a process or, if negative, a process group. */
void guardian_watch(const Guardian *guardian, pid_t target);
/* Removes the folder, and ends the guardian before it kills anything. */
void guardian_stop(Guardian *guardian);

/* Turns a forked process into a guardian, and never returns. It reads the ids of its targets from
 * `line` until that closes. */
void guardian_serve(int line, const char *folder);

#endif
