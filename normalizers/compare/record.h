/* One object of a comparison: its identity, its hash, and its packed form as it was read. */
#ifndef KUBECANON_RECORD_H
#define KUBECANON_RECORD_H

#include "normalizers/canon/canon.h"
#include "normalizers/compare/public.h"
#include "normalizers/report/report.h"
#include "src/stream/stream.h"
#include "src/write/hash.h"

/* How far an autoscaler may scale its workload down. */
typedef enum { SCALING_NONE, SCALING_ABOVE_ZERO, SCALING_TO_ZERO } Scaling;

typedef struct ObjectRecord ObjectRecord;
struct ObjectRecord {
    Location location;
    const File *file;
    Text folder, identity; /* fit for a terminal */
    Text key;              /* equal for objects that pair; it ends in the namespace */
    Text namespace;        /* followed by a NUL */
    Text custom_kind;     /* the group and kind of a custom resource, or those that a CRD defines */
    Text packed;          /* empty once nothing more will be asked of it */
    Text scale_target;    /* of an autoscaler: its workload, as KIND/NAME */
    Text sole_controller; /* see excuse_sole_controller */
    Scaling scales;       /* of an autoscaler */
    Scaling scaled_by;    /* of a live workload, once both sides are read */
    Hash hash;            /* with cluster-assigned values left in */
    const Crds *crds;     /* that it was hashed with */
    const Crds *nearby_crds;   /* under --by-dir, those of another folder if its own has none */
    const char *why_generated; /* NULL unless the cluster makes the object by itself */
    bool has_name;             /* rather than only a generateName */
    bool is_live, is_builtin, is_definition;
    bool selects_pods;        /* a Service whose Endpoints the cluster keeps */
    bool has_empty_list;      /* in a custom resource, where it calls for a note */
    bool lost_later_addition; /* its hash lacks a value that counts if this side is git's */
    bool has_managed_fields;
    bool is_autoscaled;
    bool is_paired;        /* it has met its partner */
    bool is_between_files; /* it has no partner, and nothing shows that either side is a cluster */
    const ObjectRecord *partner; /* of a baseline object, unless it paired while being read */
    ObjectRecord *next_copy;     /* the same object, as another application renders it */
};

/* Each part of a key ends in a NUL, and the namespace comes after them. */
typedef enum { KEY_KIND, KEY_GROUP, KEY_CLUSTER, KEY_FOLDER, KEY_NAME, KEY_GENERATE_NAME } KeyPart;

/* How the objects of one side become records. */
typedef struct {
    const Comparison *comparison;
    const ComparisonInput *input;
    Policy policy;
    bool by_cluster; /* objects pair only within their destination */
} Recorder;

/* Normalizes the task's object, and appends what record_read reads. */
bool record_write(const Recorder *recorder, Task *task);

/* The record that record_write made. It borrows from `bytes`. */
ObjectRecord record_read(Text bytes);

/* A copy of the record in `arena`, with the packed form only if `with_packed`. */
ObjectRecord *record_keep(Arena *arena, const ObjectRecord *record, bool with_packed);

/* `base`, with the CRDs and the default namespace that hold for the record. */
Policy record_policy(const ObjectRecord *record, const Policy *base);

/* Starts normalizing a fresh copy of the object. */
void record_open(const ObjectRecord *record, Canon *canon, const Policy *policy, Arena *arena,
                 Error *error);

/* Whether two records were read as the same object, apart from managedFields. */
bool record_same_but_for_owners(const ObjectRecord *a, const ObjectRecord *b);

Text record_key_part(const ObjectRecord *record, KeyPart part);

/* The Flux or Argo CD application that renders the object, or "" if it is straight from a PATH. */
Text record_application(const ObjectRecord *record);

static inline bool record_same_application(const ObjectRecord *a, const ObjectRecord *b) {
    return text_equal(record_application(a), record_application(b));
}

/* What defines the object's application, or NULL. */
static inline const Value *record_declaration(const ObjectRecord *record) {
    return record->file->origin ? record->file->origin->declaration : NULL;
}

/* The strings that the object's application took from Secrets, or NULL. */
static inline const Value *record_secrets(const ObjectRecord *record) {
    return record->file->origin ? record->file->origin->secrets : NULL;
}

static inline Text record_key_without_namespace(const ObjectRecord *record) {
    return (Text){record->key.data, record->key.size - record->namespace.size};
}

/* Whether the object shows that its kind has no namespaces, which only its CRD says otherwise. */
static inline bool record_shows_cluster_scope(const ObjectRecord *record) {
    return record->is_live && !record->is_builtin && !record->namespace.size;
}

/* The key that an object of another kind has, in the same group, folder and namespace. */
Text record_key_as(Arena *arena, const ObjectRecord *record, const char *kind);

static inline bool record_is(const ObjectRecord *record, const char *kind) {
    return strcmp(record->key.data, kind) == 0;
}

#endif
