/* What the checks of `kubecanon lint` share. */
#ifndef KUBECANON_LINT_H
#define KUBECANON_LINT_H

#include "normalizers/canon/canon.h"
#include "normalizers/lint/public.h"
#include "src/base/table.h"

/* One object of the input. It lives in the report's arena. */
typedef struct {
    Value *object; /* as it was read */
    Location location;
    const File *input;
    bool is_rendered; /* so only the values that its source file holds have a line */
    bool is_patch;
    bool is_listed; /* by a kustomization, among its resources */
    bool is_applied_by_flux;
    const char *default_namespace; /* or NULL */
    Value *argo_application;       /* the Application that renders the object, or NULL */
    const Value *secrets;          /* a list of what rendering took from Secrets, or NULL */
    Text application;
    Text scope;       /* objects with the same scope share their CRDs */
    Text folder;      /* of its file, or of the PATH's file that led to it */
    Text apply_group; /* objects in the same group are applied to one cluster */
    /* The members below are set once the object's own fields have been checked. */
    bool keeps_live_replicas; /* a sync leaves the cluster's replicas as they are */
    Text identity, namespace;
    Text shown_identity, shown_application; /* with no secret in them */
} LintedObject;

typedef VECTOR(LintedObject) LintedObjects;

/* What the kustomizations among plain files say. All zero is empty. */
typedef struct {
    Table kustomized;         /* the folders that they pick files from */
    Table resources, patches; /* for each file, the folder of one that lists it */
} Layout;

/* The folder of the plain file, kustomization or chart that led to `file`. `root` is its first
 * application. */
Text layout_entry_folder(Arena *arena, const File *file, const Origin *root);
/* Records what the kustomization in the folder of `file` lists. */
void layout_add_kustomization(Layout *layout, Arena *arena, const char *file,
                              const Value *kustomization);
/* Gives each object its `apply_group`, and marks the patches and what Flux applies. */
void layout_apply(const Layout *layout, Arena *arena, LintedObjects *objects);
void layout_free(Layout *layout);

/* A list of the objects in a source file, which is empty if that cannot be parsed. */
Value *source_lines_parse(Arena *arena, Text text);
/* Gives each value of `rendered` its line among the objects of `sources`, or else none. */
void source_lines_give(Value *rendered, const Value *sources);

/* Whether a plain file has a word such as `on` for this boolean, which kustomize takes for text. */
bool source_lines_has_old_boolean(const char *file, const Value *value);

/* The type that the schema wants and the value lacks, or NULL. */
const char *lint_missed_type(const Schema *schema, const Value *value);
Text lint_fix_unknown_field(Arena *arena, const Site *site);
/* The fix if the name is a few letters from that of a field, or else "". */
Text lint_fix_spelling(Arena *arena, const Site *site);

/* Adds a finding about the value at `site`. The texts must last as long as the findings. */
void lint_report(LintResult *result, const LintedObject *object, LintCheck check, const Site *site,
                 Text problem, Text fix);

/* Adds a finding about the object whose location and path are filled in already. */
void lint_add(LintResult *result, const LintedObject *object, Finding finding);

/* Whether the object will be sent by a client-side apply, as far as the input shows. */
bool lint_is_client_side(const LintedObject *object, const Canon *canon);

/* Checks of one object, which `canon` has opened and left unchanged. */
void lint_fields(LintResult *result, const LintedObject *object, const Canon *canon);
void lint_size(LintResult *result, const LintedObject *object, const Canon *canon);
void lint_api_version(LintResult *result, const LintedObject *object, const Canon *canon);

/* Finds the fields that will stay OutOfSync, but for those that the findings from `first` on name.
 */
bool lint_out_of_sync(LintResult *result, size_t first, const LintedObject *object,
                      const Engine *engine, const Canon *canon);

/* Whether the object's Application ignores its replicas, also when it syncs. */
bool lint_keeps_live_replicas(const LintedObject *object, const Engine *engine, Arena *scratch);

/* Checks of the objects together. */
void lint_repeats(LintResult *result, const LintedObjects *objects);
void lint_autoscaled_replicas(LintResult *result, const LintedObjects *objects);
bool lint_on_server(LintResult *result, const LintedObjects *objects, const Engine *engine,
                    const ThrowawayServer *server, Error *error);

#endif
