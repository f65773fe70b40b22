#include "src/process/guardian.h"

#include "src/process/folder.h"
#include "src/process/platform.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { MOST_CHILDREN = 4096, MOST_INHERITED = 1024, TICK_MILLISECONDS = 100 };

/* Gives the number of children that still run. An id that has ended may soon be a stranger's. */
static size_t forget_ended(pid_t *children, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kill(children[i], 0) == 0)
            children[kept++] = children[i];
    return kept;
}

/* It must not allocate, since another thread may have held the allocator's
 * lock at the fork. */
void guardian_serve(int line, const char *folder) {
    setsid();
    for (int file = 0; file < MOST_INHERITED; file++)
        if (file != line)
            close(file);
    static pid_t children[MOST_CHILDREN + 1];
    size_t count = 0;
    for (ssize_t got = -1; got != 0; count = forget_ended(children, count)) {
        bool is_ready = poll(&(struct pollfd){line, POLLIN, 0}, 1, TICK_MILLISECONDS) > 0;
        got = is_ready ? read(line, &children[count], sizeof *children) : -1;
        count += got > 0 && count < MOST_CHILDREN;
    }
    while (count)
        kill(children[--count], SIGKILL);
    execve("/bin/rm", (char *[]){"rm", "-rf", (char *)folder, NULL}, (char *[]){NULL});
    kill(getpid(), SIGKILL);
}

bool guardian_start(Guardian *guardian, Error *error) {
    int ends[2] = {-1, -1};
    char *folder = folder_make_temporary(error);
    if (!folder)
        return false;
    pid_t pid = platform_socket_pair(ends) ? platform_fork(false) : -1;
    if (pid == 0) {
        close(ends[1]);
        guardian_serve(ends[0], folder);
    }
    bool ok = pid > 0 || fail_errno(error, folder, "guard");
    close(ends[0]);
    *guardian = (Guardian){folder, pid, ends[1]};
    if (!ok)
        guardian_stop(guardian);
    return ok;
}

void guardian_watch(const Guardian *guardian, pid_t target) {
    send(guardian->lifeline, &target, sizeof target, MSG_NOSIGNAL);
}

void guardian_stop(Guardian *guardian) {
    if (!guardian->folder)
        return;
    folder_remove(guardian->folder);
    if (guardian->pid > 0 && kill(guardian->pid, SIGKILL) == 0)
        waitpid(guardian->pid, NULL, 0);
    close(guardian->lifeline);
    free(guardian->folder);
    *guardian = (Guardian){0};
}
