/* All that a host needs from normalizers/: build an Engine from options, then normalize, compare,
 * verify or export. A function that returns false has filled in the error. The headers below hold
 * the operations of single folders, and engine/ has the rest. No other folder includes this file.
 */
#ifndef KUBECANON_ENGINE_H
#define KUBECANON_ENGINE_H

#include "normalizers/admission/public.h"
#include "normalizers/argocd/public.h"
#include "normalizers/argocd/remedy.h"
#include "normalizers/canon/public.h"
#include "normalizers/compare/public.h"
#include "normalizers/deployers/argocd.h"
#include "normalizers/lint/public.h"
#include "normalizers/report/format.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/credentials.h"
#include "normalizers/secrets/derived.h"
#include "normalizers/secrets/quotations.h"
#include "normalizers/stakes/public.h"
#include "normalizers/stamp/public.h"

/* Normalize */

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

/* What the engine knows */

/* A normalizer or a built-in pack. */
typedef struct {
    const char *name, *summary;
} Skippable;

/* Past the last normalizer or pack, the result has no name. */
Skippable engine_normalizer(size_t index);
Skippable engine_pack(size_t index);

/* Whether Kubernetes itself serves the object's kind, so that it has no CRD. */
bool engine_is_builtin(const Value *object);

/* Appends the packs that are on, or just the one named, as a rule file. */
void engine_write_packs(const Engine *engine, const char *name, Buffer *out);
/* Appends a line for each user rule that has matched nothing so far, with its file and line. */
void engine_write_unused_rules(const Engine *engine, Buffer *out);

#endif
