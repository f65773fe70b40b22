/* Every call that differs between Linux and macOS. platform_linux.c uses what only Linux has, and
 * platform_portable.c does the same with POSIX. A call that fails sets errno, and no descriptor
 * from here is inherited by a program. */
#ifndef KUBECANON_PLATFORM_H
#define KUBECANON_PLATFORM_H

#include "src/base/buffer.h"
#include "src/base/error.h"

#include <pthread.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
extern char **environ;
#define st_mtim st_mtimespec
#endif

/* Opens an empty file that has no name. */
int platform_nameless_file(void);
/* Opens an empty file, and makes `path` a symbolic link to it for this user's programs. The file
 * does not outlive the process, even if that is killed. */
int platform_linked_file(const char *path);
bool platform_pipe(int ends[2]);
/* Both make stream sockets of the family AF_UNIX. */
int platform_socket(void);
bool platform_socket_pair(int ends[2]);

/* As fork. A tied child is killed when the process ends, and on Linux already when the calling
 * thread does. */
pid_t platform_fork(bool is_tied);
/* Appends a path to this program that has no spaces, and holds while the process runs. */
bool platform_own_program(Buffer *path);

/* A socket on which another program listens, and which only this user can reach. Its name does not
 * outlive the process. */
typedef struct {
    struct sockaddr_un address; /* where to listen, and once it is held, where to connect */
    char *folder;
    int folder_file, socket_file;
} PrivateSocket;

/* Picks the address. After a success, the socket must be released. */
bool private_socket_reserve(PrivateSocket *own, Error *error);
/* Fails while nothing has bound the address. A success may change the address. */
bool private_socket_hold(PrivateSocket *own);
void private_socket_release(PrivateSocket *own);
/* The process at the other end of a connected socket, or 0. */
pid_t platform_peer(int socket);

/* The CPUs on which the process may run. */
size_t platform_cpu_count(void);
/* Has threads that are made with these attributes start beside the caller, on other CPUs. Each must
 * then call platform_free_thread. */
void platform_spread_threads(pthread_attr_t *attributes);
void platform_free_thread(void);

/* The CPU time that a running thread has used, and the most memory that the process has held. */
long platform_thread_milliseconds(pthread_t thread);
long platform_peak_kibibytes(void);
void platform_sleep_until(clockid_t clock, struct timespec moment);
/* Raises the limit on open files as far as the system allows. */
void platform_allow_many_files(void);

#endif
