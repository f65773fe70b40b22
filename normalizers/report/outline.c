#include "normalizers/report/lines.h"

#include <stdlib.h>

static bool is_in(const Group *group, const Drift *drift) {
    return text_equal(group->cluster, drift->subject.cluster) &&
           text_equal(group->application, drift->subject.application);
}

Group group_at(const Report *report, size_t start) {
    const Drift *drifts = report->drifts.items;
    Group group = {.cluster = drifts[start].subject.cluster,
                   .application = drifts[start].subject.application,
                   .start = start,
                   .end = start};
    while (group.end < report->drifts.count && is_in(&group, &drifts[group.end]))
        group.counts[drifts[group.end++].state]++;
    return group;
}

static void add_entry(Arena *arena, Group *group, Entry entry) {
    Entry *added = ARENA_NEW(arena, Entry);
    *added = entry;
    *(group->last ? &group->last->next : &group->entries) = added;
    group->last = added;
}

static bool has_anything_left(const Drift *drift, const bool *is_repeated) {
    if (drift->state != STATE_CHANGED)
        return !is_repeated[0] && !(drift->rename && drift->state == STATE_ADDED);
    for (size_t i = 0; i < drift->change_count; i++)
        if (!is_repeated[i] || schema_change_is_prose(&drift->changes[i]))
            return true;
    return drift->remark.size;
}

enum { TURN_COUNT = 4 };

/* Changed objects come first in a repository, and last in a plain report. Between revisions, CRDs
 * come after all that, since they are long and a comment may be cut. */
static int turn_of(const Report *report, const Drift *drift) {
    bool is_late = report_is_of_revisions(report) &&
                   text_starts(drift->subject.identity, "CustomResourceDefinition.");
    return (is_late ? 2 : 0) + ((drift->state == STATE_CHANGED) != report->is_repository);
}

static void add_objects(Outline *outline, const Report *report, Repeats repeats, int turn) {
    for (size_t i = 0; i < outline->groups.count; i++) {
        Group *group = &outline->groups.items[i];
        for (size_t at = group->start; at < group->end; at++) {
            const Drift *drift = &report->drifts.items[at];
            if (turn_of(report, drift) == turn && has_anything_left(drift, repeats.is_repeated[at]))
                add_entry(&outline->arena, group,
                          (Entry){.drift = drift, .is_repeated = repeats.is_repeated[at]});
        }
    }
}

static int compare_with_group(const void *index, const void *group) {
    size_t at = *(const size_t *)index;
    return (at >= ((const Group *)group)->end) - (at < ((const Group *)group)->start);
}

static void add_repeats(Outline *outline, const Report *report, Repeats repeats, int turn) {
    for (const Repeat *repeat = repeats.first; repeat; repeat = repeat->next) {
        const Drift *first = repeat->first->drift;
        size_t index = (size_t)(first - report->drifts.items);
        Group *group = bsearch(&index, outline->groups.items, outline->groups.count, sizeof(Group),
                               compare_with_group);
        if (turn_of(report, first) == turn)
            add_entry(&outline->arena, is_in(group, repeat->last->drift) ? group : &outline->all,
                      (Entry){.drift = first, .repeat = repeat});
    }
}

void group_write_heading(Buffer *out, const Report *report, const Group *group,
                         void (*write_name)(Buffer *out, Text name)) {
    Text cluster = report->has_several_clusters ? group->cluster : text_of("");
    if (group->start == group->end) {
        buffer_put(out, report->has_several_clusters ? "In several clusters or applications"
                                                     : "In several applications");
    } else if (!group->application.size || text_equal(group->application, group->cluster)) {
        write_name(out, group->cluster);
    } else {
        write_name(out, cluster);
        buffer_put(out, cluster.size ? ": " : "");
        write_name(out, group->application);
    }
}

void outline_make(Outline *outline, const Report *report, bool verbose) {
    *outline = (Outline){0};
    for (size_t start = 0; start < report->drifts.count;) {
        Group group = group_at(report, start);
        start = group.end;
        for (size_t i = group.start; !verbose && i < group.end; i++)
            group.counts[STATE_CHANGED] -= drift_only_follows(&report->drifts.items[i]);
        if (!group.counts[STATE_CHANGED] && !group.counts[STATE_ADDED] &&
            !group.counts[STATE_REMOVED])
            continue;
        VECTOR_PUSH(outline->groups) = group;
        for (State state = 0; state < STATE_COUNT; state++)
            outline->all.counts[state] += group.counts[state];
        outline->has_clusters |= group.cluster.size > 0;
        outline->has_applications |=
            group.application.size && !text_equal(group.application, group.cluster);
    }
    outline->has_applications |= !outline->has_clusters;
    Repeats repeats = repeats_find(&outline->arena, report, verbose);
    for (int turn = 0; turn < TURN_COUNT; turn++) {
        add_objects(outline, report, repeats, turn);
        add_repeats(outline, report, repeats, turn);
    }
}

void outline_free(Outline *outline) {
    free(outline->groups.items);
    arena_free(&outline->arena);
}
