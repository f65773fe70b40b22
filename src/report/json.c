/* The report for programs. docs/diff.md has its shape, which may gain members but never lose or
 * change one without a new version. */
#include "src/write/json.h"

#include "src/base/escape.h"
#include "src/report/report.h"

enum { SHAPE_VERSION = 1 };

static const char *const side_keys[] = {"from", "to"};

/* Each of these adds a member to an object that has one already, or nothing if it would be empty.
 */
static void write_text(Buffer *out, const char *key, Text text) {
    if (!text.size)
        return;
    buffer_format(out, ",\"%s\":", key);
    escape_quoted(out, text);
}

static void write_flag(Buffer *out, const char *key, bool flag) {
    if (flag)
        buffer_format(out, ",\"%s\":true", key);
}

static void open_subject(Buffer *out, Subject subject) {
    buffer_put(out, "{\"identity\":");
    escape_quoted(out, subject.identity);
    write_text(out, "folder", subject.folder);
}

static void write_shown(Buffer *out, SideId side, const Shown *shown) {
    bool is_set = shows_something(shown) && !shown->is_default;
    buffer_format(out, ",\"%s\":{\"set\":%s", side_keys[side], is_set ? "true" : "false");
    write_flag(out, "hidden", shown->is_hidden);
    if (shown->value) {
        buffer_put(out, shown->is_default ? ",\"default\":" : ",\"value\":");
        json_write(out, shown->value);
    }
    buffer_char(out, '}');
}

static void write_change(Buffer *out, const Change *change) {
    buffer_put(out, "{\"path\":");
    escape_quoted(out, change->path);
    write_flag(out, "reordered", change->is_reorder);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        write_shown(out, side, &change->sides[side]);
    write_text(out, "manager", change->manager);
    write_text(out, "time", change->time);
    write_flag(out, "unknownField", change->is_unknown);
    write_flag(out, "restartsPods", change->restarts_pods);
    write_text(out, "refusal", text_of(change->refusal ? change->refusal : ""));
    buffer_char(out, '}');
}

static void write_drift(Buffer *out, const Drift *drift) {
    static const char *const states[] = {"changed", "added", "removed"};
    open_subject(out, drift->subject);
    write_text(out, "state", text_of(states[drift->state]));
    write_flag(out, "apiVersionsDiffer", drift->api_versions[SIDE_FROM].size);
    buffer_put(out, ",\"changes\":[");
    for (size_t i = 0; i < drift->change_count; i++) {
        buffer_put(out, i ? "," : "");
        write_change(out, &drift->changes[i]);
    }
    buffer_put(out, "]}");
}

static void write_notes(Buffer *out, const Report *report, const char *key, NoteKind kind) {
    buffer_format(out, ",\"%s\":[", key);
    for (size_t i = 0, written = 0; i < report->notes.count; i++) {
        const Note *note = &report->notes.items[i];
        if (note->kind != kind)
            continue;
        buffer_put(out, written++ ? "," : "");
        open_subject(out, note->subject);
        write_text(out, "path", note->path);
        write_text(out, "manager", note->manager);
        write_text(out, "side", text_of(kind == NOTE_EMPTY_LIST ? side_keys[note->side] : ""));
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

static void write_summary(Buffer *out, const Report *report) {
    buffer_format(
        out,
        ",\"summary\":{\"changed\":%zu,\"added\":%zu,\"removed\":%zu,\"inSync\":%zu,"
        "\"excused\":%zu,\"generated\":%zu}",
        report_count_state(report, STATE_CHANGED), report_count_state(report, STATE_ADDED),
        report_count_state(report, STATE_REMOVED), report->in_sync,
        report_count_notes(report, NOTE_EXCUSED), report_count_notes(report, NOTE_GENERATED));
}

void report_write_json(Buffer *out, const Report *report, ReportStyle style) {
    (void)style;
    buffer_format(out, "{\"version\":%d,\"drift\":%s", SHAPE_VERSION,
                  report->drifts.count ? "true" : "false");
    for (SideId side = 0; side < SIDE_COUNT; side++)
        write_text(out, side_keys[side], text_of(report_side_name(report, side)));
    write_summary(out, report);
    buffer_put(out, ",\"objects\":[");
    for (size_t i = 0; i < report->drifts.count; i++) {
        buffer_put(out, i ? "," : "");
        write_drift(out, &report->drifts.items[i]);
    }
    buffer_char(out, ']');
    write_notes(out, report, "excused", NOTE_EXCUSED);
    write_notes(out, report, "emptyLists", NOTE_EMPTY_LIST);
    write_notes(out, report, "generated", NOTE_GENERATED);
    buffer_put(out, ",\"hints\":[");
    for (size_t i = 0; i < report->hints.count; i++) {
        buffer_put(out, i ? "," : "");
        escape_quoted(out, text_of(report->hints.items[i]));
    }
    buffer_put(out, "]}\n");
}
