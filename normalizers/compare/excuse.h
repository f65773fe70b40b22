/* What a live object may hold, unasked, without being in drift. */
#ifndef KUBECANON_EXCUSE_H
#define KUBECANON_EXCUSE_H

#include "normalizers/canon/canon.h"

/* Hears of each excused value. `manager` is NULL for one that the cluster assigned. */
typedef void ExcuseListener(void *context, const Site *site, const Manager *manager,
                            const char *reason);

/* Removes from `live` each value that `desired` does not set, and that the cluster assigned or only
 * controllers own; then reduces it again. `desired` is NULL where it is not known, and then sets
 * nothing. Both are in compare form, made with `keeps_assigned` and `records_dropped`, and `live`
 * had ownership_mark between canon_prepare and canon_reduce. `listener` may be NULL. */
bool excuse_values(Canon *live, const Canon *desired, ExcuseListener *listener, void *context);

/* Takes out of both objects what a rule's managedFieldsManagers covers and they disagree on. Call
 * it between canon_prepare and canon_reduce, after ownership_mark. */
void excuse_trusted(Canon *live, Canon *desired, ExcuseListener *listener, void *context);

/* A null sets nothing, but in some places normalizing keeps it or makes it a zero. Nor does the
 * placeholder for a certificate. This takes either out of `desired` where excuse_values will excuse
 * the live value. Call it between canon_prepare and canon_reduce. */
void excuse_nulls(Canon *live, Canon *desired);
/* Whether excuse_nulls has anything to look at. It is asked before canon_prepare. */
bool excuse_may_find_nulls(const Canon *desired);

/* How it shows that the cluster makes this object by itself, or NULL if nothing does. It is best
 * asked before normalizing. */
const char *excuse_why_generated(const Value *object);

static inline bool excuse_is_generated(const Value *object) {
    return excuse_why_generated(object) != NULL;
}

/* If only controllers wrote a live object, the name of the one that made it; or else "". It is
 * asked before normalizing, and the name borrows from the object. */
Text excuse_sole_controller(const Canon *live);

#endif
