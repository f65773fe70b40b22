/* Holds back the signals that end the process while there are temporary files to remove. Such a
 * signal kills every child at once and lets no other start, so the work fails and unwinds. */
#ifndef KUBECANON_INTERRUPT_H
#define KUBECANON_INTERRUPT_H

#include <stdbool.h>
#include <sys/types.h>

/* Called by the host's signal handler. Returns false if nothing holds the signal back. */
bool interrupt_defer(int number);

/* Each hold needs a release. A signal that arrives during a hold is raised again at the last
 * release. */
void interrupt_hold(void);
void interrupt_release(void);

bool interrupt_is_pending(void);

/* Has a signal kill `target`, a process or, if negative, a process group, until it is forgotten. */
void interrupt_watch(pid_t target);
void interrupt_forget(pid_t target);

#endif
