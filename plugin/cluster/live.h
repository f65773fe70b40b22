/* The live counterparts of manifests. It sends only GET requests. */
#ifndef KUBECANON_CLUSTER_LIVE_H
#define KUBECANON_CLUSTER_LIVE_H

#include "normalizers/engine.h"
#include "plugin/cluster/cluster.h"
#include "src/match/selector.h"
#include "src/read/files.h"

/* The caller fills in the first four members, and calls live_free. */
typedef struct {
    Cluster *cluster;
    const char *namespace; /* for manifests that get none elsewhere; if NULL, the context's */
    Selector selector;     /* of the manifests to fetch */
    bool keeps_going;      /* what cannot be read is added to `unread`, and is no error */

    const char *cluster_name; /* in reports, if there are several; it may be set later */

    Value *names;  /* a list of those manifests, each cut down to what identifies it */
    Table origins; /* every manifest's, by live_key */
    Buffer json;   /* the live objects that exist */
    OmissionList unread;
} LiveObjects;

/* Reads the manifests, and settles `namespace` if one of them needs it. The files will be read
 * again, so pipes must have been through pipes_load. */
bool live_read_manifests(LiveObjects *live, const FileList *files, size_t jobs, Error *error);

/* Appends to `json` those of a list of named objects that exist in `cluster`. */
bool live_fetch(LiveObjects *live, Cluster *cluster, const Value *names, Buffer *json,
                Error *error);

/* Takes `error` for the reason that the named object was not compared, if the run keeps going. */
bool live_pass_over(LiveObjects *live, const Value *name, Error *error);

/* What identifies an object in a cluster, in any version of its API. */
Text live_key(Arena *arena, const Value *object);

/* Gives one object in `arena`, or NULL if it does not exist. `name` identifies it. The cluster is
 * asked only once for each. */
bool live_get(Cluster *cluster, const Value *name, Arena *arena, Value **found, Error *error);

void live_free(LiveObjects *live);

#endif
