/* An object that waits for its partner: what pairing needs to know, and its packed raw form. */
#ifndef KUBECANON_HELD_H
#define KUBECANON_HELD_H

#include "normalizers/canon.h"
#include "src/report/report.h"
#include "src/stream/stream.h"
#include "src/write/hash.h"

typedef struct Held Held;
struct Held {
    Location location;
    Subject subject;
    Text key;         /* equal for objects that pair; it ends in the namespace */
    Text namespace;   /* followed by a NUL */
    Text custom_kind; /* the group and kind of a custom resource, or those that a CRD defines */
    Text packed;      /* empty once nothing more will be asked of it */
    Hash hash;        /* with cluster-assigned values left in */
    bool is_live, is_builtin, is_definition, is_generated;
    bool selects_pods;   /* a Service whose Endpoints the cluster keeps */
    bool has_empty_list; /* in a custom resource, where it calls for a note */
    bool is_paired;
};

/* Normalizes the task's object, and appends what held_read reads. `folder` is part of the key. */
bool held_write(const Policy *policy, Task *task, Text folder);

/* The result borrows from `bytes`. */
Held held_read(Text bytes);

/* A copy in `arena`, with the packed form only if `with_packed`. */
Held *held_keep(Arena *arena, const Held *held, bool with_packed);

/* Starts normalizing a fresh copy of the object. */
void held_open(const Held *held, Canon *canon, const Policy *policy, Arena *arena, Error *error);

static inline Text held_key_without_namespace(const Held *held) {
    return (Text){held->key.data, held->key.size - held->namespace.size};
}

/* With no CRD at hand, this is all that tells that a kind has no namespaces. */
static inline bool held_shows_cluster_scope(const Held *held) {
    return held->is_live && !held->is_builtin && !held->namespace.size;
}

/* The key that an object of another kind has, in the same group, folder and namespace. */
Text held_key_as(Arena *arena, const Held *held, const char *kind);

static inline bool held_is(const Held *held, const char *kind) {
    return strcmp(held->key.data, kind) == 0;
}

#endif
