/* Turns a live object into a manifest that creates the same thing in another cluster. */
#ifndef KUBECANON_KUBECTL_PORTABLE_H
#define KUBECANON_KUBECTL_PORTABLE_H

#include "normalizers/canon.h"

/* Narrows the compare form to what is safe to apply to a cluster that lacks the object. */
void portable_set_policy(Policy *policy);

/* Whether Kubernetes or a controller made this live object, and would make it again. */
bool portable_is_generated(const Value *object);

/* Normalizes the object under that policy, and removes what ties it to this cluster.
 * `*lost_address` tells that a Service's address went although its author may have chosen it. */
bool portable_normalize(Canon *canon, bool *lost_address);

#endif
