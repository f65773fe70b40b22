/* Who wrote each value of a live object, according to its managedFields. */
#ifndef KUBECANON_OWNERSHIP_H
#define KUBECANON_OWNERSHIP_H

#include "normalizers/canon/roles.h"
#include "normalizers/deployers/deployers.h"

#include "normalizers/schema/last_applied.h"

/* Fills in canon->managers and marks each value that they own. It must follow the rules' prepare
 * hook, and does nothing the second time. */
void ownership_mark(Canon *canon);

/* The value whose marks say who owns this site: its own, or that of something around it that is
 * owned as one piece. NULL if nobody owns it. */
const Value *ownership_holder(const Site *site);

/* The manager of an ownership_holder, or NULL. Of several: the latest that is no controller. */
const Manager *ownership_manager(const Canon *canon, const Value *holder);

/* The manager of a site of a live object, or NULL. It calls ownership_mark. */
const Manager *ownership_find(Canon *canon, const Site *site);

/* Whether a person wrote the value at a site. If the managers' names rule that out, it is cheap. */
bool ownership_is_by_hand(Canon *canon, const Site *site);

/* Whether the cluster assigned the value, and no client is known to have asked for it. */
static inline bool ownership_is_unchosen(const Value *value) {
    return (value->marks & (MARK_ASSIGNED | MARK_CHOSEN)) == MARK_ASSIGNED;
}

/* Whether one of the object's owner references has `controller: true`. */
bool ownership_has_controller(const Value *object);

#endif
