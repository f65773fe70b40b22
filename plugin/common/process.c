#include "plugin/common/process.h"

#include "normalizers/engine.h"
#include "plugin/common/command.h"
#include "src/base/host.h"
#include "src/process/interrupt.h"
#include "src/read/json.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* Other threads are still running, so nothing is flushed or cleaned up. */
static void stop(const char *message) {
    fprintf(stderr, "%s\n", message);
    _Exit(OUTCOME_ERROR);
}

/* libjq reads ~/.jq into every program that it compiles, and has no switch to stop that. */
static void hide_home(bool hidden) {
    static char nowhere[] = "HOME=/dev/null";
    static char *original; /* the environment's own entry, which outlives its replacement */
    char *home = getenv("HOME");
    if (hidden)
        original = home ? home - strlen("HOME=") : NULL;
    if (original)
        putenv(hidden ? nowhere : original);
}

static void interrupt(int number) {
    if (interrupt_defer(number))
        return;
    signal(number, SIG_DFL);
    raise(number);
}

static void handle_interrupts(void) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        struct sigaction earlier;
        if (sigaction(numbers[i], NULL, &earlier) == 0 && earlier.sa_handler != SIG_IGN)
            sigaction(numbers[i],
                      &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART}, NULL);
    }
}

void process_set_up(void) {
    handle_interrupts();
    host_install((HostHooks){.stop = stop, .hide_home = hide_home});
    json_set_up();
    quotations_guard_readers();
    signal(SIGCHLD, SIG_DFL); /* if our parent had it ignored, a child's status would be lost */
}

void process_keep_git_offline(void) {
    setenv("GIT_ALLOW_PROTOCOL", "none", 1);
}
