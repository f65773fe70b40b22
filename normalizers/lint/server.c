/* What a throwaway server refuses of the objects, if it gets them as new. */
#include "normalizers/admission/trial.h"
#include "normalizers/lint/lint.h"

/* Our own finding about a field has the fix, too. The server names no list item in a wrong type. */
static bool is_found_already(const LintResult *result, size_t count, const LintedObject *object,
                             const Refusal *refusal) {
    for (size_t i = 0; i < count; i++) {
        const Finding *finding = &result->report.findings.items[i];
        if (finding->input != object->input ||
            !text_equal(finding->subject.identity, object->shown_identity))
            continue;
        if (finding->check == LINT_WRONG_TYPE ? text_starts(refusal->reason, "cannot unmarshal")
            : finding->check == LINT_UNKNOWN_FIELD
                ? text_is(refusal->reason, "unknown field") ||
                      text_starts(refusal->reason, "field not declared")
                : finding->check == LINT_API_VERSION && text_is(refusal->path, ".apiVersion"))
            return true;
    }
    return false;
}

static const char *verb_of(RefusalKind kind) {
    if (kind == REFUSES_FIELD)
        return "drops it";
    return kind == REFUSES_PODS ? "refuses its pods" : "refuses it";
}

static void add_word(LintResult *result, size_t own_findings, const LintedObject *object,
                     const Applicant *applicant) {
    Arena *arena = &result->report.arena;
    for (const Refusal *refusal = applicant->refusals; refusal; refusal = refusal->next)
        if (!is_found_already(result, own_findings, object, refusal))
            lint_add(
                result, object,
                (Finding){.check = LINT_REFUSED,
                          .location = location_of(refusal->place, object->location),
                          .path = refusal->path,
                          .problem = arena_format(arena, "the server %s: %s",
                                                  verb_of(refusal->kind), refusal->reason.data),
                          .fix = text_of("")});
    if (applicant->doubt.size)
        VECTOR_PUSH(result->report.notes) =
            (Note){{.identity = object->shown_identity, .application = object->application},
                   NOTE_UNTRIED,
                   .detail = applicant->doubt};
}

bool lint_on_server(LintResult *result, const LintedObjects *objects, const Engine *engine,
                    const ThrowawayServer *server, Error *error) {
    Arena *arena = &result->report.arena;
    Applicant *applicants = arena_array(arena, objects->count, sizeof *applicants);
    size_t count = 0;
    for (size_t i = 0; i < objects->count; i++) {
        const LintedObject *object = &objects->items[i];
        if (!object->is_patch)
            applicants[count++] =
                (Applicant){.new = object->object,
                            .cluster = object->scope,
                            .group = object->is_rendered ? text_of("") : object->apply_group,
                            .namespace = object->default_namespace ? object->default_namespace
                                                                   : engine_namespace(engine),
                            .origin = object->input->origin,
                            .secrets = {NULL, object->secrets}};
    }
    TrialOptions options = {engine, .server = server};
    trial_hint_release(&options, &result->report);
    if (!trial_run(&options, applicants, count, arena, error))
        return false;
    size_t own_findings = result->report.findings.count;
    for (size_t i = 0; i < objects->count; i++)
        if (!objects->items[i].is_patch)
            add_word(result, own_findings, &objects->items[i], applicants++);
    return true;
}
