/* src/process/child.c waits for as long as a program takes. A round has a deadline, and ends with
 * all that it has started. */
#include "plugin/monitor/round.h"

#include "plugin/monitor/signals.h"
#include "src/base/words.h"
#include "src/process/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_SECONDS = 5, READ_SIZE = 64 * 1024 };

extern char **environ; /* NOLINT(readability-redundant-declaration): macOS has none */

static Words environment_with(Arena *arena, const char *temporary) {
    Words entries = {0};
    for (char **entry = environ; *entry; entry++)
        if (!text_starts(text_of(*entry), "TMPDIR="))
            VECTOR_PUSH(entries) = *entry;
    VECTOR_PUSH(entries) = arena_format(arena, "TMPDIR=%s", temporary).data;
    VECTOR_PUSH(entries) = NULL;
    return entries;
}

/* The program leads a process group of its own. */
static bool start(const Round *round, const char *folder, FILE *out, FILE *err, pid_t *pid,
                  Error *error) {
    Arena arena = {0};
    Words environment = environment_with(&arena, folder);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(err), STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    errno = posix_spawnp(pid, round->program, &actions, &attributes, (char *const *)round->argv,
                         (char *const *)environment.items);
    bool ok = errno == 0 || fail_errno(error, round->program, "run");
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    free((void *)environment.items);
    arena_free(&arena);
    return ok;
}

/* The process is left unreaped, so that its id still names its group. */
static bool has_ended(pid_t pid) {
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid;
}

static bool wait_for(Round *round, pid_t pid, Error *error) {
    double deadline = signals_now() + round->timeout;
    while (!has_ended(pid) && !signals_ask_to_stop() && signals_wait(deadline))
        continue;
    bool is_cut_short = !has_ended(pid);
    if (is_cut_short)
        kill(-pid, SIGTERM); /* kubecanon then ends the tools that have groups of their own */
    deadline = signals_now() + GRACE_SECONDS;
    while (!has_ended(pid) && signals_wait(deadline))
        continue;
    kill(-pid, SIGKILL);
    int ending = 0;
    waitpid(pid, &ending, 0);
    while (waitpid(-1, NULL, WNOHANG) > 0) /* the first process of a container inherits orphans */
        continue;
    round->status = WEXITSTATUS(ending);
    if (is_cut_short)
        return fail(error, "it took longer than the --timeout of %gs", round->timeout);
    return WIFEXITED(ending) || fail(error, "it was killed by signal %d", WTERMSIG(ending));
}

static FILE *open_stream(const char *folder, const char *name, Error *error) {
    Buffer path = {0};
    buffer_format(&path, "%s/%s", folder, name);
    FILE *file = fopen(buffer_string(&path), "w+e");
    if (!file)
        fail_errno(error, buffer_string(&path), "write");
    buffer_free(&path);
    return file;
}

static void close_stream(FILE *file, Buffer *into) {
    if (!file)
        return;
    for (bool has_more = fseek(file, 0, SEEK_SET) == 0; has_more;) {
        size_t got = fread(buffer_reserve(into, READ_SIZE), 1, READ_SIZE, file);
        into->size += got;
        has_more = got == READ_SIZE;
    }
    fclose(file);
}

/* The folder is the program's TMPDIR, so a killed one leaves no files. */
bool round_run(Round *round, Error *error) {
    char *folder = folder_make_temporary(error);
    FILE *out = folder ? open_stream(folder, "out", error) : NULL;
    FILE *err = out ? open_stream(folder, "err", error) : NULL;
    pid_t pid = 0;
    bool ok = err && start(round, folder, out, err, &pid, error) && wait_for(round, pid, error);
    close_stream(out, &round->out);
    close_stream(err, &round->err);
    if (folder)
        folder_remove(folder);
    free(folder);
    return ok;
}
