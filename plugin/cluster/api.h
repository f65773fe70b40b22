/* GET requests to the API server. After api_connect, any thread may send them. */
#ifndef KUBECANON_CLUSTER_API_H
#define KUBECANON_CLUSTER_API_H

#include "plugin/cluster/cluster.h"

/* How many requests wait for an answer at one time. */
enum { API_PARALLEL_REQUESTS = 24 };

/* With any but the first, the error gives the cause, but not what was asked for. */
typedef enum {
    ANSWER_OK,
    ANSWER_NOT_FOUND,   /* the server itself says that there is no such thing */
    ANSWER_UNAVAILABLE, /* the API that serves this path is down */
    ANSWER_FORBIDDEN,   /* we may not ask that */
    ANSWER_REFUSED,     /* any other failure of this one request */
    ANSWER_NONE,        /* the cluster is out of reach or does not know us, so all would fail */
} Answer;

/* Starts kubectl, unless it runs already. cluster_close ends it. */
bool api_connect(Cluster *cluster, Error *error);

/* Gives the JSON at `path`, in `arena`. */
Answer api_get(const Cluster *cluster, const char *path, Arena *arena, Value **body, Error *error);

/* The map that a response's body holds, in `arena`, or NULL. */
Value *api_parse(Text text, Arena *arena, Error *error);
/* Appends the path of an object, or of its collection if `name` is empty. Returns false if no
 * object can have such a name or namespace. */
bool api_write_path(Buffer *url, const Resource *resource, Text namespace, Text name);

/* Gives one object in `arena`. `namespace` is empty if its kind has none. */
Answer api_get_object(const Cluster *cluster, const Resource *resource, Text namespace, Text name,
                      Arena *arena, Value **object, Error *error);

/* The objects of one kind, page by page. It borrows everything. */
typedef struct {
    const Resource *resource;
    Text namespace;       /* or empty for all */
    const char *selector; /* of labels, or NULL */
    bool wants_only_metadata;
    size_t first_page; /* how many objects it holds, or 0 for as many as the later ones */
    size_t most;       /* it stops early once it is seen to be longer than this, unless 0 */
    /* Gets each object, which lasts only for the call. */
    void (*visit)(void *context, const Value *object);
    void *context;
} Listing;

/* `*is_whole` says whether every object was visited. */
Answer api_list(const Cluster *cluster, const Listing *listing, bool *is_whole, Error *error);

#endif
