/* The manager that wrote what git sets is the object's deploy tool, whatever its name. What it left
 * behind is drift, so it must not count as a controller. */
#ifndef KUBECANON_DEPLOYERS_H
#define KUBECANON_DEPLOYERS_H

#include "normalizers/canon/ownership.h"

/* Clears `controller` in each of the live object's managers that deployed it, as its stamp or
 * the desired side shows. */
void deployers_find(const Canon *live, Manager *managers);

bool manager_wrote_stamp(const Manager *manager);

#endif
