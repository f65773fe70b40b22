/* Several applications may render the same object. Each copy is compared, unless that would only
 * repeat the comparison of another. */
#include "normalizers/compare/describe.h"
#include "normalizers/compare/pairing.h"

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
} Compared;

static bool is_new(Compared *compared, const ObjectRecord *desired, const ObjectRecord *live) {
    Text key =
        arena_format(&compared->arena, "%s%s", desired->hash.hex, live ? live->hash.hex : "");
    bool is_seen = table_get(&compared->seen, key);
    table_put(&compared->seen, key, compared);
    return !is_seen;
}

static bool join_copies(const Pairing *pairing, const ObjectRecord *desired,
                        const ObjectRecord *live) {
    Compared compared = {0};
    bool ok = true;
    for (const ObjectRecord *copy = live; ok && copy; copy = copy->next_copy) {
        const ObjectRecord *partner = partner_among(desired, copy);
        is_new(&compared, partner, NULL);
        ok = !is_new(&compared, partner, copy) ||
             queue_add(pairing->queue, partner, copy, false, pairing->error);
    }
    for (const ObjectRecord *copy = desired; ok && copy; copy = copy->next_copy)
        ok = !is_new(&compared, copy, NULL) ||
             queue_add(pairing->queue, copy, partner_among(live, copy), false, pairing->error);
    table_free(&compared.seen);
    arena_free(&compared.arena);
    return ok;
}

bool pairing_join(const Pairing *pairing, ObjectRecord *desired, ObjectRecord *live) {
    desired->is_paired = live->is_paired = true;
    if (report_is_of_revisions(pairing->report) && !from_same_application(desired, live) &&
        !from_same_application(live, desired))
        note(pairing->report, NOTE_MOVED, live, desired);
    if (desired->next_copy || live->next_copy)
        return join_copies(pairing, desired, live);
    return queue_add(pairing->queue, desired, live, false, pairing->error);
}

bool pairing_leave_alone(const Pairing *pairing, const Side *side, const ObjectRecord *first) {
    bool is_desired = side == pairing->desired;
    for (const ObjectRecord *copy = first; copy; copy = copy->next_copy)
        if (with_same_hash(first, copy) == copy &&
            !queue_add(pairing->queue, is_desired ? copy : NULL, is_desired ? NULL : copy, false,
                       pairing->error))
            return false;
    return true;
}

void pairing_note_copies(const Pairing *pairing, const Side *side) {
    for (size_t i = 0; i < side->objects.count; i++) {
        const ObjectRecord *first = side->objects.items[i];
        for (const ObjectRecord *copy = first->next_copy; copy; copy = copy->next_copy)
            note(pairing->report,
                 hash_equal(&first->hash, &copy->hash) ? NOTE_SHARED : NOTE_CONFLICT, copy, first);
    }
}
