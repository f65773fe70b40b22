#include "src/stream/cpus.h"

#include "src/base/buffer.h"
#include "src/process/platform.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Reads the first two numbers of a file. What is missing, "max" or negative comes out as 0. */
static void read_numbers(const char *mount, Text group, const char *name, size_t numbers[2]) {
    Buffer path = {0};
    char line[64] = "";
    buffer_format(&path, "%s%.*s/%s", mount, TEXT_ARGS(group), name);
    FILE *file = fopen(buffer_string(&path), "re");
    char *at = file && fgets(line, sizeof line, file) ? line : "";
    for (size_t i = 0; i < 2; i++) {
        long number = strtol(at, &at, 10);
        numbers[i] = number > 0 ? (size_t)number : 0;
    }
    if (file)
        fclose(file);
    buffer_free(&path);
}

static size_t round_up(size_t quota, size_t period) {
    return quota && period ? (quota + period - 1) / period : SIZE_MAX;
}

size_t cpus_in_quota(const char *mount, const char *group) {
    /* Version 1, as a container sees it. */
    size_t quota[2];
    size_t period[2];
    read_numbers(mount, text_of("/cpu"), "cpu.cfs_quota_us", quota);
    read_numbers(mount, text_of("/cpu"), "cpu.cfs_period_us", period);
    size_t least = round_up(quota[0], period[0]);

    Text path = text_of(group);
    for (size_t size = 0; size <= path.size; size++) {
        if (size < path.size ? path.data[size] != '/' : text_ends(path, "/"))
            continue;
        read_numbers(mount, (Text){path.data, size}, "cpu.max", quota);
        size_t cpus = round_up(quota[0], quota[1]);
        least = cpus < least ? cpus : least;
    }
    return least;
}

static size_t own_quota(void) {
    static const char unified[] = "0::";
    char line[4096];
    const char *group = "";
    FILE *file = fopen("/proc/self/cgroup", "re");
    while (file && !*group && fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        if (text_starts(text_of(line), unified))
            group = line + strlen(unified);
    }
    if (file)
        fclose(file);
    return cpus_in_quota("/sys/fs/cgroup", group);
}

size_t cpus_available(void) {
    size_t allowed = platform_cpu_count();
    size_t quota = allowed > 1 ? own_quota() : 1;
    return allowed < quota ? allowed : quota;
}
