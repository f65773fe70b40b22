/* Settles the doubtful slices of edits: an application is rendered again with one slice undone, and
 * the slice counts as shown if that changes its objects. */
#include "plugin/sources/render/account.h"
#include "src/stream/parallel.h"

#include <stdlib.h>

enum { MOST_WITNESSES = 3, MOST_PROBES = 48 };

static bool have_same_objects(const ApplicationResult *a, const ApplicationResult *b) {
    bool same = a->objects.count == b->objects.count;
    for (size_t i = 0; same && i < a->objects.count; i++)
        same = text_equal(a->objects.items[i].yaml, b->objects.items[i].yaml);
    return same;
}

/* One more render of an application, with one slice as the other revision has it. */
typedef struct {
    SliceState *state;
    const Application *application;
    Alteration alteration;
    bool differs;
} Probe;

typedef VECTOR(Probe) Probes;

/* A slice that breaks the render when it is undone alone is a part of an edit that shows. */
static void run_probe(void *context, size_t index) {
    Probe *probe = &((const Probes *)context)->items[index];
    Application copy = *probe->application;
    copy.result = (ApplicationResult){0};
    copy.may_wait = false;
    copy.alteration = probe->alteration;
    application_render(&copy);
    probe->differs = !have_same_objects(&copy.result, &probe->application->result);
    application_result_free(&copy.result);
}

/* The nth witness whose objects differ between the revisions, or NULL. */
static const Counterparts *changed_witness(const Posting *posting, size_t skipped) {
    static const ApplicationResult none;
    for (const Witness *at = posting->witnesses; at; at = at->next) {
        Application *const *sides = at->pair->sides;
        if (!have_same_objects(sides[OLDER] ? &sides[OLDER]->result : &none,
                               sides[NEWER] ? &sides[NEWER]->result : &none) &&
            !skipped--)
            return at->pair;
    }
    return NULL;
}

static void add_probes(Account *account, const Posting *posting, const Counterparts *pair,
                       size_t most, Probes *probes) {
    const Slices *slices = &posting->slices;
    size_t revision = pair->sides[NEWER] && slices->texts[NEWER].data ? NEWER : OLDER;
    for (size_t i = 0; pair->sides[revision] && i < slices->list.count; i++) {
        if (posting->states[i] != SLICE_DOUBTFUL || probes->count == most)
            continue;
        bool *is_swapped = arena_array(&account->arena, slices->list.count, sizeof(bool));
        is_swapped[i] = true;
        VECTOR_PUSH(*probes) =
            (Probe){&posting->states[i], pair->sides[revision],
                    .alteration = {posting->edit,
                                   slices_swap(slices, revision, is_swapped, &account->arena)}};
    }
}

void probes_settle(Account *account) {
    size_t jobs = account->run->options->jobs;
    size_t left = MOST_PROBES;
    Probes probes = {0};
    for (size_t round = 0; round < MOST_WITNESSES; round++, probes.count = 0) {
        for (size_t i = 0; i < account->run->edits.list.count; i++) {
            const Counterparts *pair = changed_witness(&account->postings[i], round);
            if (pair)
                add_probes(account, &account->postings[i], pair, left, &probes);
        }
        if (probes.count)
            parallel_for(jobs ? jobs : 1, probes.count, run_probe, &probes);
        for (size_t i = 0; i < probes.count; i++)
            if (probes.items[i].differs)
                *probes.items[i].state = SLICE_SHOWN;
        left -= probes.count;
    }
    for (size_t i = 0; i < account->run->edits.list.count; i++)
        for (size_t j = 0; j < account->postings[i].slices.list.count; j++)
            if (account->postings[i].states[j] == SLICE_DOUBTFUL)
                account->postings[i].states[j] = SLICE_UNKNOWN;
    free(probes.items);
}
