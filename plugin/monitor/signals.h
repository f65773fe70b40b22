/* The monitor's only way to wait. Signals are held back at all other times, so none is missed. */
#ifndef KUBECANON_MONITOR_SIGNALS_H
#define KUBECANON_MONITOR_SIGNALS_H

#include <stdbool.h>

/* Call it before any thread starts. */
void signals_set_up(void);
bool signals_ask_to_stop(void);

/* Seconds, on a clock that is never set. */
double signals_now(void);
/* Waits for a signal or the end of a child. Returns false once `deadline` has passed. */
bool signals_wait(double deadline);

#endif
