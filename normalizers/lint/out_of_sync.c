/* What Argo CD will call OutOfSync however often it syncs. */
#include "normalizers/argocd/forecast.h"
#include "normalizers/lint/lint.h"

/* Whether a finding is about this field, or one that holds it. */
static bool is_named(const LintResult *result, size_t first, size_t end, Text path) {
    for (size_t i = first; i < end; i++) {
        Text named = result->report.findings.items[i].path;
        Text rest = text_from(path, named.size);
        if (text_starts(path, named.data) && (!rest.size || strchr(".[", rest.data[0])))
            return true;
    }
    return false;
}

/* One unknown field makes Argo CD compare the whole object as it is spelled, so the other
 * differences may go when that is mended. */
static bool is_faulty(const LintResult *result, size_t first) {
    for (size_t i = first; i < result->report.findings.count; i++) {
        LintCheck check = result->report.findings.items[i].check;
        if (check == LINT_UNKNOWN_FIELD || check == LINT_WRONG_TYPE || check == LINT_API_VERSION)
            return true;
    }
    return false;
}

static Text best_cure(const SyncField *field) {
    for (CureKind kind = CURE_MANIFEST; kind < CURE_KIND_COUNT; kind++)
        if (field->cures[kind].size)
            return field->cures[kind];
    return text_of("see kubecanon argocd diff");
}

bool lint_out_of_sync(LintResult *result, size_t first, const LintedObject *object,
                      const Engine *engine, const Canon *canon) {
    bool is_encrypted = map_get(object->object, "sops");
    if (object->is_patch || object->is_applied_by_flux || is_encrypted || is_faulty(result, first))
        return true;
    Task task = {.object = object->object,
                 .location = object->location,
                 .arena = canon->arena,
                 .error = canon->error};
    SyncObject forecast;
    if (!argocd_forecast(engine, &task, object->secrets, &forecast))
        return false;
    Arena *arena = &result->report.arena;
    size_t end = result->report.findings.count;
    for (size_t i = 0; i < forecast.field_count; i++) {
        const SyncField *field = &forecast.fields[i];
        if (!is_named(result, first, end, field->change.path))
            lint_add(result, object,
                     (Finding){.check = LINT_OUT_OF_SYNC,
                               .location = field->location,
                               .path = arena_text(arena, field->change.path),
                               .problem = arena_format(arena, "Argo CD will stay OutOfSync: %.*s",
                                                       TEXT_ARGS(field->explanation)),
                               .fix = arena_text(arena, best_cure(field))});
    }
    return true;
}
