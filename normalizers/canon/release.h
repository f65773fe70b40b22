/* What the server's release of Kubernetes, if it is known, makes of a field. */
#ifndef KUBECANON_RELEASE_H
#define KUBECANON_RELEASE_H

#include "normalizers/canon/canon.h"

/* Whether the site is unknown only because the server may be newer than the table. */
bool release_may_have(const Policy *policy, const Site *site);
/* The site's field if other releases have it but the server's does not; or else NULL. */
const Field *release_lacks(const Canon *canon, const Site *site);
/* Whether the server has no such field, and so will not store it. */
bool release_drops(const Canon *canon, const Site *site);

#endif
