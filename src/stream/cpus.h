/* How many threads are worth starting, also in a container with a CPU limit. */
#ifndef KUBECANON_CPUS_H
#define KUBECANON_CPUS_H

#include <stddef.h>

/* The CPUs that this process may use: its affinity, held to its control group's quota. */
size_t cpus_available(void);

/* The whole CPUs that the control group at `group`, or any above it, is limited to, rounded up; or
 * SIZE_MAX. `mount` is where control groups are mounted. */
size_t cpus_in_quota(const char *mount, const char *group);

#endif
