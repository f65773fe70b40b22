#include "normalizers/report/report.h"

#include <stdlib.h>

const char *const sync_status_names[SYNC_STATUS_COUNT] = {"Synced", "OutOfSync", "Unknown",
                                                          "LeftOut"};

size_t sync_report_count(const Report *report, SyncStatus status) {
    size_t count = 0;
    for (size_t i = 0; i < report->objects.count; i++)
        count += report->objects.items[i].status == status;
    return count;
}

SyncStatus sync_report_status(const Report *report) {
    if (sync_report_count(report, SYNC_UNKNOWN))
        return SYNC_UNKNOWN;
    for (size_t i = 0; i < report->objects.count; i++)
        if (sync_holds_up(&report->objects.items[i]))
            return SYNC_OUT_OF_SYNC;
    return SYNC_SYNCED;
}

SyncTotals sync_report_totals(const Report *report) {
    SyncTotals totals = {0};
    for (size_t i = 0; i < report->objects.count; i++) {
        const SyncObject *object = &report->objects.items[i];
        for (size_t j = 0; j < object->field_count; j++)
            *(object->fields[j].is_real ? &totals.real : &totals.spurious) += 1;
        totals.overlooked += object->overlooked_count + object->is_drift;
        totals.disputed += object->reported != NULL;
        totals.mode = !i || totals.mode == object->mode ? object->mode : NULL;
    }
    return totals;
}

/* The places of one application come together. */
static void count_cause(CauseRanks *ranks, const Cause *cause, Text application) {
    size_t i = 0;
    while (i < ranks->count && ranks->items[i].cause != cause)
        i++;
    if (i == ranks->count)
        VECTOR_PUSH(*ranks) = (CauseRank){.cause = cause};
    CauseRank *rank = &ranks->items[i];
    rank->applications += !rank->places || !text_equal(rank->last_application, application);
    rank->places++;
    rank->last_application = application;
}

static void count_causes_of(CauseRanks *ranks, const SyncObject *object) {
    if (object->obstacle.cause)
        count_cause(ranks, object->obstacle.cause, object->subject.application);
    if (object->cause)
        count_cause(ranks, object->cause, object->subject.application);
    for (size_t i = 0; i < object->field_count; i++) {
        size_t first = 0;
        while (object->fields[first].cause != object->fields[i].cause)
            first++;
        if (first == i)
            count_cause(ranks, object->fields[i].cause, object->subject.application);
    }
}

static int by_reach(const void *left, const void *right) {
    const CauseRank *a = left;
    const CauseRank *b = right;
    if (a->applications != b->applications)
        return a->applications > b->applications ? -1 : 1;
    if (a->places != b->places)
        return a->places > b->places ? -1 : 1;
    return strcmp(a->cause->name, b->cause->name);
}

CauseRanks sync_report_rank(const Report *report) {
    CauseRanks ranks = {0};
    for (size_t i = 0; i < report->objects.count; i++)
        if (sync_holds_up(&report->objects.items[i]))
            count_causes_of(&ranks, &report->objects.items[i]);
    for (size_t i = 0; i < report->rule_findings.count; i++)
        count_cause(&ranks, report->rule_findings.items[i].cause,
                    report->rule_findings.items[i].application);
    if (ranks.count)
        qsort(ranks.items, ranks.count, sizeof(CauseRank), by_reach);
    return ranks;
}

size_t sync_report_application_end(const Report *report, size_t start) {
    const SyncObject *objects = report->objects.items;
    size_t end = start;
    while (end < report->objects.count &&
           text_equal(objects[end].subject.application, objects[start].subject.application))
        end++;
    return end;
}

static bool server_diff_cures(const SyncObject *object) {
    for (size_t i = 0; i < object->field_count; i++)
        if (!object->fields[i].cures[CURE_MODE].size)
            return false;
    return !object->cause;
}

ServerDiffGain sync_report_server_diff_gain(const Report *report) {
    ServerDiffGain gain = {0};
    for (size_t i = 0; i < report->objects.count;) {
        size_t stuck = 0;
        size_t cured = 0;
        for (size_t end = sync_report_application_end(report, i); i < end; i++) {
            const SyncObject *object = &report->objects.items[i];
            stuck += sync_holds_up(object);
            cured += sync_holds_up(object) && server_diff_cures(object);
        }
        gain.applications += stuck > 0;
        gain.cured_applications += stuck && cured == stuck;
        gain.objects += stuck;
        gain.cured_objects += cured;
    }
    return gain;
}
