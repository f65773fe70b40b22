/* All that a host needs from normalizers/: build an Engine from options, then normalize, compare,
 * verify or export. A function that returns false has filled in the error. */
#ifndef KUBECANON_ENGINE_H
#define KUBECANON_ENGINE_H

#include "normalizers/deployers/deployers.h"
#include "normalizers/report/format.h"
#include "normalizers/report/omission.h"
#include "src/base/words.h"
#include "src/schema/site.h"
#include "src/stream/stream.h"

/* The context */

/* It never changes once it is built, so threads share it. */
typedef struct Engine Engine;

/* Knowledge that makes more objects alike belongs to a hash version. */
enum { OLDEST_HASH_VERSION = 1, NEWEST_HASH_VERSION = 2 };

/* How Argo CD compares. If it is unset, an Application among the rules says, or else it is legacy.
 */
typedef enum {
    ARGO_MODE_UNSET,
    ARGO_MODE_LEGACY,
    ARGO_MODE_SERVER_SIDE_APPLY,
    ARGO_MODE_SERVER_SIDE_DIFF,
} ArgoMode;

/* From ARGO_MODE_LEGACY on, then NULL. */
extern const char *const argo_mode_names[];

/* Everything is optional. Only `namespace` must outlive the engine. */
typedef struct {
    const char *namespace; /* for namespaced objects that name none */
    unsigned hash_version;
    ArgoMode argo_mode;
    Words skip;                /* normalizers and packs to turn off, or "all" */
    Words crd_paths;           /* files, directories or pipes */
    const Value *crds;         /* a list of CRDs, as a cluster or a source gave them */
    Words rule_paths;          /* rule files, Applications, ApplicationSets or argocd-cm */
    const Value *rule_objects; /* a list of more Applications or argocd-cm */
    Words ignored_fields;      /* in every kind */
    size_t jobs;               /* threads to read CRDs with */
    void (*warn)(const char *message);
} EngineOptions;

/* An engine that knows what `base` does and what the options add; its own CRDs win. `base` may be
 * NULL, and otherwise must outlive it. The caller frees the result, which is NULL after an error.
 */
Engine *engine_new(const Engine *base, const EngineOptions *options, Error *error);
void engine_free(Engine *engine);

/* The namespace of objects that name none, or NULL. */
const char *engine_namespace(const Engine *engine);
/* The deploy tools' settings that came with the rules, as deployers.h takes them. */
const Value *engine_settings(const Engine *engine);

/* Normalize */

/* What a canonical form is for. engine/profile.c says what each keeps. */
typedef enum {
    PROFILE_COMPARE,     /* hashing: equal exactly when two objects mean the same */
    PROFILE_APPLY,       /* output that reaches a cluster */
    PROFILE_ARGOCD,      /* the same, respelled so that Argo CD finds it Synced */
    PROFILE_EXPORT,      /* a live object as a manifest for another cluster */
    PROFILE_AS_WRITTEN,  /* like compare, but an address or a node port stays whoever set it */
    PROFILE_PATCH,       /* a patch, from which nothing may be dropped */
    PROFILE_PAIR,        /* one side of a diff */
    PROFILE_STRICT_PAIR, /* the same, with nothing excused */
    PROFILE_SERVER_PAIR, /* the same, where both sides come from the server, as in kubectl diff */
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

typedef struct {
    ProfileId profile;
    unsigned hash_version;  /* 0 for the engine's */
    bool stamps;            /* annotate the object with its hash, for engine_verify */
    bool show_secrets;      /* to the listener */
    bool is_from_git;       /* then it is never live, whatever it carries */
    StepListener *listener; /* may be NULL */
    void *context;
} NormalizeOptions;

/* Puts the task's object in canonical form, in place. */
bool engine_normalize(const Engine *engine, const NormalizeOptions *options, Task *task);
/* Appends what a report calls the task's object, which never has a Secret's value in it. */
void engine_write_identity(Buffer *out, const Task *task, bool show_secrets);

/* Spares the readers from building what the profile would throw away. Borrows the engine. */
FieldFilter engine_field_filter(const Engine *engine, ProfileId profile);

/* Whether the object, or the file that it came from, is a kustomize or kubectl patch. */
bool engine_is_patch(const Task *task);

/* Compare */

/* One side of a comparison. It borrows everything. */
typedef struct {
    const char *name; /* for messages */
    const FileList *files;
    bool is_from_cluster;          /* then it is always live */
    bool is_from_git;              /* then it is never live, whatever its objects carry */
    const OmissionList *omissions; /* what its source left out; may be NULL */
} ComparisonInput;

typedef struct {
    ComparisonInput baseline;  /* the desired objects, or the old revision */
    ComparisonInput candidate; /* the live objects, or the new revision */
    ProfileId profile;         /* one of those for a pair */
    bool may_be_empty;         /* a side with no objects is expected, and no cause for alarm */
    bool is_repository; /* report by cluster and application, and on changes between revisions */
    bool by_dir, show_secrets;
    bool lists_ignored; /* note each difference that an ignore rule hides */
    bool wants_text;    /* each drifted object as YAML, for a unified diff */
    Stream stream;      /* gives the threads, and where warnings and progress go */

    /* For engine_compare_admitted. */
    bool keeps_desired; /* fill in Drift.desired and Drift.origin */
    /* If set, it may replace each desired object as soon as that is read, on any thread. */
    void (*substitute)(const void *context, Task *task);
    const void *context;
} Comparison;

/* Pairs the objects of two sides and fills in `report`, which the caller frees even on failure. */
bool engine_compare(const Engine *engine, const Comparison *comparison, Report *report,
                    Error *error);

/* Ask the server */

/* One request to create an object in a dry run. */
typedef struct {
    const Value *object;
    Value *stored;       /* the answer, or NULL */
    const char *refusal; /* otherwise, why */
} DryRun;

typedef struct {
    /* Answers each request in `arena`, no sooner than a second after it last returned. */
    bool (*create)(void *context, DryRun *runs, size_t count, Arena *arena, Error *error);
    void *context;
} ApiServer;

/* As engine_compare, but a pair that drifts is compared again, with what creating its desired
 * object would store. */
bool engine_compare_admitted(const Engine *engine, const Comparison *comparison,
                             const ApiServer *server, Report *report, Error *error);

typedef struct {
    const FileList *manifests;
    const Value *crds; /* a list of the cluster's, or NULL */
    const ApiServer *server;
    Stream stream; /* gives the threads, and where warnings go */
} LearnOptions;

/* Appends a rule file that says what the CRDs and the server's admission do to the manifests. */
bool engine_learn(const Engine *engine, const LearnOptions *options, Buffer *out, Error *error);

/* Argo CD */

/* Desired objects whose origin is an Application are judged as that application's. */
typedef struct {
    Comparison sides; /* under `is_repository`, an argocd-cm among them holds */
    /* The Applications that a cluster has, if one was asked: those that render nothing too. */
    const Origin *const *applications;
    size_t application_count;
    bool audits; /* review the ignore rules instead */
    bool ranks_causes;
} ArgoComparison;

/* Predicts Argo CD's verdict and fills in `report`, which the caller frees even on failure. */
bool engine_argocd_compare(const Engine *engine, const ArgoComparison *request, Report *report,
                           Error *error);

/* Verify */

#define STAMP_ANNOTATION "kubecanon/hash"

/* Judges a live object by its stamp, in the hash version that the stamp names. The object stays as
 * it is. The verdict points into the task's arena, and the caller frees its `changes.items`. */
bool engine_verify(const Engine *engine, const Task *task, Verdict *verdict);

/* Export */

typedef enum {
    EXPORT_MANIFEST,
    EXPORT_GENERATED, /* Kubernetes or a controller made it, and would make it again */
    EXPORT_DELETING,
    EXPORT_SECRET,
    EXPORT_CLASS_COUNT,
} ExportClass;

ExportClass engine_export_class(const Value *object);
/* Whether other objects need this one to be applied before them. */
bool engine_applies_first(const Value *object);

/* Turns the task's live object, in place, into a manifest that creates the same thing in another
 * cluster. `*warning` is NULL, or names something that went although it may have been chosen. */
bool engine_export(const Engine *engine, Task *task, const char **warning);

/* Lint */

typedef struct {
    Report report;    /* its findings come by file and line */
    unsigned skipped; /* a bit for each LintCheck */
    size_t objects, without_schema;
    bool has_argo_settings; /* an argocd-cm was given or found */
} LintResult;

typedef struct {
    bool by_dir;      /* each directory is a cluster of its own */
    unsigned skipped; /* a bit for each LintCheck */
    /* The text of a rendered object's source file, which is empty if that is not at hand. */
    Text (*read_source)(void *context, const char *file, Arena *arena);
    void *context;
} LintOptions;

/* It borrows the engine, and is for one thread. The caller frees it. */
typedef struct Linter Linter;
Linter *linter_new(const Engine *engine, const LintOptions *options);
void linter_free(Linter *linter);

void linter_add(Linter *linter, const Task *task);
/* Tells it of the kustomization in the folder of `file`, which says what is a patch. */
void linter_add_kustomization(Linter *linter, const char *file, const Value *kustomization);
/* Checks all that was added. The linter owns the result, which is NULL after an error. */
const LintResult *linter_finish(Linter *linter, Error *error);

/* What the engine knows */

/* A normalizer or a built-in pack. */
typedef struct {
    const char *name, *summary;
} Skippable;

/* Each has no name past the last. */
Skippable engine_normalizer(size_t index);
Skippable engine_pack(size_t index);
/* What EngineOptions.skip takes, then NULL. The caller frees the items. */
Words engine_skip_names(void);

/* Whether Kubernetes itself serves the object's kind, so that it has no CRD. */
bool engine_is_builtin(const Value *object);

/* Appends the packs that are on, or just the one named, as a rule file. */
void engine_write_packs(const Engine *engine, const char *name, Buffer *out);
/* Appends the rules that the options' CRDs imply, as a rule file. Each of `crd_paths`, and `crds`,
 * is one release; where two define a kind, the rules say only what holds in both. */
bool engine_write_crd_rules(const EngineOptions *options, Buffer *out, Error *error);
/* Appends a line for each user rule that has matched nothing so far, with its file and line. */
void engine_write_unused_rules(const Engine *engine, Buffer *out);

#endif
