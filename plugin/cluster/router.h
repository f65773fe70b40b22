/* Takes manifests to the clusters that they are for, by each one's destination. */
#ifndef KUBECANON_CLUSTER_ROUTER_H
#define KUBECANON_CLUSTER_ROUTER_H

#include "plugin/cluster/contexts.h"
#include "plugin/cluster/prune.h"

/* One context's cluster, with what goes there. It borrows the files' paths and texts. */
typedef struct {
    const char *context;
    Origin origin; /* for its live objects; `cluster` is set only where there are several */
    Cluster cluster;
    FileList manifests;
    OmissionList omissions;
    RoutedApplications applications;
    LiveObjects live;
    const char *failure; /* why charts could not be told its APIs, or NULL */
    Value *crds;         /* the cluster's, for the manifests' kinds; NULL if they cannot be read */
    Engine *engine;      /* knows `crds`, and the namespace of objects that name none; or NULL */
} Target;

/* The host fills in the first five members, and calls router_close. */
typedef struct {
    Contexts contexts;
    const char *namespace; /* for each target's LiveObjects, like `selector` */
    Selector selector;
    bool keeps_going;     /* likewise */
    bool passes_unserved; /* a destination that no context serves is no error */

    Target *home;             /* where a manifest with no destination goes */
    VECTOR(Target *) targets; /* the first home comes first */
    OmissionList unserved;    /* whole clusters that were passed over */
    Table servers;            /* the URL of each destination, as the home's applications give it */
} Router;

void router_close(Router *router);

/* Makes a context the home of what is routed next, and forgets the servers. */
void router_set_home(Router *router, const char *context);
/* Borrows the URL that an application gives for its destination, if it gives one. */
void router_learn_server(Router *router, const Origin *application);
/* The context for a destination. If none serves it, `*context` is NULL and `error` says so, but
 * that is no failure. */
bool router_context(Router *router, const char *destination, const char **context, Error *error);
/* The target for a destination, which may be NULL. `*target` is NULL if it is passed over. */
bool router_route(Router *router, const char *destination, Target **target, Error *error);
/* Gives each file and omission to its target. */
bool router_deliver(Router *router, const FileList *files, const OmissionList *omissions,
                    Error *error);
/* Gives all origins and omissions of a target one cluster: its context, or none if it is alone. */
bool router_name_clusters(Router *router, Error *error);

/* Fetches a ConfigMap or Secret from a destination, for SourceOptions.lookup. */
bool router_lookup(void *router, const char *destination, const char *kind, const char *namespace,
                   const char *name, Arena *arena, Value **found, Error *error);

#endif
