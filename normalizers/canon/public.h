/* What hosts see of canon/ and rules/: the Engine, its options and its profiles. */
#ifndef KUBECANON_CANON_PUBLIC_H
#define KUBECANON_CANON_PUBLIC_H

#include "src/base/words.h"
#include "src/schema/site.h"
#include "src/stream/stream.h"

/* The options, rules and CRDs of a run. An Engine never changes once built, so threads share it. */
typedef struct Engine Engine;

/* Knowledge that makes more objects alike belongs to a hash version. */
enum { OLDEST_HASH_VERSION = 1, NEWEST_HASH_VERSION = 3 };

/* The annotation that holds an object's hash, for engine_verify. */
#define STAMP_ANNOTATION "kubecanon/hash"

/* How Argo CD compares. If it is unset, an Application among the rules says, or else it is legacy.
 */
typedef enum {
    ARGO_MODE_UNSET,
    ARGO_MODE_LEGACY,
    ARGO_MODE_SERVER_SIDE_APPLY,
    ARGO_MODE_SERVER_SIDE_DIFF,
} ArgoMode;

/* The names of the modes from ARGO_MODE_LEGACY on, then NULL. */
extern const char *const argo_mode_names[];

/* Every option may be left zero. Only `namespace` must outlive the engine. */
typedef struct {
    const char *namespace; /* for namespaced objects that name none */
    unsigned hash_version;
    unsigned release; /* the server's minor version of Kubernetes; no hash depends on it */
    ArgoMode argo_mode;
    Words skip;                 /* normalizers and packs to turn off, or "all" */
    Words crd_paths;            /* files, directories or pipes */
    const Value *crds;          /* a list of CRDs, as a cluster or a source gave them */
    Words rule_paths;           /* rule files, Applications, ApplicationSets or argocd-cm */
    const Value *rule_objects;  /* a list of more Applications or argocd-cm */
    const Value *settings;      /* an argocd-cm, of which only the settings count, and no rule */
    const FileList *held_files; /* in memory, for those two kinds of path to name */
    Words ignored_fields;       /* in every kind */
    size_t jobs;                /* threads to read CRDs with */
    void (*warn)(const char *message);
} EngineOptions;

/* An engine that knows what `base` does and what the options add; its own CRDs win. `base` may be
 * NULL, and otherwise must outlive it. The caller frees the result, which is NULL after an error.
 */
Engine *engine_new(const Engine *base, const EngineOptions *options, Error *error);
void engine_free(Engine *engine);

/* The minor version in such as 1.31 or v1.31.4-eks-2d5f260, or 0 if it is no such version. */
unsigned engine_release_of(const char *version);

/* The namespace of objects that name none, or NULL. */
const char *engine_namespace(const Engine *engine);
/* The deploy tools' settings that came with the rules, as deployers.h takes them. */
const Value *engine_settings(const Engine *engine);

/* What a canonical form is for. profile.c says what each keeps. */
typedef enum {
    PROFILE_COMPARE,     /* hashing: equal exactly when two objects mean the same */
    PROFILE_APPLY,       /* output that reaches a cluster */
    PROFILE_ARGOCD,      /* as PROFILE_APPLY, respelled so that Argo CD finds it Synced */
    PROFILE_EXPORT,      /* a live object as a manifest for another cluster */
    PROFILE_AS_WRITTEN,  /* like compare, but an address or a node port stays whoever set it */
    PROFILE_PATCH,       /* a patch, from which nothing may be dropped */
    PROFILE_PAIR,        /* one side of a diff */
    PROFILE_STRICT_PAIR, /* one side of a diff that excuses nothing */
    PROFILE_SERVER_PAIR, /* one side of kubectl diff, where both come from the server */
    PROFILE_REVISION,    /* one side of a diff where neither has been in a cluster */
    PROFILE_SOURCE,      /* a file that may be a patch: values are respelled, and none is dropped */
} ProfileId;

/* One thing that a normalizer did to a value, or a warning about a value that it left. */
typedef struct {
    enum { STEP_DROPPED, STEP_SET, STEP_REORDERED, STEP_KEPT } action;
    const char *author; /* the normalizer or rule */
    const char *reason;
    const Site *site;   /* holds the value as it was */
    const Value *after; /* for STEP_SET */
    Text path;          /* of the site, fit to show */
    bool is_secret;     /* the values are not fit to show */
} Step;

typedef void StepListener(void *context, const Step *step);

/* Spares the readers from building what the profile would throw away. Borrows the engine. */
FieldFilter engine_field_filter(const Engine *engine, ProfileId profile);

/* Whether the object, or the file that it came from, is a kustomize or kubectl patch. */
bool engine_is_patch(const Task *task);

/* Appends the rules that the options' CRDs imply, as a rule file. Each of `crd_paths`, and `crds`,
 * is one release; where two define a kind, the rules say only what holds in both. */
bool engine_write_crd_rules(const EngineOptions *options, Buffer *out, Error *error);
/* What EngineOptions.skip takes, then NULL. The caller frees the items. */
Words engine_skip_names(void);

#endif
