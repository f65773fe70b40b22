/* Pairs a removed object with an added one that is much like it, so that a report can show their
 * few differences in place of two bodies. Both keep their states, and so their stakes. */
#include "normalizers/compare/inspect.h"
#include "normalizers/stakes/stakes.h"
#include "src/value/pack.h"
#include "src/write/json.h"

#include <stdlib.h>

enum { LEAST_PERCENT_ALIKE = 70, MOST_CANDIDATES = 100 };

/* An object that one side lacks, as the set of its scalars with their places. */
typedef struct {
    Drift *drift;
    Table leaves;
} Candidate;

typedef VECTOR(Candidate) Candidates;

/* The object's name is left out wherever it stands, since labels and references repeat it. */
static void add_leaves(Arena *arena, Table *leaves, Buffer *place, const Value *value, Text name) {
    size_t size = place->size;
    for (size_t i = 0; i < list_count(value) + map_count(value); i++) {
        if (value->type == VALUE_MAP)
            buffer_add(place, value->members[i].key);
        buffer_char(place, '\n');
        add_leaves(arena, leaves, place,
                   value->type == VALUE_MAP ? value->members[i].value : value->items[i], name);
        place->size = size;
    }
    if (value->type >= VALUE_LIST)
        return;
    Text text = value_text(value);
    const char *found = name.size ? strstr(text.data, name.data) : NULL;
    if (found)
        buffer_format(place, "%.*s\n%s", (int)(found - text.data), text.data, found + name.size);
    else
        json_write(place, value);
    table_put(leaves, arena_text(arena, text_of(hash_text(buffer_text(place)).hex)), leaves);
    place->size = size;
}

static const ObjectRecord *record_of(const Drift *drift) {
    return drift->records[drift->state == STATE_ADDED ? SIDE_TO : SIDE_FROM];
}

static void read_leaves(Arena *arena, Candidate *candidate) {
    Arena scratch = {0};
    Buffer place = {0};
    Value *object = value_unpack(&scratch, record_of(candidate->drift)->packed.data);
    Text name = value_text(map_take(map_get(object, "metadata"), "name"));
    map_take(map_get(object, "metadata"), "namespace");
    map_take(object, "apiVersion");
    map_take(object, "kind");
    add_leaves(arena, &candidate->leaves, &place, object, name);
    buffer_free(&place);
    arena_free(&scratch);
}

static size_t percent_alike(const Table *a, const Table *b) {
    size_t shared = 0;
    for (size_t i = 0; i < a->capacity; i++)
        shared += a->entries[i].value && table_get(b, a->entries[i].key);
    return shared ? 100 * shared / (a->count > b->count ? a->count : b->count) : 0;
}

static bool join(Assessment *assessment, Drift *removed, Drift *added) {
    Report *report = assessment->report;
    Report found = {.is_repository = report->is_repository};
    const Sides *sides = assessment->sides;
    Inspector inspector = {sides->comparison, sides->policy, &found, assessment->error, {0}};
    bool ok = inspect(&inspector, &(Inspection){record_of(removed), record_of(added),
                                                .rules = sides->policy.rules});
    if (ok && found.drifts.count) {
        Rename *rename = ARENA_NEW(&report->arena, Rename);
        *rename = (Rename){{removed->subject.identity, added->subject.identity},
                           found.drifts.items->changes,
                           found.drifts.items->change_count};
        removed->rename = added->rename = rename;
        arena_adopt(&report->arena, &found.arena);
    }
    arena_free(&inspector.scratch);
    report_free(&found);
    return ok;
}

static bool join_alike(Assessment *assessment, const Candidates *removed, const Candidates *added) {
    bool ok = true;
    for (size_t i = 0; ok && i < removed->count; i++) {
        Drift *best = NULL;
        size_t most = LEAST_PERCENT_ALIKE - 1;
        for (size_t j = 0; j < added->count; j++) {
            const Candidate *other = &added->items[j];
            size_t percent =
                other->drift->rename ? 0 : percent_alike(&removed->items[i].leaves, &other->leaves);
            best = percent > most ? other->drift : best;
            most = percent > most ? percent : most;
        }
        ok = !best || join(assessment, removed->items[i].drift, best);
    }
    return ok;
}

static bool is_same_kind_and_place(const Drift *a, const Drift *b) {
    Text first = a->subject.identity;
    Text second = b->subject.identity;
    return text_equal(text_split(&first, '/'), text_split(&second, '/')) &&
           text_equal(a->subject.folder, b->subject.folder) &&
           text_equal(a->subject.cluster, b->subject.cluster) &&
           text_equal(a->subject.application, b->subject.application);
}

static bool find_among(Assessment *assessment, Drift *drifts, size_t count) {
    Candidates sides[SIDE_COUNT] = {0};
    Arena arena = {0};
    for (size_t i = 0; i < count; i++)
        if (drifts[i].state != STATE_CHANGED)
            VECTOR_PUSH(sides[drifts[i].state == STATE_ADDED]) = (Candidate){.drift = &drifts[i]};
    size_t pairs = sides[SIDE_FROM].count * sides[SIDE_TO].count;
    bool is_wanted = pairs && pairs <= (size_t)MOST_CANDIDATES * MOST_CANDIDATES;
    for (SideId side = 0; is_wanted && side < SIDE_COUNT; side++)
        for (size_t i = 0; i < sides[side].count; i++)
            read_leaves(&arena, &sides[side].items[i]);
    bool ok = !is_wanted || join_alike(assessment, &sides[SIDE_FROM], &sides[SIDE_TO]);
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < sides[side].count; i++)
            table_free(&sides[side].items[i].leaves);
        free(sides[side].items);
    }
    arena_free(&arena);
    return ok;
}

/* The drifts are in order, so those of one kind and place stand together. */
bool assess_renames(Assessment *assessment) {
    Drift *drifts = assessment->report->drifts.items;
    size_t count = assessment->report->drifts.count;
    bool ok = true;
    for (size_t start = 0, end = 0; ok && start < count; start = end) {
        while (end < count && is_same_kind_and_place(&drifts[start], &drifts[end]))
            end++;
        ok = find_among(assessment, drifts + start, end - start);
    }
    return ok;
}
