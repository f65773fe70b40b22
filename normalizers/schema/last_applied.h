/* The annotation in which a client-side apply keeps a copy of the whole manifest. */
#ifndef KUBECANON_LAST_APPLIED_H
#define KUBECANON_LAST_APPLIED_H

#define LAST_APPLIED "kubectl.kubernetes.io/last-applied-configuration"

#endif
