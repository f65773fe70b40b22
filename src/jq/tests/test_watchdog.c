#include "src/base/memory.h"
#include "src/jq/watchdog.h"
#include "src/tests/unit.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum { BLOCK_SIZE = 8 << 20, MOST_BLOCKS = 80 };

typedef struct {
    atomic_bool stopped;
    char *blocks[MOST_BLOCKS];
} Glutton;

static void stop(void *context) {
    ((Glutton *)context)->stopped = true;
}

static void *eat(void *context) {
    Glutton *glutton = context;
    for (size_t i = 0; i < MOST_BLOCKS && !glutton->stopped; i++) {
        glutton->blocks[i] = memset(memory_new(BLOCK_SIZE, 1), 1, BLOCK_SIZE);
        nanosleep(&(struct timespec){.tv_nsec = 10L * 1000 * 1000}, NULL);
    }
    return NULL;
}

/* Another thread takes the memory, since slow page faults would use up the job's time first. */
UNIT(a_job_is_stopped_for_its_memory) {
    Glutton glutton = {0};
    pthread_t thread = 0;
    Watchdog *watchdog = watchdog_new();
    watchdog_begin(watchdog, (WatchedJob){"the job", stop, &glutton});
    assert_int_equal(pthread_create(&thread, NULL, eat, &glutton), 0);
    pthread_join(thread, NULL);
    const char *breach = watchdog_end(watchdog);
    watchdog_free(watchdog);
    for (size_t i = 0; i < MOST_BLOCKS; i++)
        free(glutton.blocks[i]);
    assert_true(glutton.stopped);
    assert_string_equal(breach, "took more than 256 MiB of memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_job_is_stopped_for_its_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
