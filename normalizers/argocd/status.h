/* What Argo CD itself has written into an Application's status. The texts are borrowed from the
 * Application, which may be NULL, and are empty where it says nothing. */
#ifndef KUBECANON_ARGOCD_STATUS_H
#define KUBECANON_ARGOCD_STATUS_H

#include "src/value/value.h"

/* Its verdict on one object: Synced, OutOfSync or Unknown. */
Text status_verdict_on(const Value *application, const Value *object);

/* The message of a condition for which Argo CD starts no sync. */
Text status_blocking_condition(const Value *application);

/* Why the last sync failed, or why the one that is being retried does; and the part of that which
 * is about one object. A sync of another revision than the compared one does not count. */
Text status_failure(const Value *application);
Text status_failure_of(const Value *application, const Value *object);

#endif
