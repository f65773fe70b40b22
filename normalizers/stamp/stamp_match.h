/* Finds out whether a live object is a stamped manifest plus what the cluster may add. */
#ifndef KUBECANON_STAMP_MATCH_H
#define KUBECANON_STAMP_MATCH_H

#include "normalizers/stamp/stamp.h"

/* What a live object tells of the sync that brought its stamp. */
typedef struct {
    Text manager, api_version; /* each "" if it is not known */
    const Value *manifest;     /* from the last-applied annotation, or NULL */
} Sync;

/* Sets `*matches` if `live` has the stamped hash once the cluster's additions are excused. `live`
 * must be as excuse_values wants it, and only its marks change. */
bool stamp_matches_once_excused(Canon *live, const Sync *sync, const Hash *stamped, bool *matches);

#endif
