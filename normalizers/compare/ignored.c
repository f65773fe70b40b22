#include "normalizers/compare/ignored.h"

struct IgnoredValue {
    Text path;
    const char *rule;
    const Value *value;
    IgnoredValue *next;
};

static void hear(void *context, const Step *step) {
    Ignored *ignored = context;
    if (step->action != STEP_DROPPED || strcmp(step->reason, "ignored") != 0)
        return;
    IgnoredValue *lost = ARENA_NEW(ignored->arena, IgnoredValue);
    *lost = (IgnoredValue){step->path, step->author, step->site->value, ignored->first};
    ignored->first = lost;
    table_put(&ignored->by_path, lost->path, lost);
}

void ignored_listen(Ignored *ignored, Canon *canon) {
    ignored->arena = canon->arena;
    canon->listener = hear;
    canon->listener_context = ignored;
}

void ignored_report(const Ignored sides[2], Subject subject, Report *report) {
    for (size_t side = 0; side < 2; side++) {
        for (const IgnoredValue *lost = sides[side].first; lost; lost = lost->next) {
            const IgnoredValue *other = table_get(&sides[!side].by_path, lost->path);
            if (other && (side || value_equal(lost->value, other->value)))
                continue;
            VECTOR_PUSH(report->notes) =
                (Note){.subject = subject,
                       .kind = NOTE_IGNORED,
                       .path = arena_text(&report->arena, lost->path),
                       .detail = arena_text(&report->arena, text_of(lost->rule))};
        }
    }
}

void ignored_free(Ignored *ignored) {
    table_free(&ignored->by_path);
}
