#include "src/report/repeats.h"

#include "src/base/table.h"
#include "src/write/hash.h"
#include "src/write/json.h"

enum { FEWEST_REPEATS = 3 };

/* Empty if nobody can tell whether another change is the same. */
static Text digest(Arena *arena, const Change *change) {
    Buffer facts = {0};
    buffer_format(&facts, "%d%d%d%s", change->is_reorder, change->is_unknown, change->restarts_pods,
                  change->refusal ? change->refusal : "");
    buffer_add(&facts, change->path);
    bool is_hidden = false;
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        const Shown *shown = &change->sides[side];
        is_hidden |= shown->is_hidden;
        buffer_put(&facts, shown->is_default ? "\ndefault " : "\n");
        if (shown->value)
            json_write(&facts, shown->value);
    }
    Hash hash = hash_text(buffer_text(&facts));
    buffer_free(&facts);
    return arena_text(arena, text_of(is_hidden ? "" : hash.hex));
}

typedef struct {
    Arena *arena;
    Table by_digest;
    Repeat head, *last;
} Finder;

static void add(Finder *finder, const Drift *drift, const Change *change) {
    Text key = digest(finder->arena, change);
    if (!key.size)
        return;
    Occurrence *occurrence = ARENA_NEW(finder->arena, Occurrence);
    *occurrence = (Occurrence){drift, change, NULL};
    Repeat *repeat = table_get(&finder->by_digest, key);
    if (!repeat) {
        repeat = ARENA_NEW(finder->arena, Repeat);
        repeat->first = occurrence;
        table_put(&finder->by_digest, key, repeat);
        finder->last = finder->last->next = repeat;
    } else if (repeat->last->drift != drift) {
        repeat->last->next = occurrence;
    } else {
        return;
    }
    repeat->last = occurrence;
    repeat->count++;
}

Repeats repeats_find(Arena *arena, const Report *report) {
    const Drift *drifts = report->drifts.items;
    Finder finder = {.arena = arena, .last = &finder.head};
    bool **is_repeated = arena_array(arena, report->drifts.count, sizeof(bool *));
    for (size_t i = 0; i < report->drifts.count; i++) {
        is_repeated[i] = arena_array(arena, drifts[i].change_count, sizeof(bool));
        for (size_t j = 0; j < drifts[i].change_count; j++)
            add(&finder, &drifts[i], &drifts[i].changes[j]);
    }
    table_free(&finder.by_digest);
    for (Repeat *kept = &finder.head; kept->next;) {
        if (kept->next->count < FEWEST_REPEATS) {
            kept->next = kept->next->next;
            continue;
        }
        kept = kept->next;
        for (const Occurrence *at = kept->first; at; at = at->next)
            is_repeated[at->drift - drifts][at->change - at->drift->changes] = true;
    }
    return (Repeats){finder.head.next, is_repeated};
}
