#include "normalizers/report/lines.h"

#include <stdlib.h>

enum { DETAIL_INDENT = 2, FIELD_INDENT = 4 };

static bool has_same_cures(const SyncField *a, const SyncField *b) {
    for (CureKind kind = 0; kind < CURE_KIND_COUNT; kind++)
        if (!text_equal(a->cures[kind], b->cures[kind]))
            return false;
    return true;
}

/* Cures that an earlier field of the object has shown are not repeated. */
static void write_field(LineWriter *writer, const Report *report, const SyncField *fields,
                        size_t index) {
    const SyncField *field = &fields[index];
    change_write(writer, report, &field->change);
    if (field->explanation.size)
        line_format(writer, field->is_real ? LINE_WARNING : LINE_PLAIN, FIELD_INDENT, "%s: %.*s",
                    field->is_real ? "real" : "spurious", TEXT_ARGS(field->explanation));
    for (size_t i = 0; i < index; i++)
        if (has_same_cures(&fields[i], field))
            return;
    for (size_t kind = 0, written = 0; kind < CURE_KIND_COUNT; kind++)
        if (field->cures[kind].size)
            line_format(writer, LINE_ASIDE, FIELD_INDENT, "%4s: %.*s", written++ ? "or" : "cure",
                        TEXT_ARGS(field->cures[kind]));
}

static void write_overlooked(LineWriter *writer, const Report *report, const SyncObject *object) {
    if (object->overlooked_count)
        line_format(writer, LINE_WARNING, DETAIL_INDENT,
                    "! Argo CD overlooks this drift, which is real:");
    for (size_t i = 0; i < object->overlooked_count; i++)
        change_write_with_author(writer, report, &object->overlooked[i]);
}

static void write_heading(LineWriter *writer, const Report *report, const char *word,
                          const SyncObject *object) {
    line_format(writer, LINE_HEADING, 0, "%s %.*s", word, TEXT_ARGS(object->subject.identity));
    if (report->application_count > 1)
        buffer_format(writer->out, " in %.*s", TEXT_ARGS(object->subject.application));
}

static bool is_worth_showing(const SyncObject *object, bool verbose) {
    if (object->status == SYNC_LEFT_OUT)
        return verbose || object->is_drift;
    return verbose || object->status != SYNC_SYNCED || object->overlooked_count;
}

static void write_object(LineWriter *writer, const Report *report, const SyncObject *object) {
    bool is_left_out = object->status == SYNC_LEFT_OUT;
    write_heading(writer, report, is_left_out ? "Left out" : sync_status_names[object->status],
                  object);
    if (object->explanation.size)
        line_write(writer, LINE_PLAIN, DETAIL_INDENT, object->explanation);
    for (size_t i = 0; i < object->field_count; i++)
        write_field(writer, report, object->fields, i);
    write_overlooked(writer, report, object);
}

static void write_finding(LineWriter *writer, const Report *report, const RuleFinding *finding) {
    line_format(writer, LINE_HEADING, 0, "%.*s: %.*s", TEXT_ARGS(finding->author),
                TEXT_ARGS(finding->term));
    line_write(writer, LINE_WARNING, DETAIL_INDENT, finding->explanation);
    for (size_t i = 0; i < finding->hidden_count; i++) {
        const SyncObject *object = &finding->hidden[i];
        write_heading(writer, report, "  in", object);
        for (size_t j = 0; j < object->field_count; j++)
            write_field(writer, report, object->fields, j);
    }
}

bool sync_entry_write(LineWriter *writer, const Report *report, size_t index, bool verbose) {
    size_t objects = report->objects.count;
    if (index >= objects + report->rule_findings.count)
        return false;
    if (index >= objects)
        write_finding(writer, report, &report->rule_findings.items[index - objects]);
    else if (is_worth_showing(&report->objects.items[index], verbose))
        write_object(writer, report, &report->objects.items[index]);
    return true;
}

void sync_entry_write_ranks(LineWriter *writer, const Report *report) {
    CauseRanks ranks = report->ranks_causes ? sync_report_rank(report) : (CauseRanks){0};
    if (ranks.count)
        line_write(writer, LINE_HEADING, 0,
                   text_of(report->kind == REPORT_AUDIT ? "Applications  Rules    Finding"
                                                        : "Applications  Objects  Cause"));
    for (size_t i = 0; i < ranks.count; i++)
        line_format(writer, LINE_PLAIN, 0, "%12zu  %7zu  %s", ranks.items[i].applications,
                    ranks.items[i].places, ranks.items[i].cause->summary);
    free(ranks.items);
}
