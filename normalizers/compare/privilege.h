/* Values that grant access, give a privilege or suspend something. It takes more than a manager's
 * name to excuse one. */
#ifndef KUBECANON_PRIVILEGE_H
#define KUBECANON_PRIVILEGE_H

#include "src/schema/site.h"

/* Whether the value at the site is such a value, holds one, or is a part of one. */
bool privilege_touches(const Site *site);

#endif
