/* A command of `kubectl canon` that is run again and again, and what is known from its rounds. */
#ifndef KUBECANON_MONITOR_CHECK_H
#define KUBECANON_MONITOR_CHECK_H

#include "plugin/monitor/journal.h"
#include "src/base/words.h"

#include <time.h>

typedef struct {
    const char *name;
    const char *const *command; /* ends in NULL */
    const char *totals;         /* the gauge that counts all that was compared */
} CheckKind;

extern const CheckKind drift_check, argocd_check;

/* How every check is run. It borrows its strings. */
typedef struct {
    const char *program;
    Words arguments;
    double interval, timeout; /* in seconds */
} Schedule;

/* The caller sets `kind`, leaves the rest zero, and calls check_free. */
typedef struct {
    const CheckKind *kind;
    Buffer gauges;
    bool has_succeeded; /* in its last round */
    time_t last_success;
    double seconds; /* that the last round took */
    size_t rounds, failures;
    Journal drifts, messages;
} Check;

/* Runs one round, and logs what is new. */
void check_run(Check *check, const Schedule *schedule);
/* What /metrics serves. The caller frees it. */
Buffer checks_page(const Check *checks, size_t count, const Schedule *schedule);
void check_free(Check *check);

#endif
