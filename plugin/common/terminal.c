#include "plugin/common/terminal.h"

#include "src/base/arena.h"
#include "src/base/escape.h"
#include "src/base/table.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_PROGRESS_MS = 500, NEXT_PROGRESS_MS = 100, MOST_SOURCE_SIZE = 58 };

static struct {
    bool wanted, showing, shows_applications, shows_source;
    bool shares_screen; /* with standard output */
    size_t objects;
    long long due_ms;
} progress;

static long long now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

void terminal_start(void) {
    static char buffer[64 * 1024];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    signal(SIGXFSZ, SIG_IGN); /* so that a file size limit is an error like a full disk */
    progress.wanted = isatty(STDERR_FILENO);
    progress.shares_screen = progress.wanted && isatty(STDOUT_FILENO);
    progress.due_ms = now_ms() + FIRST_PROGRESS_MS;
}

static void clear_progress(void) {
    if (progress.showing)
        fputs("\r\033[K", stderr);
    progress.showing = progress.shows_applications = progress.shows_source = false;
}

void terminal_progress(size_t objects) {
    progress.objects += objects;
    if (!progress.wanted || !objects || now_ms() < progress.due_ms)
        return;
    if (progress.shows_applications)
        clear_progress();
    fprintf(stderr, "\rkubecanon: %zu objects", progress.objects);
    progress.showing = true;
    progress.due_ms = now_ms() + NEXT_PROGRESS_MS;
}

void terminal_render_progress(size_t rendered, size_t found) {
    if (!progress.wanted || (progress.shows_applications && now_ms() < progress.due_ms))
        return;
    if (progress.shows_source)
        clear_progress();
    fprintf(stderr, "\rkubecanon: rendered %zu of %zu applications", rendered, found);
    progress.showing = progress.shows_applications = true;
    progress.due_ms = now_ms() + NEXT_PROGRESS_MS;
}

void terminal_fetch_progress(const char *source) {
    if (!progress.wanted)
        return;
    clear_progress();
    fprintf(stderr, "\rkubecanon: fetching %.*s", MOST_SOURCE_SIZE, source);
    progress.showing = progress.shows_applications = progress.shows_source = true;
}

static bool fail_to_write(Error *error) {
    if (errno == EPIPE) { /* the parent had the signal ignored */
        signal(SIGPIPE, SIG_DFL);
        raise(SIGPIPE);
    }
    return fail_errno(error, "standard output", "write");
}

bool terminal_write(Text text, Error *error) {
    if (!text.size)
        return true;
    if (progress.shares_screen) { /* the output is its own progress */
        clear_progress();
        progress.wanted = false;
    }
    return fwrite(text.data, 1, text.size, stdout) == text.size || fail_to_write(error);
}

bool terminal_flush(Error *error) {
    clear_progress();
    return fflush(stdout) == 0 || fail_to_write(error);
}

void terminal_say(const char *message) {
    Buffer line = {0};
    clear_progress();
    escape_line(&line, text_of(message));
    buffer_char(&line, '\n');
    fwrite(line.data, 1, line.size, stderr);
    buffer_free(&line);
}

void terminal_say_once(const char *message) {
    static Arena for_good;
    static Table said;
    if (table_get(&said, text_of(message)))
        return;
    table_put(&said, arena_text(&for_good, text_of(message)), &said);
    terminal_say(message);
}
