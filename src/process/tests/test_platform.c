#include "src/process/folder.h"
#include "src/process/platform.h"
#include "src/tests/unit.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { MOST_TRIES = 1000, PAUSE_MICROSECONDS = 10 * 1000, LONG_SECONDS = 60 };

/* Runs in a process of its own, which makes a private file and a tied child, and is then killed. */
static void die_with_belongings(const char *path) {
    int file = platform_linked_file(path);
    if (file < 0 || !folder_fill_file(file, text_of("secret")) || access(path, R_OK) != 0)
        _exit(1);
    int started[2];
    pid_t child = platform_pipe(started) ? platform_fork(true) : -1;
    if (child == 0)
        execlp("sleep", "sleep", "60", NULL);
    close(started[1]);
    if (child <= 0 || read(started[0], &(char){0}, 1) != 0)
        _exit(1);
    kill(getpid(), SIGKILL);
}

UNIT(a_private_file_and_a_tied_child_end_with_a_killed_process) {
    Error error;
    char *folder = folder_make_temporary(&error);
    Buffer path = {0};
    buffer_format(&path, "%s/private", folder);
    int witness[2]; /* the tied child holds it open for as long as it runs */
    assert_int_equal(pipe(witness), 0);
    pid_t pid = fork();
    if (pid == 0)
        die_with_belongings(buffer_string(&path));
    close(witness[1]);
    int ending = 0;
    waitpid(pid, &ending, 0);
    assert_true(WIFSIGNALED(ending));

    time_t start = time(NULL);
    assert_int_equal(read(witness[0], &(char){0}, 1), 0);
    assert_true(time(NULL) - start < LONG_SECONDS / 2);
    for (int i = 0; i < MOST_TRIES && access(buffer_string(&path), F_OK) == 0; i++)
        usleep(PAUSE_MICROSECONDS);
    assert_int_not_equal(access(buffer_string(&path), F_OK), 0);
    folder_remove(folder);
    free(folder);
    buffer_free(&path);
}

UNIT(no_descriptor_is_inherited_by_a_program) {
    int files[6] = {platform_nameless_file(), platform_socket()};
    assert_true(platform_pipe(&files[2]) && platform_socket_pair(&files[4]));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_int_equal(fcntl(files[i], F_GETFD), FD_CLOEXEC);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_private_file_and_a_tied_child_end_with_a_killed_process),
        cmocka_unit_test(no_descriptor_is_inherited_by_a_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
