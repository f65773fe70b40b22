/* Finds the objects that a deploy tool tracks and the manifests no longer have. It sends only GET
 * requests. */
#ifndef KUBECANON_CLUSTER_PRUNE_H
#define KUBECANON_CLUSTER_PRUNE_H

#include "normalizers/engine.h"
#include "plugin/cluster/live.h"

/* An application whose objects go to one cluster. It borrows everything. */
typedef struct {
    const Origin *origin; /* with its declaration */
    Cluster *home;        /* where the declaration itself goes, or NULL if that is not known */
    bool is_rendered;     /* if not, nothing of it can be called left over */
} RoutedApplication;

typedef VECTOR(RoutedApplication) RoutedApplications;

/* Adds a file in memory for each left-over object, with its application's origin. `live` has been
 * through live_fetch, and its cluster's arena holds the texts. With `follows_trackers`, a manifest
 * of no application stands for all that is tracked along with its live counterpart. `warn` hears
 * of it if there is nothing to go by. */
bool prune_fetch(LiveObjects *live, const RoutedApplications *applications, bool follows_trackers,
                 const Value *settings, FileList *left_over, void (*warn)(const char *message),
                 Error *error);

#endif
