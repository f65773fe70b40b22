/* The calls that POSIX lacks or leaves open, and that each system spells in its own way. */
#include "src/process/platform.h"

#include <limits.h>
#include <sys/resource.h>
#include <sys/socket.h>

enum { SECOND = 1000 * 1000 * 1000, MILLISECOND = 1000 * 1000 };

#ifdef __APPLE__

#include <mach/mach.h>

enum { RESIDENT_UNITS_IN_KIBIBYTE = 1024, MOST_OPEN_FILES = OPEN_MAX };

pid_t platform_peer(int socket) {
    pid_t peer = 0;
    getsockopt(socket, SOL_LOCAL, LOCAL_PEERPID, &peer, &(socklen_t){sizeof peer});
    return peer;
}

long platform_thread_milliseconds(pthread_t thread) {
    thread_basic_info_data_t info = {0};
    thread_info(pthread_mach_thread_np(thread), THREAD_BASIC_INFO, (thread_info_t)&info,
                &(mach_msg_type_number_t){THREAD_BASIC_INFO_COUNT});
    return (info.user_time.seconds + info.system_time.seconds) * 1000L +
           (info.user_time.microseconds + info.system_time.microseconds) / 1000;
}

#else

enum { RESIDENT_UNITS_IN_KIBIBYTE = 1, MOST_OPEN_FILES = INT_MAX };

pid_t platform_peer(int socket) {
    struct ucred peer = {0};
    getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    return peer.pid;
}

long platform_thread_milliseconds(pthread_t thread) {
    clockid_t clock;
    struct timespec time = {0};
    if (pthread_getcpuclockid(thread, &clock) == 0)
        clock_gettime(clock, &time);
    return time.tv_sec * 1000 + time.tv_nsec / MILLISECOND;
}

#endif

long platform_peak_kibibytes(void) {
    struct rusage resources = {0};
    getrusage(RUSAGE_SELF, &resources);
    return resources.ru_maxrss / RESIDENT_UNITS_IN_KIBIBYTE;
}

/* macOS has no clock_nanosleep. */
void platform_sleep_until(clockid_t clock, struct timespec moment) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    long left = (moment.tv_sec - now.tv_sec) * SECOND + moment.tv_nsec - now.tv_nsec;
    if (left > 0)
        nanosleep(&(struct timespec){left / SECOND, left % SECOND}, NULL);
}

void platform_allow_many_files(void) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t most = limit.rlim_max < MOST_OPEN_FILES ? limit.rlim_max : MOST_OPEN_FILES;
    if (limit.rlim_cur < most)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){most, limit.rlim_max});
}
