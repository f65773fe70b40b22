/* A client-side apply keeps the whole manifest in an annotation, and annotations have a limit. */
#include "normalizers/argocd/obstacles.h"
#include "normalizers/deployers/argocd.h"
#include "normalizers/lint/lint.h"

bool lint_is_client_side(const LintedObject *object, const Canon *canon) {
    ArgoMode mode = canon->policy->argo_mode;
    return !object->is_patch && !object->is_applied_by_flux &&
           (mode != ARGO_MODE_SERVER_SIDE_APPLY ||
            argocd_has_sync_option(object->argo_application, "ServerSideApply=true")) &&
           deployer_manner(object->argo_application, object->object).is_client_side;
}

void lint_size(LintResult *result, const LintedObject *object, const Canon *canon) {
    if (!lint_is_client_side(object, canon))
        return;
    size_t size = client_side_annotation_size(canon->arena, object->object);
    if (size > MOST_ANNOTATION_BYTES)
        lint_report(result, object, LINT_TOO_LARGE, &canon->root,
                    arena_format(&result->report.arena,
                                 "a client-side apply needs %zu bytes of annotations for it, and "
                                 "the server refuses more than %d",
                                 size, MOST_ANNOTATION_BYTES),
                    text_of("use server-side apply, which in Argo CD is ServerSideApply=true"));
}
