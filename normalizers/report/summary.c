#include "normalizers/report/summary.h"

#include "src/base/escape.h"
#include "src/base/table.h"

static void write_count(Buffer *out, size_t count, const char *noun) {
    buffer_format(out, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *summary_state_name(const Report *report, State state) {
    static const char *const states[][STATE_COUNT] = {
        {"changed", "added", "removed"}, {"changed", "only in desired", "only in live"}};
    return states[report->against_live][state];
}

void summary_write_verdict(Buffer *out, const Report *report) {
    bool is_of_revisions = report_is_of_revisions(report);
    const char *alike = is_of_revisions ? "unchanged" : "in sync";
    size_t failures = report_count_notes(report, NOTE_FAILED);
    if (failures) {
        buffer_put(out, "Incomplete: ");
        write_count(out, failures, "source");
        buffer_put(out, " failed. ");
    }
    if (!report->drifts.count) {
        buffer_format(out, "No %s%s: ", is_of_revisions ? "changes" : "drift",
                      failures ? " in the rest" : "");
        write_count(out, report->in_sync, "object");
        buffer_format(out, " %s.", alike);
        return;
    }
    buffer_put(out, is_of_revisions ? "Changes: " : "Drift: ");
    for (State state = 0; state < STATE_COUNT; state++) {
        size_t count = report_count_state(report, state);
        if (count)
            buffer_format(out, "%zu %s, ", count, summary_state_name(report, state));
    }
    buffer_format(out, "%zu %s.", report->in_sync, alike);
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

void summary_write_notes(Buffer *out, const Report *report) {
    static const struct {
        const char *before, *noun, *after;
    } sentences[NOTE_KIND_COUNT] = {
        [NOTE_EXCUSED] = {"Excused", "value", " set by "},
        [NOTE_ADMITTED] = {"Excused", "value", " that the server would store"},
        [NOTE_IGNORED] = {"Ignored", "difference", ""},
        [NOTE_GENERATED] = {"Passed over", "generated object", ""},
        [NOTE_EMPTY_LIST] = {"Took", "empty list", " as absent"},
        [NOTE_MOVED] = {"Moved", "object", " between applications"},
    };
    for (NoteKind kind = 0; kind < NOTE_KIND_COUNT; kind++) {
        size_t count = sentences[kind].noun ? report_count_notes(report, kind) : 0;
        if (!count)
            continue;
        buffer_format(out, " %s ", sentences[kind].before);
        write_count(out, count, sentences[kind].noun);
        buffer_put(out, sentences[kind].after);
        if (kind == NOTE_EXCUSED)
            write_excusers(out, report);
        buffer_char(out, '.');
    }
}
