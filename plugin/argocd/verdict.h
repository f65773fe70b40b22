/* Judges one live object by its stamp. */
#ifndef KUBECANON_ARGOCD_VERDICT_H
#define KUBECANON_ARGOCD_VERDICT_H

#include "plugin/argocd/suspects.h"
#include "src/stream/stream.h"

typedef enum {
    STATE_IN_SYNC,
    STATE_DRIFTED,
    STATE_UNVERIFIABLE,
    STATE_UNSTAMPED,
    STATE_PASSED_OVER,
    STATE_COUNT,
} State;

/* What it points to lives in the task's arena. The caller frees `suspects.items`. */
typedef struct {
    State state;
    const char *reason; /* or NULL */
    Suspects suspects;
} Verdict;

/* Leaves the task's object as it is. */
bool verdict_reach(Verdict *verdict, const Policy *policy, const Task *task);

#endif
