/* Hands the pairs, and then the objects with no partner, to the queue. Several applications may
 * render the same object. Each copy is compared, unless that would only repeat another's result. */
#include "normalizers/compare/describe.h"
#include "normalizers/compare/omissions.h"
#include "normalizers/compare/queue.h"
#include "normalizers/compare/revisions.h"
#include "normalizers/rules/rules.h"

typedef struct {
    Sides *sides;
    InspectionQueue *queue;
    Report *report;
    Error *error;
} Feeder;

static void note(Report *report, NoteKind kind, const ObjectRecord *record,
                 const ObjectRecord *other) {
    const Origin *origin = other->file->origin;
    Text application = text_of(origin && origin->application ? origin->application : "");
    VECTOR_PUSH(report->notes) = (Note){.subject = describe_subject(report, record, record, false),
                                        .kind = kind,
                                        .detail = arena_text(&report->arena, application)};
}

static const ObjectRecord *from_same_application(const ObjectRecord *copies,
                                                 const ObjectRecord *record) {
    while (copies && !record_same_application(copies, record))
        copies = copies->next_copy;
    return copies;
}

static const ObjectRecord *with_same_hash(const ObjectRecord *copies, const ObjectRecord *record) {
    while (copies && !hash_equal(&copies->hash, &record->hash))
        copies = copies->next_copy;
    return copies;
}

static const ObjectRecord *partner_among(const ObjectRecord *copies, const ObjectRecord *record) {
    const ObjectRecord *partner = from_same_application(copies, record);
    partner = partner ? partner : with_same_hash(copies, record);
    return partner ? partner : copies;
}

/* The contents that have been compared so far for one object. */
typedef struct {
    Arena arena;
    Table seen;
    bool against_live;
} Compared;

/* Two revisions may differ in what the hash overlooks. */
static Hash content_of(const Compared *compared, const ObjectRecord *record) {
    return compared->against_live ? record->hash : hash_text(record->packed);
}

static bool is_new(Compared *compared, const ObjectRecord *baseline,
                   const ObjectRecord *candidate) {
    Text key = arena_format(&compared->arena, "%s%s", content_of(compared, baseline).hex,
                            candidate ? content_of(compared, candidate).hex : "");
    bool is_seen = table_get(&compared->seen, key);
    table_put(&compared->seen, key, compared);
    return !is_seen;
}

static bool add_copies(const Feeder *feeder, const ObjectRecord *baseline,
                       const ObjectRecord *candidate) {
    Compared compared = {.against_live = candidate->is_live};
    bool ok = true;
    for (const ObjectRecord *copy = candidate; ok && copy; copy = copy->next_copy) {
        const ObjectRecord *partner = partner_among(baseline, copy);
        is_new(&compared, partner, NULL);
        ok = !is_new(&compared, partner, copy) ||
             queue_add(feeder->queue, partner, copy, false, feeder->error);
    }
    for (const ObjectRecord *copy = baseline; ok && copy; copy = copy->next_copy)
        ok = !is_new(&compared, copy, NULL) ||
             queue_add(feeder->queue, copy, partner_among(candidate, copy), false, feeder->error);
    table_free(&compared.seen);
    arena_free(&compared.arena);
    return ok;
}

static bool add_pair(const Feeder *feeder, const ObjectRecord *baseline) {
    const ObjectRecord *candidate = baseline->partner;
    if (report_is_of_revisions(feeder->report) && !from_same_application(baseline, candidate) &&
        !from_same_application(candidate, baseline))
        note(feeder->report, NOTE_MOVED, candidate, baseline);
    if (baseline->next_copy || candidate->next_copy)
        return add_copies(feeder, baseline, candidate);
    return queue_add(feeder->queue, baseline, candidate, false, feeder->error);
}

static bool add_alone(const Feeder *feeder, const Side *side, const ObjectRecord *first) {
    bool is_baseline = side == &feeder->sides->baseline;
    for (const ObjectRecord *copy = first; copy; copy = copy->next_copy)
        if (with_same_hash(first, copy) == copy &&
            !queue_add(feeder->queue, is_baseline ? copy : NULL, is_baseline ? NULL : copy, false,
                       feeder->error))
            return false;
    return true;
}

static void note_copies(const Feeder *feeder, const Side *side) {
    for (size_t i = 0; i < side->objects.count; i++) {
        const ObjectRecord *first = side->objects.items[i];
        for (const ObjectRecord *copy = first->next_copy; copy; copy = copy->next_copy)
            note(feeder->report,
                 hash_equal(&first->hash, &copy->hash) ? NOTE_SHARED : NOTE_CONFLICT, copy, first);
    }
}

/* A Service with no selector has Endpoints that someone wrote, and those are compared. */
static bool is_endpoints_of_service(Side *side, const ObjectRecord *record) {
    if (!record->is_live || !record_is(record, "Endpoints"))
        return false;
    const ObjectRecord *service =
        table_get(&side->by_key, record_key_as(&side->arena, record, "Service"));
    return service && service->selects_pods;
}

/* An exported file looks live in every revision. What gives it away is that most objects beside it
 * do not, or that the baseline is all exports too and it has no managedFields. */
static bool is_between_files(const Sides *sides, const Side *side, const ObjectRecord *record) {
    const Side *baseline = &sides->baseline;
    const Side *candidate = &sides->candidate;
    if (candidate->live_count && 2 * candidate->live_count <= candidate->read_count)
        return true;
    return side == candidate && baseline->live_count &&
           baseline->live_count == baseline->read_count && !record->has_managed_fields;
}

/* A controller that alone wrote one of git's objects is the deploy tool. The caller frees them. */
static Table list_deploying_controllers(const Side *side) {
    Table names = {0};
    for (size_t i = 0; i < side->objects.count; i++)
        if (side->objects.items[i]->is_paired)
            table_put(&names, side->objects.items[i]->sole_controller, side->objects.items[i]);
    return names;
}

static bool add_unpaired(const Feeder *feeder, Side *side, const Side *other) {
    OmissionIndex omitted;
    omissions_index(&omitted, other->input->omissions);
    const Value *settings = rules_settings(feeder->sides->policy.rules);
    Table deploying = list_deploying_controllers(side);
    bool ok = true;
    for (size_t i = 0; ok && i < side->objects.count; i++) {
        ObjectRecord *record = side->objects.items[i];
        if (record->is_paired || omissions_cover(&omitted, record) ||
            omissions_cover_tracked(&omitted, record, settings))
            continue;
        if (side == &feeder->sides->candidate && is_endpoints_of_service(side, record))
            record->why_generated = "its Service has a selector";
        else if (record->is_live && record->sole_controller.size &&
                 !table_get(&deploying, record->sole_controller))
            record->why_generated = "only controllers wrote it";
        record->is_between_files = is_between_files(feeder->sides, side, record);
        ok = add_alone(feeder, side, record);
    }
    table_free(&deploying);
    omissions_free(&omitted);
    return ok;
}

bool queue_add_sides(InspectionQueue *queue, Sides *sides, Report *report, Error *error) {
    Feeder feeder = {sides, queue, report, error};
    revisions_mark_autoscaled(sides);
    note_copies(&feeder, report->against_live ? &sides->baseline : &sides->candidate);
    for (size_t i = 0; i < sides->baseline.objects.count; i++) {
        const ObjectRecord *baseline = sides->baseline.objects.items[i];
        if (baseline->partner && !add_pair(&feeder, baseline))
            return false;
    }
    return add_unpaired(&feeder, &sides->baseline, &sides->candidate) &&
           add_unpaired(&feeder, &sides->candidate, &sides->baseline);
}
