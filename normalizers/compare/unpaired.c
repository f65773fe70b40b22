/* An object that only one side has. */
#include "normalizers/compare/application.h"
#include "normalizers/compare/describe.h"
#include "normalizers/compare/inspect.h"
#include "normalizers/compare/opaque.h"
#include "normalizers/rules/rules.h"

/* A live object that names no application may have come from any. */
static const Value *secrets_within_reach(const Comparison *comparison, const ObjectRecord *live) {
    const FileList *files = comparison->baseline.files;
    if (live->file->origin && live->file->origin->declaration)
        return record_secrets(live);
    for (size_t i = 0; files && i < files->count; i++)
        if (files->items[i].origin && files->items[i].origin->secrets)
            return files->items[i].origin->secrets;
    return NULL;
}

static bool describe_whole(Inspector *inspector, const ObjectRecord *record, Canon *canon,
                           Drift *drift) {
    Report *report = inspector->report;
    SideId side = drift->state == STATE_ADDED ? SIDE_TO : SIDE_FROM;
    Pair pair = {.show_secrets = inspector->comparison->show_secrets};
    pair.sides[side] = canon;
    pair.secrets[side] = record_secrets(record);
    if (record->is_live)
        pair.secrets[!side] = secrets_within_reach(inspector->comparison, record);
    /* A plain list of what a cluster lacks or has besides stays a line for each object. */
    bool is_brief = report->against_live && !report->is_repository;
    if (is_brief && !inspector->comparison->wants_text)
        return true;
    if (!inspector->comparison->wants_text)
        opaque_drop_sops_metadata(canon->root.value);
    canon->records_dropped = true;
    if (!canon_normalize(canon))
        return false;
    if (inspector->comparison->wants_text)
        drift->patch = describe_patch(report, &pair);
    else
        drift->body = describe_body(report, &pair, side, &drift->hides_body);
    const char *loss = drift->state == STATE_REMOVED && !is_brief ? rules_loss(canon) : NULL;
    drift->loss = loss ? describe_name(&report->arena, loss).data : NULL;
    return true;
}

bool inspect_alone(Inspector *inspector, const ObjectRecord *record, bool is_baseline) {
    Report *report = inspector->report;
    const Comparison *comparison = inspector->comparison;
    Subject subject = describe_subject(report, record, record, comparison->show_secrets);
    bool may_pass = comparison->profile != PROFILE_SERVER_PAIR && !record->is_between_files;
    if (!is_baseline && record->why_generated && may_pass) {
        VECTOR_PUSH(report->notes) = (Note){
            .subject = subject, .kind = NOTE_GENERATED, .detail = text_of(record->why_generated)};
        return true;
    }
    Canon canon;
    Policy policy = record_policy(record, &inspector->policy);
    record_open(record, &canon, &policy, &inspector->scratch, inspector->error);
    if (report->against_live && may_pass &&
        application_has_hook(record->file->origin, canon.root.value)) {
        VECTOR_PUSH(report->notes) = (Note){.subject = subject, .kind = NOTE_HOOK};
        return true;
    }
    if (report->against_live && may_pass && is_baseline &&
        application_upkeep(record->file->origin, canon.root.value) == UPKEEP_NONE) {
        VECTOR_PUSH(report->notes) = (Note){.subject = subject, .kind = NOTE_UNKEPT};
        return true;
    }
    Drift drift = {.subject = subject,
                   .state = is_baseline == report->against_live ? STATE_ADDED : STATE_REMOVED};
    if (!describe_whole(inspector, record, &canon, &drift))
        return false;
    VECTOR_PUSH(report->drifts) = drift;
    return true;
}
