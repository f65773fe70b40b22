/* Runs another program, from an argv and never through a shell. */
#ifndef KUBECANON_CHILD_H
#define KUBECANON_CHILD_H

#include "src/base/buffer.h"
#include "src/base/error.h"

#include <sys/types.h>

/* Limits for a program that works on what a stranger wrote. All zero sets none. */
typedef struct {
    unsigned cpu_seconds;
    size_t file_size; /* of each file that it writes, its output included */
} ChildLimits;

/* How to run a program. Every member is borrowed, and only `argv` is required. */
typedef struct {
    const char *const *argv;        /* ends in NULL; a bare argv[0] is looked up in PATH */
    const char *const *environment; /* "NAME=value" on top of ours, or "NAME" to unset; then NULL */
    const char *directory;          /* where it runs */
    const Text *input;              /* its standard input; without it, it reads ours */
    Buffer *out, *err;              /* each gets a stream appended; without it, that is ours */
    ChildLimits limits; /* with them, an interrupt also kills what the program has started */
    /* Without `err`, this may edit what the program writes to standard error, on its way to ours.
     */
    void (*censor)(Buffer *said);
} Child;

/* Waits for the program and gives its exit status. It is a failure only that the program could not
 * be started, was killed, or had its output cut short. Any thread may call it. The program does not
 * outlive the process. */
bool child_status(const Child *child, int *status, Error *error);

/* As child_status, but any status other than 0 is a failure too. */
bool child_run(const Child *child, Error *error);

/* Says that the program exited with `status`, and quotes the end of `err`. Returns false. */
bool child_fail(const Child *child, int status, Error *error);

/* Looks a bare name up in PATH, and makes `path` the file that it stands for. */
bool child_locate(const char *program, Buffer *path);
/* `argv`, unless its program is not in PATH and that of `alternative`, which may be NULL, is. */
const char *const *child_choose(const char *const *argv, const char *const *alternative);

/* A program that answers requests until its input ends. All zero is one that has not started. */
typedef struct {
    pid_t pid;
    const char *name;
    int socket, err;
    Buffer unread;
} Coprocess;

/* Starts a coprocess, which borrows argv[0]. The child's `input`, `out`, `err` and `limits` play no
 * part. */
bool coprocess_start(Coprocess *process, const Child *child, Error *error);
bool coprocess_write(Coprocess *process, Text text, Error *error);
/* Both ways to read append to `out`. A line comes without its newline. */
bool coprocess_read(Coprocess *process, size_t size, Buffer *out, Error *error);
bool coprocess_read_line(Coprocess *process, Buffer *out, Error *error);
void coprocess_stop(Coprocess *process);

/* A program that runs until it is stopped, an interrupt comes, or the thread that started it ends.
 * All zero is one that has not started. */
typedef struct {
    pid_t pid;
    const char *name;
    int log;
} Daemon;

/* Starts a daemon, which borrows argv[0]. Only the child's `argv`, `environment` and `directory`
 * play a part. */
bool daemon_start(Daemon *daemon, const Child *child, Error *error);
/* Fails, and quotes the end of its output, if the daemon has ended. */
bool daemon_check(const Daemon *daemon, Error *error);
/* Kills the daemon and all that it has started. */
void daemon_stop(Daemon *daemon);

#endif
