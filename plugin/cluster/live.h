/* The live counterparts of manifests. It sends only GET requests. */
#ifndef KUBECANON_CLUSTER_LIVE_H
#define KUBECANON_CLUSTER_LIVE_H

#include "normalizers/engine.h"
#include "plugin/cluster/cluster.h"
#include "src/match/selector.h"
#include "src/read/files.h"

/* The caller fills in the first three members, and calls live_free. */
typedef struct {
    Cluster *cluster;
    const char *namespace; /* for manifests that get none elsewhere; if NULL, the context's */
    Selector selector;     /* of the manifests to fetch */

    Value *names;  /* a list of those manifests, each cut down to what identifies it */
    Table origins; /* every manifest's, by live_key */
    Buffer json;   /* the live objects that exist */
} LiveObjects;

/* Reads the manifests, and settles `namespace` if one of them needs it. The files will be read
 * again, so pipes must have been through pipes_load. */
bool live_read_manifests(LiveObjects *live, const FileList *files, size_t jobs, Error *error);

/* Fetches their counterparts, in one run of kubectl. */
bool live_fetch(LiveObjects *live, Error *error);

/* What identifies an object in a cluster, in any version of its API. */
Text live_key(Arena *arena, const Value *object);

/* Gives one object in `arena`, or NULL if it does not exist. `name` identifies it. */
bool live_get(Cluster *cluster, const Value *name, Arena *arena, Value **found, Error *error);

/* Appends a request for cluster_get, in a version that the cluster serves; or nothing, if it has no
 * such kind. */
bool live_write_request(Cluster *cluster, const Value *name, Buffer *requests, Error *error);

void live_free(LiveObjects *live);

#endif
