#include "normalizers/stakes/stakes.h"

#include "normalizers/compare/compare.h"
#include "normalizers/stakes/public.h"
#include "src/value/pack.h"

Text assessment_application(Assessment *assessment, Subject subject) {
    return arena_format(&assessment->arena, "%.*s\n%.*s\n%.*s", TEXT_ARGS(subject.cluster),
                        TEXT_ARGS(subject.folder), TEXT_ARGS(subject.application));
}

bool assessment_touches(Assessment *assessment, Subject subject) {
    return table_get(&assessment->touched, assessment_application(assessment, subject));
}

static Text object_key(Assessment *assessment, Subject subject) {
    return arena_format(&assessment->arena, "%s\n%.*s",
                        assessment_application(assessment, subject).data,
                        TEXT_ARGS(subject.identity));
}

static void touch_declared(Assessment *assessment, const ObjectRecord *record, SideId side) {
    Arena scratch = {0};
    const Declared *declared =
        declared_by_record(assessment, side, record, value_unpack(&scratch, record->packed.data));
    if (declared && declared->origin) {
        Subject subject = describe_origin(&scratch, declared->origin);
        table_put(&assessment->touched, assessment_application(assessment, subject), assessment);
    }
    arena_free(&scratch);
}

static void find_touched(Assessment *assessment) {
    for (size_t i = 0; i < assessment->report->drifts.count; i++) {
        const Drift *drift = &assessment->report->drifts.items[i];
        table_put(&assessment->touched, assessment_application(assessment, drift->subject),
                  assessment);
        table_put(&assessment->touched, object_key(assessment, drift->subject), assessment);
        for (SideId side = 0; side < SIDE_COUNT; side++)
            if (drift->records[side] && !drift->records[side]->is_builtin)
                touch_declared(assessment, drift->records[side], side);
    }
}

/* Only the new side says which variables Flux refuses, so that is news where the change reaches. */
static void assess_notes(Assessment *assessment) {
    Report *report = assessment->report;
    for (size_t i = 0; report->is_repository && i < report->notes.count; i++) {
        Note *note = &report->notes.items[i];
        bool is_touched =
            note->subject.identity.size
                ? table_get(&assessment->touched, object_key(assessment, note->subject)) != NULL
                : assessment_touches(assessment, note->subject);
        is_touched |= note->is_new;
        note->is_untouched = note->kind > NOTE_FAILED && note->kind != NOTE_UNTRIED && !is_touched;
        if (note->kind != NOTE_REFUSED || !is_touched)
            continue;
        Subject subject = note->subject;
        subject.identity = subject.application;
        report_add_stake(report, STAKE_REFUSE, subject, "will be refused by Flux", note->detail);
    }
}

const char *pause_delay(Pause pause) {
    static const char *const delays[] = {[PAUSE_NONE] = "",
                                         [PAUSE_MANUAL_SYNC] = " (at the next sync)",
                                         [PAUSE_SUSPENDED] = " (once Flux is resumed)"};
    return delays[pause];
}

void case_add_stake(const Case *item, StakeClass class, const char *outcome, Text detail) {
    const char *delay = pause_delay(class == STAKE_HELD ? PAUSE_NONE : item->pause);
    report_add_stake(item->assessment->report, class, item->drift->subject,
                     arena_format(item->arena, "%s%s", outcome, delay).data, detail);
}

static bool assess_object(Assessment *assessment, Drift *drift, Arena *scratch) {
    Case item = {.assessment = assessment, .drift = drift, .arena = scratch};
    item.pair.show_secrets = assessment->sides->comparison->show_secrets;
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        const ObjectRecord *record = drift->records[side];
        if (!record)
            continue;
        item.policies[side] = record_policy(record, &assessment->sides->policy);
        item.policies[side].profile = profile_get(PROFILE_REVISION);
        record_open(record, &item.canons[side], &item.policies[side], scratch, assessment->error);
        item.as_read[side] = value_copy(scratch, item.canons[side].root.value);
        item.canons[side].records_dropped = true;
        if (!canon_normalize(&item.canons[side]))
            return false;
        item.pair.sides[side] = &item.canons[side];
        item.pair.secrets[side] = record_secrets(record);
        item.pair.declaration = record_declaration(record);
    }
    assess_fate(&item);
    assess_access(&item);
    arena_reset(scratch);
    return true;
}

/* A sync of its application makes such an object anew, even if the object itself is unchanged. */
static bool assess_unchanged(Assessment *assessment, const ObjectRecord *record, Arena *scratch) {
    const Value *declaration = record_declaration(record);
    const ObjectRecord *old = table_get(&assessment->sides->baseline.by_key, record->key);
    if (deployer_of(declaration) != &argocd_deployer || !old)
        return true;
    Subject place = describe_origin(scratch, record->file->origin);
    bool is_made_anew =
        assessment_touches(assessment, place) &&
        deployer_manner(declaration, value_unpack(scratch, record->packed.data)).recreates;
    arena_reset(scratch);
    if (!is_made_anew)
        return true;
    Drift drift = {.subject = describe_subject(assessment->report, record, record,
                                               assessment->sides->comparison->show_secrets),
                   .records = {old, record}};
    return assess_object(assessment, &drift, scratch);
}

static bool assess_objects(Assessment *assessment) {
    Report *report = assessment->report;
    const Side *new = &assessment->sides->candidate;
    Arena scratch = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < report->drifts.count; i++) {
        Drift *drift = &report->drifts.items[i];
        if (drift->is_unknown)
            report_add_stake(report, STAKE_UNKNOWN, drift->subject, "has an edit of unknown effect",
                             text_of(""));
        else if (drift->records[SIDE_FROM] || drift->records[SIDE_TO])
            ok = assess_object(assessment, drift, &scratch);
    }
    for (size_t i = 0; i < new->objects.count; i++)
        for (const ObjectRecord *copy = new->objects.items[i]; ok &&copy; copy = copy->next_copy)
            ok = assess_unchanged(assessment, copy, &scratch);
    arena_free(&scratch);
    return ok;
}

static bool assess_changes(Assessment *assessment) {
    for (SideId side = 0; side < SIDE_COUNT; side++)
        declarations_find(assessment, side);
    find_touched(assessment);
    if (!assess_objects(assessment) || !assess_renames(assessment))
        return false;
    assess_declarations(assessment);
    assess_findings(assessment);
    return true;
}

static bool assess(const Engine *engine, const Sides *sides, Report *report, Error *error) {
    if (report->against_live)
        return !sides->comparison->server ||
               fail(error,
                    "--local-server is for two revisions, and the second side is live or empty");
    Assessment assessment = {.engine = engine, .sides = sides, .report = report, .error = error};
    bool ok = server_ask(&assessment) && (!report->drifts.count || assess_changes(&assessment));
    assess_refusals(&assessment);
    assess_notes(&assessment);
    assess_bumps(&assessment);
    report_sort(report);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        declarations_free(&assessment.declared[side]);
    table_free(&assessment.touched);
    table_free(&assessment.server_words);
    arena_free(&assessment.arena);
    return ok;
}

bool engine_review(const Engine *engine, const Comparison *comparison, Report *report,
                   Error *error) {
    return compare_and_then(engine, comparison, assess, report, error);
}
