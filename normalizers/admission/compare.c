/* The sides are compared twice. The first time finds the pairs that drift, and the second has what
 * the server would store in place of each of their desired objects. */
#include "normalizers/admission/answer.h"
#include "src/base/table.h"
#include "src/write/hash.h"

typedef struct {
    Report first;
    Arena arena;
    Answer *answers;
    const Drift **drifts; /* the first report's, one for each answer */
    size_t count;
    Table by_object, by_subject; /* the answers */
} Asking;

static Text object_key(Arena *arena, const Value *object, const Origin *origin) {
    Buffer scratch = {0};
    Hash hash = hash_value(&scratch, object);
    buffer_free(&scratch);
    return arena_format(arena, "%s %p", hash.hex, (const void *)origin);
}

static Text subject_key(Arena *arena, Subject subject) {
    return arena_format(arena, "%.*s\n%.*s", TEXT_ARGS(subject.cluster),
                        TEXT_ARGS(subject.identity));
}

static Answer *answer_for(Asking *asking, Subject subject) {
    return table_get(&asking->by_subject, subject_key(&asking->arena, subject));
}

static void list_questions(Asking *asking) {
    Arena *arena = &asking->arena;
    asking->answers = arena_array(arena, asking->first.drifts.count, sizeof(Answer));
    asking->drifts =
        (const Drift **)arena_array(arena, asking->first.drifts.count, sizeof(Drift *));
    for (size_t i = 0; i < asking->first.drifts.count; i++) {
        const Drift *drift = &asking->first.drifts.items[i];
        if (!drift->desired)
            continue;
        Answer *answer = &asking->answers[asking->count];
        asking->drifts[asking->count++] = drift;
        *answer = (Answer){.desired = drift->desired, .origin = drift->origin};
        table_put(&asking->by_object, object_key(arena, drift->desired, drift->origin), answer);
        table_put(&asking->by_subject, subject_key(arena, drift->subject), answer);
    }
}

/* A value that differs each time excuses nothing. And what a controller has set since, such as an
 * autoscaler's replicas, must not turn into drift because the server has a default for it. */
static void revert_what_says_nothing(Asking *asking) {
    for (Answer *answer = asking->answers; answer != END_OF(asking->answers, asking->count);
         answer++)
        for (size_t i = answer->unstable->count; answer->stored && i--;)
            if (!answer_revert(answer, value_text(answer->unstable->items[i]), &asking->arena))
                answer->stored = NULL;
    for (size_t i = 0; i < asking->first.notes.count; i++) {
        const Note *note = &asking->first.notes.items[i];
        Answer *answer = note->kind == NOTE_EXCUSED ? answer_for(asking, note->subject) : NULL;
        if (answer && answer->stored)
            answer_revert(answer, note->path, &asking->arena);
    }
}

static void substitute(const void *context, Task *task) {
    const Asking *asking = context;
    const Answer *answer =
        table_get(&asking->by_object, object_key(task->arena, task->object, task->file->origin));
    if (answer && answer->stored)
        task->object = value_copy(task->arena, answer->stored);
}

static bool still_drifts(const Drift *drift, Text path) {
    for (size_t i = 0; drift && i < drift->change_count; i++)
        if (answer_path_is_within(drift->changes[i].path, path))
            return true;
    return false;
}

/* Notes what the answers settled, and says why they did not settle the rest. */
static void explain(Asking *asking, Report *report) {
    Drift **left = (Drift **)arena_array(&asking->arena, asking->count, sizeof(Drift *));
    for (size_t i = 0; i < report->drifts.count; i++) {
        Drift *drift = &report->drifts.items[i];
        const Answer *answer = answer_for(asking, drift->subject);
        if (!answer)
            continue;
        left[answer - asking->answers] = drift;
        Buffer remark = {0};
        answer_write_remark(&remark, answer);
        if (remark.size)
            drift->remark = arena_text(&report->arena, buffer_text(&remark));
        buffer_free(&remark);
    }
    for (size_t i = 0; i < asking->count; i++) {
        const Drift *before = asking->drifts[i];
        for (size_t j = 0; j < before->change_count; j++)
            if (!still_drifts(left[i], before->changes[j].path))
                VECTOR_PUSH(report->notes) = (Note){.subject = before->subject,
                                                    .kind = NOTE_ADMITTED,
                                                    .path = before->changes[j].path};
    }
    arena_adopt(&report->arena, &asking->first.arena);
    report_sort(report);
}

static void stay_silent(const char *message) {
    (void)message;
}

static bool compare_again(const Engine *engine, Comparison comparison, Asking *asking,
                          Report *report, Error *error) {
    revert_what_says_nothing(asking);
    comparison.substitute = substitute;
    comparison.context = asking;
    comparison.stream.warn = stay_silent; /* it has all been said */
    comparison.stream.progress = NULL;
    if (!engine_compare(engine, &comparison, report, error))
        return false;
    explain(asking, report);
    return true;
}

bool engine_compare_admitted(const Engine *engine, const Comparison *comparison,
                             const ApiServer *server, Report *report, Error *error) {
    Asking asking = {0};
    Comparison first = *comparison;
    first.keeps_desired = true;
    *report = (Report){0};
    bool ok = engine_compare(engine, &first, &asking.first, error);
    list_questions(&asking);
    ok = ok && answers_get(engine, server, asking.answers, asking.count, &asking.arena, error) &&
         compare_again(engine, *comparison, &asking, report, error);
    report_free(&asking.first);
    table_free(&asking.by_object);
    table_free(&asking.by_subject);
    arena_free(&asking.arena);
    return ok;
}
