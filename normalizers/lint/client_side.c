/* A client-side apply keeps the whole manifest in an annotation, and annotations have a limit. */
#include "normalizers/deployers/argocd.h"
#include "normalizers/lint/lint.h"
#include "normalizers/schema/last_applied.h"
#include "src/write/json.h"

enum { MOST_ANNOTATION_BYTES = 256 * 1024 };

bool lint_is_client_side(const LintedObject *object, const Canon *canon) {
    ArgoMode mode = canon->policy->argo_mode;
    return !object->is_patch && !object->is_applied_by_flux &&
           (mode != ARGO_MODE_SERVER_SIDE_APPLY ||
            argocd_has_sync_option(object->argo_application, "ServerSideApply=true")) &&
           deployer_manner(object->argo_application, object->object).is_client_side;
}

/* Go writes each of <, > and & as six bytes, and ends the text with a newline. */
static size_t last_applied_size(const Value *object) {
    Buffer json = {0};
    json_write(&json, object);
    size_t size = strlen(LAST_APPLIED) + json.size + 1;
    for (size_t i = 0; i < json.size; i++)
        size += strchr("<>&", json.data[i]) ? strlen("u003c") : 0;
    buffer_free(&json);
    return map_dig(object, "metadata.annotations") ? size : size + strlen("\"annotations\":{},");
}

void lint_size(LintResult *result, const LintedObject *object, const Canon *canon) {
    if (!lint_is_client_side(object, canon))
        return;
    Value *sent = value_copy(canon->arena, object->object);
    Value *annotations = map_dig(sent, "metadata.annotations");
    map_take(annotations, LAST_APPLIED);
    size_t size = last_applied_size(sent);
    for (size_t i = 0; i < map_count(annotations); i++)
        size += annotations->members[i].key.size + value_text(annotations->members[i].value).size;
    if (size > MOST_ANNOTATION_BYTES)
        lint_report(result, object, LINT_TOO_LARGE, &canon->root,
                    arena_format(&result->report.arena,
                                 "a client-side apply needs %zu bytes of annotations for it, and "
                                 "the server refuses more than %d",
                                 size, MOST_ANNOTATION_BYTES),
                    text_of("use server-side apply, which in Argo CD is ServerSideApply=true"));
}
