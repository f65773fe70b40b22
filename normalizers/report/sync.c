#include "normalizers/report/sync.h"

#include "src/write/yaml.h"

#include <stdlib.h>

const char *const sync_status_names[SYNC_STATUS_COUNT] = {"Synced", "OutOfSync", "Unknown",
                                                          "LeftOut"};

size_t sync_report_count(const SyncReport *report, SyncStatus status) {
    size_t count = 0;
    for (size_t i = 0; i < report->objects.count; i++)
        count += report->objects.items[i].status == status;
    return count;
}

SyncStatus sync_report_status(const SyncReport *report) {
    if (sync_report_count(report, SYNC_UNKNOWN))
        return SYNC_UNKNOWN;
    for (size_t i = 0; i < report->objects.count; i++)
        if (sync_holds_up(&report->objects.items[i]))
            return SYNC_OUT_OF_SYNC;
    return SYNC_SYNCED;
}

SyncTotals sync_report_totals(const SyncReport *report) {
    SyncTotals totals = {0};
    for (size_t i = 0; i < report->objects.count; i++) {
        const SyncObject *object = &report->objects.items[i];
        for (size_t j = 0; j < object->field_count; j++)
            *(object->fields[j].is_real ? &totals.real : &totals.spurious) += 1;
        totals.overlooked += object->overlooked_count + object->is_drift;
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
    if (object->cause)
        count_cause(ranks, object->cause, object->application);
    for (size_t i = 0; i < object->field_count; i++) {
        size_t first = 0;
        while (object->fields[first].cause != object->fields[i].cause)
            first++;
        if (first == i)
            count_cause(ranks, object->fields[i].cause, object->application);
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

CauseRanks sync_report_rank(const SyncReport *report) {
    CauseRanks ranks = {0};
    for (size_t i = 0; i < report->objects.count; i++)
        if (sync_holds_up(&report->objects.items[i]))
            count_causes_of(&ranks, &report->objects.items[i]);
    for (size_t i = 0; i < report->findings.count; i++)
        count_cause(&ranks, report->findings.items[i].cause, report->findings.items[i].application);
    if (ranks.count)
        qsort(ranks.items, ranks.count, sizeof(CauseRank), by_reach);
    return ranks;
}

void sync_report_hint(SyncReport *report, Text hint) {
    for (size_t i = 0; i < report->hints.count; i++)
        if (text_equal(report->hints.items[i], hint))
            return;
    VECTOR_PUSH(report->hints) = arena_text(&report->arena, hint);
}

static int by_identity(const void *left, const void *right) {
    const SyncObject *a = left;
    const SyncObject *b = right;
    int order = text_compare(a->application, b->application);
    return order ? order : text_compare(a->identity, b->identity);
}

void sync_report_sort(SyncReport *report) {
    if (report->objects.count)
        qsort(report->objects.items, report->objects.count, sizeof(SyncObject), by_identity);
}

void sync_report_free(SyncReport *report) {
    free(report->objects.items);
    free(report->findings.items);
    free(report->hints.items);
    arena_free(&report->arena);
}

void sync_write_names(Buffer *out, const SyncReport *report, ReportStyle style) {
    (void)style;
    for (size_t i = 0; i < report->objects.count; i++) {
        const SyncObject *object = &report->objects.items[i];
        if (!sync_holds_up(object))
            continue;
        if (report->application_count > 1)
            buffer_format(out, "%.*s ", TEXT_ARGS(object->application));
        buffer_format(out, "%.*s\n", TEXT_ARGS(object->identity));
    }
    for (size_t i = 0; i < report->findings.count; i++)
        buffer_format(out, "%.*s %.*s\n", TEXT_ARGS(report->findings.items[i].author),
                      TEXT_ARGS(report->findings.items[i].term));
}

/* With several applications, each gets a document of its own. */
void sync_write_ignore_differences(Buffer *out, const SyncReport *report, ReportStyle style) {
    (void)style;
    const SyncObject *previous = NULL;
    for (size_t i = 0; i < report->objects.count; i++) {
        const SyncObject *object = &report->objects.items[i];
        if (!object->ignore_entry)
            continue;
        if (report->application_count > 1 &&
            (!previous || !text_equal(previous->application, object->application)))
            buffer_format(out, "--- # %.*s\n", TEXT_ARGS(object->application));
        if (object->entry_hides_edits)
            buffer_put(out,
                       "# With this entry Argo CD also misses an edit by hand of the field.\n");
        Value *entry = (Value *)object->ignore_entry;
        yaml_write(out, &(Value){.type = VALUE_LIST, .count = 1, .items = &entry});
        previous = object;
    }
    if (!previous)
        buffer_put(out, "[]\n");
}
