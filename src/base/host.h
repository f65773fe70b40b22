/* Library code never ends the process or changes its environment. Where it has no other way, it
 * asks the host through these hooks. */
#ifndef KUBECANON_HOST_H
#define KUBECANON_HOST_H

#include <stdbool.h>

typedef struct {
    /* Prints the message and ends the process. Any thread may call it, with no memory left. */
    void (*stop)(const char *message);
    /* Points HOME at nothing, or back again. */
    void (*hide_home)(bool hidden);
} HostHooks;

/* Call host_install once, before any thread starts. */
void host_install(HostHooks hooks);

/* Ends the process after a failure that no caller can handle. With no hooks, it aborts. */
_Noreturn void host_stop(const char *message);
void host_hide_home(bool hidden);

#endif
