/* Without /proc, private files and sockets need names, and nothing ends a child with its parent.
 * So the names lie in one private folder, and one guardian looks after that and the tied children.
 */
#include "src/process/platform.h"

#ifdef KUBECANON_PORTABLE

#include "src/process/guardian.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

enum { NAME_SIZE = 48 };

/* A descriptor is marked close-on-exec only after it is made, so no fork may come between. */
static pthread_mutex_t forking = PTHREAD_MUTEX_INITIALIZER;

/* TMPDIR may hold spaces, or be too long for the path of a socket. */
static char folder[] = "/tmp/kubecanon-XXXXXX";
static int lifeline = -1; /* carries the ids of tied children to the guardian */
static int failure;       /* why there is no guardian */

static int keep_from_programs(int file) {
    if (file >= 0)
        fcntl(file, F_SETFD, FD_CLOEXEC);
    return file;
}

static void start_guardian(void) {
    int ends[2] = {-1, -1};
    pthread_mutex_lock(&forking);
    bool ok = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && mkdtemp(folder);
    pid_t pid = ok ? fork() : -1;
    if (pid == 0) {
        close(ends[1]);
        guardian_serve(ends[0], folder);
    }
    failure = pid < 0 ? errno : 0;
    close(ends[0]);
    lifeline = keep_from_programs(ends[1]);
    pthread_mutex_unlock(&forking);
}

static bool is_guarded(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_guardian);
    errno = failure;
    return !failure;
}

/* Makes `name` a new path in the private folder. */
static bool new_name(char name[NAME_SIZE]) {
    static atomic_uint count;
    return is_guarded() && snprintf(name, NAME_SIZE, "%s/%u", folder, count++) > 0;
}

static int new_file(char name[NAME_SIZE]) {
    return new_name(name) ? open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
}

int platform_nameless_file(void) {
    char name[NAME_SIZE];
    int file = new_file(name);
    if (file >= 0)
        unlink(name);
    return file;
}

int platform_linked_file(const char *path) {
    char name[NAME_SIZE];
    int file = new_file(name);
    if (file < 0 || symlink(name, path) == 0)
        return file;
    close(file);
    return -1;
}

static bool make_ends(int ends[2], bool are_sockets) {
    if (!is_guarded()) /* a guardian that started later would inherit them */
        return false;
    pthread_mutex_lock(&forking);
    bool ok = (are_sockets ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) == 0;
    for (size_t i = 0; ok && i < 2; i++)
        keep_from_programs(ends[i]);
    pthread_mutex_unlock(&forking);
    return ok;
}

bool platform_pipe(int ends[2]) {
    return make_ends(ends, false);
}

bool platform_socket_pair(int ends[2]) {
    return make_ends(ends, true);
}

int platform_socket(void) {
    pthread_mutex_lock(&forking);
    int file = keep_from_programs(socket(AF_UNIX, SOCK_STREAM, 0));
    pthread_mutex_unlock(&forking);
    return file;
}

/* The child names itself, since we could be killed before we did. */
pid_t platform_fork(bool is_tied) {
    if (!is_guarded())
        return -1;
    pthread_mutex_lock(&forking);
    pid_t pid = fork();
    if (pid != 0)
        pthread_mutex_unlock(&forking);
    else if (is_tied && send(lifeline, &(pid_t){getpid()}, sizeof pid, MSG_NOSIGNAL) < 0)
        kill(getpid(), SIGKILL);
    return pid;
}

bool platform_own_program(Buffer *path) {
#ifdef __APPLE__
    char started[PATH_MAX] = "";
    _NSGetExecutablePath(started, &(uint32_t){sizeof started});
#else
    const char *started = "/proc/self/exe";
#endif
    char program[PATH_MAX];
    char name[NAME_SIZE];
    bool ok = realpath(started, program) && new_name(name) && symlink(program, name) == 0;
    if (ok)
        buffer_put(path, name);
    return ok;
}

bool private_socket_reserve(PrivateSocket *own, Error *error) {
    *own = (PrivateSocket){.address.sun_family = AF_UNIX};
    return new_name(own->address.sun_path) || fail_errno(error, folder, "make the folder");
}

bool private_socket_hold(PrivateSocket *own) {
    return access(own->address.sun_path, F_OK) == 0;
}

void private_socket_release(PrivateSocket *own) {
    unlink(own->address.sun_path);
}

size_t platform_cpu_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

/* POSIX leaves it to the system where a thread runs. */
void platform_spread_threads(pthread_attr_t *attributes) {
    (void)attributes;
}

void platform_free_thread(void) {
}

#endif
