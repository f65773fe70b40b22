/* What hosts see of lint/: the linter. */
#ifndef KUBECANON_LINT_PUBLIC_H
#define KUBECANON_LINT_PUBLIC_H

#include "normalizers/admission/public.h"
#include "normalizers/canon/public.h"
#include "normalizers/report/report.h"

typedef struct {
    Report report;    /* its findings come by file and line */
    unsigned skipped; /* a bit for each LintCheck */
    size_t objects, without_schema;
    size_t maybe_newer;     /* kinds and fields that were let pass, as the release may have them */
    bool has_argo_settings; /* an argocd-cm was given or found */
} LintResult;

typedef struct {
    bool by_dir;      /* each directory is a cluster of its own */
    unsigned skipped; /* a bit for each LintCheck */
    /* The text of a rendered object's source file, which is empty if that is not at hand. The
     * function may be NULL. */
    Text (*read_source)(void *context, const char *file, Arena *arena);
    void *context;
    const ThrowawayServer *server; /* to ask as well; may be NULL */
} LintOptions;

/* A Linter borrows the engine, and is for one thread. The caller frees it. */
typedef struct Linter Linter;
Linter *linter_new(const Engine *engine, const LintOptions *options);
void linter_free(Linter *linter);

void linter_add(Linter *linter, const Task *task);
/* Tells the linter of the kustomization in the folder of `file`, which says what is a patch. */
void linter_add_kustomization(Linter *linter, const char *file, const Value *kustomization);
/* Checks all that was added. The linter owns the result, which is NULL after an error. */
const LintResult *linter_finish(Linter *linter, Error *error);

#endif
