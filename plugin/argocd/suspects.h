/* What may have changed in an object that no longer matches its stamp. */
#ifndef KUBECANON_ARGOCD_SUSPECTS_H
#define KUBECANON_ARGOCD_SUSPECTS_H

#include "plugin/argocd/match.h"

/* A value that someone other than the sync wrote, or one that is gone. */
typedef struct {
    Text path;
    const Value *value;     /* NULL unless it is a scalar that may be shown */
    const Manager *manager; /* NULL if it is gone */
} Suspect;

/* The caller frees `items`. What they point to lives in the object's arena. */
typedef VECTOR(Suspect) Suspects;

/* `live` is in compare form, with its owners marked. Returns a remark for the report, or NULL if
 * the suspects say it all. */
const char *suspects_find(Suspects *suspects, const Canon *live, const Sync *sync);

#endif
