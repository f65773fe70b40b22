#include "src/process/child.h"

#include "src/base/words.h"
#include "src/process/folder.h"
#include "src/process/interrupt.h"
#include "src/process/platform.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, READ_SIZE = 64 * 1024, QUOTED_SIZE = 1500, NOT_STARTED = 127 };
enum { PAUSE_NANOSECONDS = 10 * 1000 * 1000 };

/* The child's standard streams are nameless files. Unlike pipes they never fill, so nothing has to
 * be polled, and a grandchild that keeps one open does not keep us waiting. */
typedef struct {
    int files[STREAM_COUNT]; /* -1 where the child shares ours */
} Streams;

static bool fill(int file, Text text) {
    for (size_t done = 0; done < text.size;) {
        ssize_t written = pwrite(file, text.data + done, text.size - done, (off_t)done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

static bool drain(int file, Buffer *into) {
    for (off_t done = 0; into;) {
        ssize_t got = pread(file, buffer_reserve(into, READ_SIZE), READ_SIZE, done);
        if (got <= 0)
            return got == 0;
        into->size += (size_t)got;
        done += got;
    }
    return true;
}

static bool open_streams(const Child *child, Streams *streams) {
    const void *wanted[STREAM_COUNT] = {child->input, child->out, child->err};
    for (int i = 0; i < STREAM_COUNT; i++) {
        bool is_wanted = wanted[i] || (i == STDERR_FILENO && child->censor);
        streams->files[i] = is_wanted ? platform_nameless_file() : -1;
        if (is_wanted && streams->files[i] < 0)
            return false;
    }
    return !child->input || fill(streams->files[STDIN_FILENO], *child->input);
}

/* The limit on the size of a file that the program writes: its own, or ours if that is lower. */
static rlim_t most_bytes(ChildLimits limits) {
    struct rlimit ours = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_FSIZE, &ours);
    return limits.file_size && limits.file_size < ours.rlim_cur ? limits.file_size : ours.rlim_cur;
}

static bool set_limits(ChildLimits limits) {
    if (!limits.cpu_seconds)
        return true;
    /* Each fails only if a lower limit holds already. */
    setrlimit(RLIMIT_CPU, &(struct rlimit){limits.cpu_seconds, limits.cpu_seconds});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){most_bytes(limits), most_bytes(limits)});
    return setsid() >= 0; /* a group of its own, and no terminal to ask a password on */
}

static bool is_overridden(const char *entry, const char *const *overrides) {
    Text name = {entry, strcspn(entry, "=")};
    for (; overrides && *overrides; overrides++)
        if (text_equal(name, (Text){*overrides, strcspn(*overrides, "=")}))
            return true;
    return false;
}

static Words environment_of(const Child *child) {
    Words entries = {0};
    for (char **entry = environ; entry && *entry; entry++)
        if (!is_overridden(*entry, child->environment))
            VECTOR_PUSH(entries) = *entry;
    for (const char *const *entry = child->environment; entry && *entry; entry++)
        if (strchr(*entry, '=') && !is_overridden(*entry, entry + 1))
            VECTOR_PUSH(entries) = *entry;
    VECTOR_PUSH(entries) = NULL;
    return entries;
}

/* Turns the forked process into the program. Returns only if that fails, with errno set. It must
 * not allocate, since another thread may have held the allocator's lock at the fork. */
static void execute(const Child *child, const Streams *streams, const Words *environment) {
    if (!set_limits(child->limits))
        return;
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams->files[i] >= 0 && dup2(streams->files[i], i) < 0)
            return;
    environ = (char **)environment->items;
    if (!child->directory || chdir(child->directory) == 0)
        execvp(child->argv[0], (char *const *)child->argv);
}

/* Gives -1, with errno set, if the program never started. `is_tied` is as for platform_fork. */
static pid_t start(const Child *child, const Streams *streams, bool is_tied) {
    int report[2]; /* closes unwritten once the program has started */
    errno = EINTR;
    if (interrupt_is_pending() || !platform_pipe(report))
        return -1;
    Words environment = environment_of(child);
    pid_t pid = platform_fork(is_tied);
    if (pid == 0) {
        execute(child, streams, &environment);
        int cause = errno;
        _exit(write(report[1], &cause, sizeof cause) < 0 ? EXIT_FAILURE : NOT_STARTED);
    }
    int cause = errno;
    free((void *)environment.items);
    close(report[1]);
    if (pid > 0 && read(report[0], &cause, sizeof cause) != 0) {
        waitpid(pid, NULL, 0);
        pid = -1;
    }
    close(report[0]);
    errno = cause;
    return pid;
}

/* A prompt to log in must show while the program runs, so what it has said is passed on whenever it
 * pauses. */
static bool wait_and_relay(const Child *child, int file, pid_t pid, int *ending) {
    pid_t ended = 0;
    for (size_t passed = 0, seen = 0; !ended;) {
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
        ended = waitpid(pid, ending, WNOHANG);
        Buffer all = {0};
        Buffer said = {0};
        drain(file, &all);
        if (all.size > passed && (ended || all.size == seen)) {
            buffer_add(&said, text_from(buffer_text(&all), passed));
            child->censor(&said);
            folder_fill_file(STDERR_FILENO, buffer_text(&said));
            passed = all.size;
        }
        seen = all.size;
        buffer_free(&all);
        buffer_free(&said);
    }
    return ended == pid;
}

/* Gives what waitpid does. */
static bool start_and_wait(const Child *child, const Streams *streams, int *ending) {
    pid_t pid = start(child, streams, true);
    if (pid < 0)
        return false;
    pid_t target = child->limits.cpu_seconds ? -pid : pid;
    interrupt_watch(target);
    bool ended = child->censor ? wait_and_relay(child, streams->files[STDERR_FILENO], pid, ending)
                               : waitpid(pid, ending, 0) == pid;
    interrupt_forget(target);
    return ended;
}

static bool fail_to_run(const Child *child, Error *error) {
    const char *program = child->argv[0];
    int cause = errno;
    if (child->directory && access(child->directory, X_OK) != 0)
        return fail_errno(error, child->directory, "enter");
    if (cause == ENOENT && !strchr(program, '/'))
        return fail_as(error, ERROR_NO_PROGRAM,
                       "%s: cannot run: it is not installed, or not in PATH", program);
    errno = cause;
    return fail_errno(error, program, "run");
}

/* A Go program that reaches the limit on a file's size may lose the rest and still succeed. */
static bool check_whole(const Child *child, int file, Error *error) {
    rlim_t most = most_bytes(child->limits);
    return file < 0 || (rlim_t)lseek(file, 0, SEEK_END) < most ||
           fail(error, "%s: its output was cut short at %ju bytes, the limit on a file's size",
                child->argv[0], (uintmax_t)most);
}

bool child_status(const Child *child, int *status, Error *error) {
    Streams streams = {{-1, -1, -1}};
    int ending = 0;
    bool ok = (open_streams(child, &streams) && start_and_wait(child, &streams, &ending) &&
               drain(streams.files[STDOUT_FILENO], child->out) &&
               drain(streams.files[STDERR_FILENO], child->err)) ||
              fail_to_run(child, error);
    ok = ok && check_whole(child, streams.files[STDOUT_FILENO], error);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams.files[i] >= 0)
            close(streams.files[i]);
    if (ok && WIFSIGNALED(ending))
        return fail(error, "%s was killed by signal %d (%s)", child->argv[0], WTERMSIG(ending),
                    strsignal(WTERMSIG(ending)));
    *status = WEXITSTATUS(ending);
    return ok;
}

/* Appends the last lines of a program's complaint, where the cause is, as one line. */
static void quote(Buffer *out, Text said) {
    if (said.size > QUOTED_SIZE) {
        said = text_from(said, said.size - QUOTED_SIZE);
        while (said.size && (said.data[0] & 0xC0) == 0x80) /* the rest of a UTF-8 character */
            said = text_from(said, 1);
        buffer_put(out, " ...");
    }
    while (said.size) {
        Text line = text_trim(text_split(&said, '\n'));
        if (line.size)
            buffer_format(out, " %.*s", TEXT_ARGS(line));
    }
}

bool child_fail(const Child *child, int status, Error *error) {
    Buffer said = {0};
    if (child->err)
        quote(&said, buffer_text(child->err));
    fail(error, "%s failed with status %d%s%.*s", child->argv[0], status, said.size ? ":" : "",
         TEXT_ARGS(buffer_text(&said)));
    buffer_free(&said);
    return false;
}

bool child_run(const Child *child, Error *error) {
    int status = 0;
    return child_status(child, &status, error) && (status == 0 || child_fail(child, status, error));
}

bool child_locate(const char *program, Buffer *path) {
    const char *folders = getenv("PATH");
    for (Text rest = text_of(folders ? folders : ""); rest.size;) {
        Text folder = text_split(&rest, ':');
        path->size = 0;
        buffer_format(path, "%.*s/%s", TEXT_ARGS(folder), program);
        if (access(buffer_string(path), X_OK) == 0)
            return true;
    }
    return false;
}

static bool is_installed(const char *program) {
    Buffer path = {0};
    bool found = child_locate(program, &path);
    buffer_free(&path);
    return found;
}

const char *const *child_choose(const char *const *argv, const char *const *alternative) {
    return alternative && !is_installed(argv[0]) && is_installed(alternative[0]) ? alternative
                                                                                 : argv;
}

/* Unlike a pipe, a socket can be written to after the program has ended, with no signal. */
bool coprocess_start(Coprocess *process, const Child *child, Error *error) {
    int ends[2];
    if (!platform_socket_pair(ends))
        return fail_to_run(child, error);
    Streams streams = {{ends[1], ends[1], platform_nameless_file()}};
    *process = (Coprocess){.name = child->argv[0], .socket = ends[0], .err = streams.files[2]};
    process->pid = process->err < 0 ? -1 : start(child, &streams, false);
    bool ok = process->pid > 0 || fail_to_run(child, error);
    close(ends[1]);
    if (!ok)
        coprocess_stop(process);
    return ok;
}

static bool fail_early(const Coprocess *process, Error *error) {
    Buffer err = {0};
    Buffer said = {0};
    drain(process->err, &err);
    quote(&said, buffer_text(&err));
    fail(error, "%s ended early%s%s", process->name, said.size ? ":" : "", buffer_string(&said));
    buffer_free(&err);
    buffer_free(&said);
    return false;
}

bool coprocess_write(Coprocess *process, Text text, Error *error) {
    while (text.size) {
        ssize_t sent = send(process->socket, text.data, text.size, MSG_NOSIGNAL);
        if (sent < 0)
            return fail_early(process, error);
        text = text_from(text, (size_t)sent);
    }
    return true;
}

static bool receive(Coprocess *process, Error *error) {
    ssize_t got = read(process->socket, buffer_reserve(&process->unread, READ_SIZE), READ_SIZE);
    process->unread.size += got > 0 ? (size_t)got : 0;
    return got > 0 || fail_early(process, error);
}

bool coprocess_read(Coprocess *process, size_t size, Buffer *out, Error *error) {
    Buffer *unread = &process->unread;
    while (unread->size < size)
        if (!receive(process, error))
            return false;
    buffer_add(out, (Text){buffer_text(unread).data, size});
    unread->size -= size;
    if (unread->data)
        memmove(unread->data, unread->data + size, unread->size);
    return true;
}

bool coprocess_read_line(Coprocess *process, Buffer *out, Error *error) {
    while (!text_contains(buffer_text(&process->unread), "\n"))
        if (!receive(process, error))
            return false;
    Text rest = buffer_text(&process->unread);
    bool ok = coprocess_read(process, text_split(&rest, '\n').size + 1, out, error);
    out->size -= ok;
    return ok;
}

void coprocess_stop(Coprocess *process) {
    if (!process->pid)
        return;
    shutdown(process->socket, SHUT_RDWR);
    close(process->socket);
    if (process->err >= 0)
        close(process->err);
    if (process->pid > 0)
        waitpid(process->pid, NULL, 0);
    buffer_free(&process->unread);
    *process = (Coprocess){0};
}

/* Any limit gives the program a process group of its own. */
bool daemon_start(Daemon *daemon, const Child *child, Error *error) {
    Child leader = *child;
    leader.limits = (ChildLimits){.cpu_seconds = UINT32_MAX};
    int log = platform_nameless_file();
    pid_t pid = log < 0 ? -1 : start(&leader, &(Streams){{log, log, log}}, true);
    if (pid < 0) {
        fail_to_run(child, error);
        if (log >= 0)
            close(log);
        return false;
    }
    interrupt_watch(-pid);
    *daemon = (Daemon){pid, child->argv[0], log};
    return true;
}

bool daemon_check(const Daemon *daemon, Error *error) {
    siginfo_t ending = {0};
    waitid(P_PID, (id_t)daemon->pid, &ending, WEXITED | WNOHANG | WNOWAIT);
    return !ending.si_pid ||
           fail_early(&(Coprocess){.name = daemon->name, .err = daemon->log}, error);
}

void daemon_stop(Daemon *daemon) {
    if (!daemon->pid)
        return;
    kill(-daemon->pid, SIGKILL);
    interrupt_forget(-daemon->pid);
    waitpid(daemon->pid, NULL, 0);
    close(daemon->log);
    *daemon = (Daemon){0};
}
