#include "src/stream/cpus.h"
#include "src/tests/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file of a made-up control group mount, or a folder if it has no text. */
typedef struct {
    const char *path, *text;
} Entry;

static size_t cpus_with(const char *group, const Entry *entries, size_t count) {
    char mount[] = "/tmp/kubecanon-cgroup-XXXXXX";
    Arena arena = {0};
    assert_non_null(mkdtemp(mount));
    for (size_t i = 0; i < count; i++) {
        const char *path = arena_format(&arena, "%s/%s", mount, entries[i].path).data;
        FILE *file = entries[i].text ? fopen(path, "we") : NULL;
        assert_true(file ? fputs(entries[i].text, file) >= 0 && fclose(file) == 0
                         : mkdir(path, 0700) == 0);
    }
    size_t cpus = cpus_in_quota(mount, group);
    while (count--)
        remove(arena_format(&arena, "%s/%s", mount, entries[count].path).data);
    remove(mount);
    arena_free(&arena);
    return cpus;
}

UNIT(the_tightest_group_on_the_way_down_counts) {
    static const Entry entries[] = {{"cpu.max", "max 100000\n"},
                                    {"pod", NULL},
                                    {"pod/cpu.max", "250000 100000\n"},
                                    {"pod/app", NULL},
                                    {"pod/app/cpu.max", "800000 100000\n"}};
    assert_int_equal(cpus_with("/pod/app", entries, COUNT_OF(entries)), 3);
    assert_int_equal(cpus_with("/", entries, COUNT_OF(entries)), SIZE_MAX);
}

UNIT(a_container_sees_its_group_at_the_root) {
    assert_int_equal(cpus_with("/", &(Entry){"cpu.max", "10000 100000\n"}, 1), 1);
}

UNIT(version_one_has_two_files) {
    Entry entries[] = {
        {"cpu", NULL}, {"cpu/cpu.cfs_period_us", "100000\n"}, {"cpu/cpu.cfs_quota_us", "200000\n"}};
    assert_int_equal(cpus_with("", entries, COUNT_OF(entries)), 2);
    entries[2].text = "-1\n";
    assert_int_equal(cpus_with("", entries, COUNT_OF(entries)), SIZE_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_group_on_the_way_down_counts),
        cmocka_unit_test(a_container_sees_its_group_at_the_root),
        cmocka_unit_test(version_one_has_two_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
