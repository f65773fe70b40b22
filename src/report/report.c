#include "src/report/report.h"

#include <stdlib.h>

static int compare_subjects(Subject a, Subject b) {
    int order = text_compare(a.folder, b.folder);
    return order ? order : text_compare(a.identity, b.identity);
}

static int compare_drifts(const void *a, const void *b) {
    return compare_subjects(((const Drift *)a)->subject, ((const Drift *)b)->subject);
}

static int compare_notes(const void *a, const void *b) {
    const Note *first = a;
    const Note *second = b;
    int order = compare_subjects(first->subject, second->subject);
    return order ? order : text_compare(first->path, second->path);
}

void report_sort(Report *report) {
    if (report->drifts.count)
        qsort(report->drifts.items, report->drifts.count, sizeof(Drift), compare_drifts);
    if (report->notes.count)
        qsort(report->notes.items, report->notes.count, sizeof(Note), compare_notes);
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

void subject_write(Buffer *out, Subject subject) {
    buffer_add(out, subject.folder);
    buffer_put(out, subject.folder.size ? ": " : "");
    buffer_add(out, subject.identity);
}

void report_write_names(Buffer *out, const Report *report, ReportStyle style) {
    (void)style;
    for (size_t i = 0; i < report->drifts.count; i++) {
        subject_write(out, report->drifts.items[i].subject);
        buffer_char(out, '\n');
    }
}
