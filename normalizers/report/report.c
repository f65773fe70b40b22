#include "normalizers/report/report.h"

#include <stdlib.h>

static int compare_subjects(const Subject *a, const Subject *b) {
    int order = text_compare(a->cluster, b->cluster);
    order = order ? order : text_compare(a->application, b->application);
    order = order ? order : text_compare(a->folder, b->folder);
    order = order ? order : text_compare(a->identity, b->identity);
    return order ? order : text_compare(a->file, b->file);
}

static int compare_drifts(const void *a, const void *b) {
    const Drift *first = a;
    const Drift *second = b;
    int order = compare_subjects(&first->subject, &second->subject);
    order = order ? order : (int)first->state - (int)second->state;
    return order ? order : (first->order > second->order) - (first->order < second->order);
}

static int compare_notes(const void *a, const void *b) {
    const Note *first = a;
    const Note *second = b;
    int order = compare_subjects(&first->subject, &second->subject);
    order = order ? order : text_compare(first->path, second->path);
    order = order ? order : (int)first->kind - (int)second->kind;
    return order ? order : text_compare(first->detail, second->detail);
}

static int compare_hints(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void report_sort(Report *report) {
    Note *notes = report->notes.items;
    if (report->drifts.count)
        qsort(report->drifts.items, report->drifts.count, sizeof(Drift), compare_drifts);
    if (report->notes.count)
        qsort(notes, report->notes.count, sizeof(Note), compare_notes);
    if (report->hints.count)
        qsort((void *)report->hints.items, report->hints.count, sizeof(char *), compare_hints);
    /* Both sides of a comparison may give the same note. */
    size_t kept = 0;
    for (size_t i = 0; i < report->notes.count; i++)
        if (!kept || notes[i].kind < NOTE_MOVED || compare_notes(&notes[kept - 1], &notes[i]))
            notes[kept++] = notes[i];
    report->notes.count = kept;
}

void report_absorb(Report *report, Report *part) {
    report->in_sync += part->in_sync;
    for (size_t i = 0; i < part->drifts.count; i++)
        VECTOR_PUSH(report->drifts) = part->drifts.items[i];
    for (size_t i = 0; i < part->notes.count; i++)
        VECTOR_PUSH(report->notes) = part->notes.items[i];
    for (size_t i = 0; i < part->hints.count; i++)
        report_hint(report, part->hints.items[i]);
    arena_adopt(&report->arena, &part->arena);
    part->in_sync = part->drifts.count = part->notes.count = part->hints.count = 0;
}

void report_hint(Report *report, const char *hint) {
    for (size_t i = 0; i < report->hints.count; i++)
        if (strcmp(report->hints.items[i], hint) == 0)
            return;
    VECTOR_PUSH(report->hints) = hint;
}

void report_free(Report *report) {
    free(report->drifts.items);
    free(report->notes.items);
    free((void *)report->hints.items);
    arena_free(&report->arena);
}

const char *report_side_name(const Report *report, SideId side) {
    if (report->against_live)
        return side == SIDE_FROM ? "live" : "desired";
    return side == SIDE_FROM ? "old" : "new";
}

size_t report_count_state(const Report *report, State state) {
    size_t count = 0;
    for (size_t i = 0; i < report->drifts.count; i++)
        count += report->drifts.items[i].state == state;
    return count;
}

size_t report_count_notes(const Report *report, NoteKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < report->notes.count; i++)
        count += report->notes.items[i].kind == kind;
    return count;
}

bool report_is_of_revisions(const Report *report) {
    return report->is_repository && !report->against_live;
}

static void write_prefix(Buffer *out, Text prefix) {
    buffer_add(out, prefix);
    buffer_put(out, prefix.size ? ": " : "");
}

void subject_write(Buffer *out, const Report *report, Subject subject) {
    if (report->has_several_clusters)
        write_prefix(out, subject.cluster);
    write_prefix(out, subject.folder);
    buffer_add(out, subject.identity);
}

void report_write_names(Buffer *out, const Report *report, ReportStyle style) {
    (void)style;
    for (size_t i = 0; i < report->drifts.count; i++) {
        subject_write(out, report, report->drifts.items[i].subject);
        buffer_char(out, '\n');
    }
}
