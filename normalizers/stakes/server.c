/* What a throwaway server says of the new side. Its word replaces the guess that is made without
 * one. */
#include "normalizers/admission/trial.h"
#include "normalizers/stakes/stakes.h"
#include "src/value/pack.h"

#include <stdlib.h>

typedef struct Hearing {
    ServerWord word;
    Subject subject;
    const char *file;
    const Refusal *refusals;
    Text doubt;
    struct Hearing *next;
} Hearing;

typedef struct {
    Assessment *assessment;
    VECTOR(Applicant) applicants;
    VECTOR(const ObjectRecord *) records; /* of each applicant */
} Applicants;

static Text key_of(Assessment *assessment, Subject subject) {
    return arena_format(&assessment->arena, "%.*s\n%.*s\n%.*s", TEXT_ARGS(subject.cluster),
                        TEXT_ARGS(subject.folder), TEXT_ARGS(subject.identity));
}

ServerWord *server_word_on(Assessment *assessment, Subject subject) {
    ServerWord *word = assessment->hearings
                           ? table_get(&assessment->server_words, key_of(assessment, subject))
                           : NULL;
    return word ? word : arena_array(&assessment->arena, 1, sizeof *word);
}

/* A further application that renders the same object is tried apart from the first. */
static void add(Applicants *all, const ObjectRecord *old, const ObjectRecord *new, bool is_copy) {
    Arena *arena = &all->assessment->arena;
    const ObjectRecord *record = new ? new : old;
    Applicant applicant = {
        .old = old ? value_unpack(arena, old->packed.data) : NULL,
        .cluster = record_key_part(record, KEY_CLUSTER),
        .group = arena_format(arena, "%s\n%s", record->folder.data,
                              is_copy ? record_application(record).data : ""),
        .namespace = record_policy(record, &all->assessment->sides->policy).namespace,
        .origin = record->file->origin,
        .is_shared = !is_copy && record->next_copy,
        .secrets = {old ? record_secrets(old) : NULL, new ? record_secrets(new) : NULL}};
    if (new)
        applicant.new = old &&text_equal(old->packed, new->packed)
                            ? applicant.old
                            : value_unpack(arena, new->packed.data);
    else
        applicant.is_pruned = !fate_spares(all->assessment, applicant.origin, applicant.old);
    VECTOR_PUSH(all->applicants) = applicant;
    VECTOR_PUSH(all->records) = record;
}

static const ObjectRecord *find_old(const Side *side, const ObjectRecord *new) {
    const ObjectRecord *first = table_get(&side->by_key, new->key);
    for (const ObjectRecord *copy = first; copy; copy = copy->next_copy)
        if (record_same_application(copy, new))
            return copy;
    for (size_t i = 0; !new->has_name &&i < side->objects.count; i++)
        if (text_equal(side->objects.items[i]->key, new->key) &&
            text_equal(side->objects.items[i]->packed, new->packed))
            return side->objects.items[i];
    return first;
}

static void gather(Applicants *all) {
    const Side *old = assessment_side(all->assessment, SIDE_FROM);
    const Side *new = assessment_side(all->assessment, SIDE_TO);
    for (size_t i = 0; i < old->objects.count; i++)
        if (!table_get(&new->by_key, old->objects.items[i]->key))
            add(all, old->objects.items[i], NULL, false);
    for (size_t i = 0; i < new->objects.count; i++) {
        const ObjectRecord *first = new->objects.items[i];
        for (const ObjectRecord *copy = first; copy; copy = copy->next_copy)
            if (copy == first || !text_equal(copy->packed, first->packed))
                add(all, find_old(old, copy), copy, copy != first);
    }
}

static void add_refusal(Assessment *assessment, const Hearing *hearing, const Refusal *refusal) {
    static const char *const outcomes[] = {
        [REFUSES_APPLY] = "will be refused",
        [REFUSES_FIELD] = "will lose a field",
        [REFUSES_PODS] = "will have its pods refused",
        [REFUSES_UPDATE] = "will be deleted and made anew",
        [REFUSES_DELETION] = "cannot be pruned",
        [REFUSES_NEXT_UPDATE] = "will be refused at its next update",
    };
    Arena *arena = &assessment->arena;
    Text detail = arena_format(arena, "%s%s%s (in %s)", refusal->path.data,
                               refusal->path.size ? ": " : "", refusal->reason.data, hearing->file);
    if (refusal->kind == REFUSES_CREATION) {
        report_hint(assessment->report,
                    "%s may stay under its new CRD, but could not be created: %s",
                    hearing->subject.identity.data, detail.data);
        return;
    }
    bool destroys = refusal->kind == REFUSES_UPDATE;
    const char *loss = destroys ? hearing->word.loss : NULL;
    Text outcome = arena_format(arena, "%s%s%s%s", outcomes[refusal->kind], loss ? ", which " : "",
                                loss ? loss : "", pause_delay(hearing->word.pause));
    report_add_stake(assessment->report, destroys ? STAKE_DESTROY : STAKE_REFUSE, hearing->subject,
                     outcome.data, detail);
}

void assess_refusals(Assessment *assessment) {
    Report *report = assessment->report;
    for (const Hearing *hearing = assessment->hearings; hearing; hearing = hearing->next) {
        for (const Refusal *refusal = hearing->refusals; refusal; refusal = refusal->next)
            add_refusal(assessment, hearing, refusal);
        if (hearing->doubt.size)
            VECTOR_PUSH(report->notes) =
                (Note){hearing->subject, NOTE_UNTRIED,
                       .detail = arena_text(&report->arena, hearing->doubt)};
    }
}

static void add_hearing(Assessment *assessment, const Applicant *applicant,
                        const ObjectRecord *record) {
    const Origin *origin = record->file->origin;
    Hearing *hearing = ARENA_NEW(&assessment->arena, Hearing);
    *hearing = (Hearing){{.is_final = applicant->is_judged},
                         describe_subject(assessment->report, record, record,
                                          assessment->sides->comparison->show_secrets),
                         origin && origin->file ? origin->file : record->location.file,
                         applicant->refusals,
                         applicant->doubt,
                         assessment->hearings};
    assessment->hearings = hearing;
    assessment->report->server.objects += applicant->is_sent;
    table_put(&assessment->server_words, key_of(assessment, hearing->subject), &hearing->word);
    for (const Refusal *refusal = applicant->refusals; refusal; refusal = refusal->next) {
        hearing->word.refuses |= refusal->kind == REFUSES_APPLY;
        hearing->word.recreates |= refusal->kind == REFUSES_UPDATE;
    }
}

bool server_ask(Assessment *assessment) {
    const Comparison *comparison = assessment->sides->comparison;
    TrialOptions options = {assessment->engine, comparison->server,
                            .shows_secrets = comparison->show_secrets};
    if (!comparison->server)
        return true;
    Applicants all = {.assessment = assessment};
    assessment->report->server.release = comparison->server->release;
    trial_hint_release(&options, assessment->report);
    gather(&all);
    bool ok = trial_run(&options, all.applicants.items, all.applicants.count, &assessment->arena,
                        assessment->error);
    for (size_t i = 0; ok && i < all.applicants.count; i++) {
        const Applicant *applicant = &all.applicants.items[i];
        if (applicant->is_judged || applicant->refusals || applicant->doubt.size)
            add_hearing(assessment, applicant, all.records.items[i]);
    }
    free(all.applicants.items);
    free((void *)all.records.items);
    return ok;
}
