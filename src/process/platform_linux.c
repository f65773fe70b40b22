/* On Linux, private files lie in memory, and /proc gives a path to what we hold open. */
#include "src/process/platform.h"

#ifndef KUBECANON_PORTABLE

#include "src/process/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

/* Appends the folder of this process in /proc, which may number it otherwise than getpid does. */
static bool own_folder(Buffer *path) {
    char process[32] = "";
    bool ok = readlink("/proc/self", process, sizeof process - 1) > 0;
    buffer_format(path, "/proc/%s", process);
    return ok;
}

int platform_nameless_file(void) {
    return memfd_create("kubecanon", MFD_CLOEXEC);
}

int platform_linked_file(const char *path) {
    Buffer target = {0};
    int file = own_folder(&target) ? platform_nameless_file() : -1;
    buffer_format(&target, "/fd/%d", file);
    if (file >= 0 && symlink(buffer_string(&target), path) != 0) {
        close(file);
        file = -1;
    }
    buffer_free(&target);
    return file;
}

bool platform_pipe(int ends[2]) {
    return pipe2(ends, O_CLOEXEC) == 0;
}

int platform_socket(void) {
    return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
}

bool platform_socket_pair(int ends[2]) {
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}

pid_t platform_fork(bool is_tied) {
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0 && is_tied && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
        kill(getpid(), SIGKILL);
    return pid;
}

bool platform_own_program(Buffer *path) {
    bool ok = own_folder(path);
    buffer_put(path, "/exe");
    return ok;
}

/* The path of a socket must be short. A folder's descriptor gives it a name that is. */
bool private_socket_reserve(PrivateSocket *own, Error *error) {
    char *folder = folder_make_temporary(error);
    if (!folder)
        return false;
    *own = (PrivateSocket){{AF_UNIX, ""}, folder, open(folder, O_PATH | O_CLOEXEC), -1};
    char *path = own->address.sun_path;
    size_t room = sizeof own->address.sun_path;
    if ((size_t)snprintf(path, room, "%s/socket", folder) >= room)
        snprintf(path, room, "/proc/%d/fd/%d/socket", (int)getpid(), own->folder_file);
    return true;
}

static void remove_folder(PrivateSocket *own) {
    close(own->folder_file);
    folder_remove(own->folder);
    free(own->folder);
    own->folder = NULL;
}

/* Once we hold the socket open, it needs no name. */
bool private_socket_hold(PrivateSocket *own) {
    if (!own->folder)
        return true;
    own->socket_file = open(own->address.sun_path, O_PATH | O_CLOEXEC);
    if (own->socket_file < 0)
        return false;
    snprintf(own->address.sun_path, sizeof own->address.sun_path, "/proc/self/fd/%d",
             own->socket_file);
    remove_folder(own);
    return true;
}

void private_socket_release(PrivateSocket *own) {
    if (own->folder)
        remove_folder(own);
    else
        close(own->socket_file);
}

/* The main thread's CPUs are the process's. */
static bool get_cpus(cpu_set_t *cpus) {
    return sched_getaffinity(getpid(), sizeof *cpus, cpus) == 0;
}

size_t platform_cpu_count(void) {
    cpu_set_t cpus;
    return get_cpus(&cpus) ? (size_t)CPU_COUNT(&cpus) : 1;
}

/* Linux may leave a new thread on its creator's CPU for milliseconds, which is much of a small
 * run. */
void platform_spread_threads(pthread_attr_t *attributes) {
    cpu_set_t others;
    int own = sched_getcpu();
    if (!get_cpus(&others) || own < 0 || CPU_COUNT(&others) < 2)
        return;
    CPU_CLR(own, &others);
    pthread_attr_setaffinity_np(attributes, sizeof others, &others);
}

void platform_free_thread(void) {
    cpu_set_t cpus;
    if (get_cpus(&cpus))
        sched_setaffinity(0, sizeof cpus, &cpus);
}

#endif
