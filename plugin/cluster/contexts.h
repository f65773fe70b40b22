/* The --context options of a command line. Each is CONTEXT, or WHAT=CONTEXT, where WHAT is a
 * destination or a path. Here the context "" is the one that kubectl picks by itself. */
#ifndef KUBECANON_CLUSTER_CONTEXTS_H
#define KUBECANON_CLUSTER_CONTEXTS_H

#include "plugin/cluster/kubeconfig.h"

/* The WHAT that names the cluster that the paths themselves go to. */
#define HOME_DESTINATION "in-cluster"

typedef struct {
    const char *what, *context;
    bool is_used;
} Assignment;

/* The host opens `config` and sets the two flags, and the rest starts as zero. */
typedef struct {
    Cluster config; /* the other connection flags, and the arena for all strings */
    Words alone;    /* the contexts that were given with no WHAT */
    VECTOR(Assignment) assignments;
    bool overrides_server, has_credentials; /* what the other flags do to every context */
    KubeContexts known;
    bool is_read; /* `known` is filled in from the kubeconfig, which most commands never need */
} Contexts;

/* Adds the value of one --context, which is borrowed. */
bool contexts_add(Contexts *contexts, const char *word, Error *error);
void contexts_close(Contexts *contexts);

/* Appends the contexts that `what` is assigned to, unless they are there. */
void contexts_assigned(Contexts *contexts, const char *what, Words *found);

/* Gives the context that serves a destination. `server` is its URL, or NULL if that is not known.
 * If none does, `*context` is NULL and `error` says so, but that is no failure. */
bool contexts_serving(Contexts *contexts, const char *destination, const char *server,
                      const char **context, Error *error);

/* Fails if a WHAT has matched nothing. */
bool contexts_check_used(const Contexts *contexts, Error *error);

/* kubectl's flags for this context. The caller frees the items. */
Words contexts_flags(Contexts *contexts, const char *context);
/* What a report calls a context. */
bool contexts_name(Contexts *contexts, const char *context, const char **name, Error *error);

#endif
