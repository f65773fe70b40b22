/* Who wrote each value of a live object, according to its managedFields. */
#ifndef KUBECANON_OWNERSHIP_H
#define KUBECANON_OWNERSHIP_H

#include "normalizers/canon/canon.h"
#include "normalizers/deployers/deployers.h"

#include "normalizers/schema/last_applied.h"

/* One entry of managedFields. */
struct Manager {
    Text name, time, api_version;
    const Value *fields;      /* its fieldsV1, or NULL */
    bool applies;             /* it uses server-side apply */
    bool through_subresource; /* such as status or scale */
    bool controller;          /* on the allowlist or named by a rule, and not the deploy tool */
};

/* Fills in canon->managers and marks each value that they own. It must follow the rules' prepare
 * hook, and does nothing the second time. */
void ownership_mark(Canon *canon);

/* The value whose marks say who owns this site: its own, or that of something around it that is
 * owned as one piece. NULL if nobody owns it. */
const Value *ownership_holder(const Site *site);

/* The manager of an ownership_holder, or NULL. Of several: the latest that is no controller. */
const Manager *ownership_manager(const Canon *canon, const Value *holder);

/* Whether a manager's name is on the built-in allowlist of controllers. */
bool ownership_is_controller(Text name);

/* Whether the manager owns the stamp annotation. */
bool manager_wrote_stamp(const Manager *manager);

/* Whether the manager, which may be NULL, is a tool that people edit with. */
bool ownership_is_by_hand(const Manager *manager);

/* Whether managedFields shows that a person or a deploy tool put this item in its list. An unknown
 * manager shows nothing, since operators go by any name. */
bool ownership_shows_client_added(const Canon *canon, const Site *item);

/* Whether the cluster assigned the value, and no client is known to have asked for it. */
static inline bool ownership_is_unchosen(const Value *value) {
    return (value->marks & (MARK_ASSIGNED | MARK_CHOSEN)) == MARK_ASSIGNED;
}

/* Whether one of the object's owner references has `controller: true`. */
bool ownership_has_controller(const Value *object);

#endif
