
#include "normalizers/report/lines.h"
#include "src/base/table.h"
#include "src/write/hash.h"
#include "src/write/json.h"

enum { FEWEST_OBJECTS = 3 };

typedef struct {
    Arena *arena;
    const Report *report;
    bool **is_repeated;
    bool by_identity; /* changes are the same only in the same object, in other clusters */
    Buffer facts;
    Table by_facts;
    Repeat head, *last;
} Finder;

/* Returns false if nobody can tell whether another change is the same. */
static bool describe(Buffer *facts, const Drift *drift, const Change *change) {
    if (!change) {
        buffer_format(facts, "%d", drift->state);
        buffer_add(facts, drift->body);
        return drift->body.size && !drift->hides_body && !drift->remark.size && !drift->rename;
    }
    buffer_format(facts, "%d%d%d%d%s", change->is_reorder, change->is_unknown,
                  change->restarts_pods, change->recreation != NULL,
                  change->refusal ? change->refusal : "");
    buffer_add(facts, change->path);
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        const Shown *shown = &change->sides[side];
        if (shown->is_hidden || shown->is_masked)
            return false;
        buffer_put(facts, shown->is_default ? "\ndefault " : "\n");
        if (shown->value)
            json_write(facts, shown->value);
    }
    return true;
}

/* The repeat that the facts stand for, which is `fresh` if they are new. */
static Repeat *find_or_put(Finder *finder, Repeat *fresh) {
    Hash hash = hash_text(buffer_text(&finder->facts));
    Repeat *repeat = table_get(&finder->by_facts, text_of(hash.hex));
    if (repeat)
        return repeat;
    repeat = fresh ? fresh : ARENA_NEW(finder->arena, Repeat);
    table_put(&finder->by_facts, arena_text(finder->arena, text_of(hash.hex)), repeat);
    return repeat;
}

static void add(Finder *finder, const Drift *drift, const Change *change) {
    finder->facts.size = 0;
    if (finder->by_identity)
        buffer_format(&finder->facts, "%.*s\n", TEXT_ARGS(drift->subject.identity));
    if (!describe(&finder->facts, drift, change))
        return;
    Repeat *repeat = find_or_put(finder, NULL);
    if (repeat->count && repeat->last->drift == drift)
        return;
    Occurrence *occurrence = ARENA_NEW(finder->arena, Occurrence);
    *occurrence = (Occurrence){drift, change, NULL};
    if (repeat->count++) {
        repeat->last->next = occurrence;
    } else {
        repeat->first = occurrence;
        finder->last = finder->last->next = repeat;
    }
    repeat->last = occurrence;
}

/* Hangs the repeat on an earlier one with the same objects and authors, if there is one. */
static bool join_earlier(Finder *finder, Repeat *repeat) {
    finder->facts.size = 0;
    for (const Occurrence *at = repeat->first; at; at = at->next) {
        buffer_format(&finder->facts, "\n%p", (const void *)at->drift);
        if (at->change)
            change_write_author(&finder->facts, at->change);
    }
    Repeat *earlier = find_or_put(finder, repeat);
    if (earlier == repeat)
        return false;
    (earlier->also ? earlier->last_also : earlier)->also = repeat;
    earlier->last_also = repeat;
    return true;
}

/* Two objects of different applications that share a change do so by chance, more often than not,
 * and their changes are easier to read where they stand. */
static bool is_worth_sharing(const Finder *finder, const Repeat *repeat) {
    if (finder->by_identity || !finder->report->is_repository)
        return repeat->count >= (finder->by_identity ? 2 : FEWEST_OBJECTS);
    const Subject *first = &repeat->first->drift->subject;
    const Subject *second = NULL;
    for (const Occurrence *at = repeat->first; at; at = at->next) {
        const Subject *subject = &at->drift->subject;
        if (text_equal(subject->identity, first->identity))
            continue;
        if (text_equal(subject->application, first->application) ||
            (second && !text_equal(subject->identity, second->identity)))
            return true;
        second = subject;
    }
    return false;
}

static void mark_repeated(Finder *finder, const Repeat *repeat) {
    for (const Occurrence *at = repeat->first; at; at = at->next)
        finder->is_repeated[at->drift - finder->report->drifts.items]
                           [at->change ? at->change - at->drift->changes : 0] = true;
}

/* Adds the repeats among the changes that are not yet in one. */
static void find_more(Finder *finder) {
    const Drift *drifts = finder->report->drifts.items;
    Repeat *kept = finder->last;
    for (size_t i = 0; i < finder->report->drifts.count; i++) {
        if (drifts[i].state != STATE_CHANGED && finder->by_identity)
            add(finder, &drifts[i], NULL);
        for (size_t j = 0; j < drifts[i].change_count; j++)
            if (!finder->is_repeated[i][j])
                add(finder, &drifts[i], &drifts[i].changes[j]);
    }
    while (kept->next) {
        Repeat *repeat = kept->next;
        bool is_shared = is_worth_sharing(finder, repeat);
        if (is_shared)
            mark_repeated(finder, repeat);
        if (!is_shared || (finder->report->is_repository && join_earlier(finder, repeat)))
            kept->next = repeat->next;
        else
            kept = repeat;
    }
    finder->last = kept;
}

Repeats repeats_find(Arena *arena, const Report *report, bool verbose) {
    Finder finder = {.arena = arena, .report = report, .last = &finder.head};
    finder.is_repeated = arena_array(arena, report->drifts.count, sizeof(bool *));
    for (size_t i = 0; i < report->drifts.count; i++) {
        const Drift *drift = &report->drifts.items[i];
        finder.is_repeated[i] = arena_array(arena, drift->change_count + 1, sizeof(bool));
        for (size_t j = 0; !verbose && j < drift->change_count; j++)
            finder.is_repeated[i][j] =
                drift->changes[j].follows_bump ||
                (report_is_brief(report, verbose) && schema_change_is_prose(&drift->changes[j]));
    }
    find_more(&finder);
    finder.by_identity = true;
    if (report->is_repository)
        find_more(&finder);
    table_free(&finder.by_facts);
    buffer_free(&finder.facts);
    return (Repeats){finder.head.next, finder.is_repeated};
}
