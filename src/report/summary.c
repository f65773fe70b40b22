/* The one line that ends a report. */
#include "src/base/escape.h"
#include "src/base/table.h"
#include "src/report/report.h"

static void write_count(Buffer *out, size_t count, const char *noun) {
    buffer_format(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void report_write_verdict(Buffer *out, const Report *report) {
    static const char *const states[][STATE_COUNT] = {
        {"changed", "added", "removed"}, {"changed", "only in desired", "only in live"}};
    if (!report->drifts.count) {
        buffer_put(out, "No drift: ");
        write_count(out, report->in_sync, "object");
        buffer_put(out, " in sync.");
        return;
    }
    buffer_put(out, "Drift: ");
    for (State state = 0; state < STATE_COUNT; state++) {
        size_t count = report_count_state(report, state);
        if (count)
            buffer_format(out, "%zu %s, ", count, states[report->against_live][state]);
    }
    buffer_format(out, "%zu in sync.", report->in_sync);
}

static void write_excusers(Buffer *out, const Report *report) {
    Table named = {0};
    for (size_t i = 0; i < report->notes.count; i++) {
        Note *note = &report->notes.items[i];
        Text name = note->manager.size ? note->manager : text_of("the cluster");
        if (note->kind != NOTE_EXCUSED || table_get(&named, name))
            continue;
        buffer_put(out, named.count ? ", " : "");
        escape_line(out, name);
        table_put(&named, name, note);
    }
    table_free(&named);
}

static void start_sentence(Buffer *out, size_t start, const char *words) {
    buffer_put(out, out->size > start ? " " : "");
    buffer_put(out, words);
}

void report_write_note_counts(Buffer *out, const Report *report) {
    size_t start = out->size;
    size_t excused = report_count_notes(report, NOTE_EXCUSED);
    size_t generated = report_count_notes(report, NOTE_GENERATED);
    size_t empty_lists = report_count_notes(report, NOTE_EMPTY_LIST);
    if (excused) {
        start_sentence(out, start, "Excused ");
        write_count(out, excused, "value");
        buffer_put(out, " set by ");
        write_excusers(out, report);
        buffer_char(out, '.');
    }
    if (generated) {
        start_sentence(out, start, "Passed over ");
        write_count(out, generated, "generated object");
        buffer_char(out, '.');
    }
    if (empty_lists) {
        start_sentence(out, start, "Took ");
        write_count(out, empty_lists, "empty list");
        buffer_put(out, " as absent.");
    }
}
