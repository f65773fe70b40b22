/* The report for programs. docs/diff.md has its shape, which may gain members but never lose or
 * change one without a new version. */
#include "normalizers/report/json.h"

#include "normalizers/report/outline.h"
#include "src/base/escape.h"
#include "src/value/pack.h"
#include "src/write/json.h"

enum { SHAPE_VERSION = 1 };

static const char *const side_keys[] = {"from", "to"};

void json_add_text(Buffer *out, const char *key, Text text) {
    if (!text.size)
        return;
    buffer_format(out, ",\"%s\":", key);
    escape_quoted(out, text);
}

void json_add_flag(Buffer *out, const char *key, bool flag) {
    if (flag)
        buffer_format(out, ",\"%s\":true", key);
}

static void open_subject(Buffer *out, Subject subject) {
    buffer_put(out, "{\"identity\":");
    escape_quoted(out, subject.identity);
    json_add_text(out, "folder", subject.folder);
    json_add_text(out, "cluster", subject.cluster);
    json_add_text(out, "application", subject.application);
    json_add_text(out, "file", subject.file);
}

static void write_shown(Buffer *out, SideId side, const Shown *shown) {
    bool is_set = shows_something(shown) && !shown->is_default;
    buffer_format(out, ",\"%s\":{\"set\":%s", side_keys[side], is_set ? "true" : "false");
    json_add_flag(out, "hidden", shown->is_hidden);
    if (shown->value) {
        buffer_put(out, shown->is_default ? ",\"default\":" : ",\"value\":");
        json_write(out, shown->value);
    }
    buffer_char(out, '}');
}

void json_open_change(Buffer *out, const Change *change) {
    buffer_put(out, "{\"path\":");
    escape_quoted(out, change->path);
    json_add_flag(out, "reordered", change->is_reorder);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        write_shown(out, side, &change->sides[side]);
    json_add_text(out, "manager", change->manager);
    json_add_text(out, "time", change->time);
    json_add_flag(out, "encrypted", change->is_encrypted);
    json_add_flag(out, "unknownField", change->is_unknown);
    json_add_flag(out, "restartsPods", change->restarts_pods);
    json_add_text(out, "refusal", text_of(change->refusal ? change->refusal : ""));
}

static void write_body(Buffer *out, Text body) {
    if (!body.size)
        return;
    Arena arena = {0};
    buffer_put(out, ",\"body\":");
    json_write(out, value_unpack(&arena, body.data));
    arena_free(&arena);
}

static void write_drift(Buffer *out, const Drift *drift) {
    static const char *const states[] = {"changed", "added", "removed"};
    open_subject(out, drift->subject);
    json_add_text(out, "state", text_of(states[drift->state]));
    json_add_flag(out, "apiVersionsDiffer", drift->api_versions[SIDE_FROM].size);
    json_add_flag(out, "destructive", drift->loss);
    json_add_text(out, "remark", drift->remark);
    write_body(out, drift->body);
    buffer_put(out, ",\"changes\":[");
    for (size_t i = 0; i < drift->change_count; i++) {
        buffer_put(out, i ? "," : "");
        json_open_change(out, &drift->changes[i]);
        buffer_char(out, '}');
    }
    buffer_put(out, "]}");
}

/* The list that each kind of note goes to, and what it calls the note's detail. */
static const struct {
    const char *list, *reason, *detail;
} note_keys[NOTE_KIND_COUNT] = {
    [NOTE_EXCUSED] = {.list = "excused"},
    [NOTE_ADMITTED] = {.list = "admitted"},
    [NOTE_IGNORED] = {.list = "ignored", .detail = "rule"},
    [NOTE_GENERATED] = {.list = "generated"},
    [NOTE_EMPTY_LIST] = {.list = "emptyLists"},
    [NOTE_MOVED] = {.list = "moved", .detail = "from"},
    [NOTE_SHARED] = {.list = "shared", .detail = "with"},
    [NOTE_CONFLICT] = {.list = "shared", .detail = "with"},
    [NOTE_FAILED] = {"notCompared", "failed", "error"},
    [NOTE_CHART] = {"notCompared", "chart", "chart"},
    [NOTE_EXCLUDED] = {"notCompared", "excluded", "excluded"},
    [NOTE_VARIABLE] = {"notCompared", "variable", "variable"},
    [NOTE_HOOK] = {.list = "notCompared", .reason = "hook"},
    [NOTE_ENCRYPTED] = {.list = "notCompared", .reason = "encrypted"},
    [NOTE_RANDOM] = {.list = "notCompared", .reason = "random"},
};

static void write_note(Buffer *out, const Note *note) {
    open_subject(out, note->subject);
    if (note_keys[note->kind].reason)
        json_add_text(out, "reason", text_of(note_keys[note->kind].reason));
    json_add_text(out, "path", note->path);
    json_add_text(out, "manager", note->manager);
    if (note_keys[note->kind].detail)
        json_add_text(out, note_keys[note->kind].detail, note->detail);
    json_add_text(out, "side", text_of(note->kind == NOTE_EMPTY_LIST ? side_keys[note->side] : ""));
    json_add_flag(out, "differs", note->kind == NOTE_CONFLICT);
    buffer_char(out, '}');
}

static void write_notes(Buffer *out, const Report *report, const char *list, bool even_if_empty) {
    size_t start = out->size;
    size_t written = 0;
    buffer_format(out, ",\"%s\":[", list);
    for (size_t i = 0; i < report->notes.count; i++) {
        if (strcmp(note_keys[report->notes.items[i].kind].list, list) != 0)
            continue;
        buffer_put(out, written++ ? "," : "");
        write_note(out, &report->notes.items[i]);
    }
    buffer_char(out, ']');
    if (!written && !even_if_empty)
        out->size = start;
}

static void write_applications(Buffer *out, const Report *report) {
    buffer_put(out, ",\"applications\":[");
    for (size_t start = 0; start < report->drifts.count;) {
        Group group = group_at(report, start);
        buffer_format(out, "%s{\"changed\":%zu,\"added\":%zu,\"removed\":%zu", start ? "," : "",
                      group.counts[STATE_CHANGED], group.counts[STATE_ADDED],
                      group.counts[STATE_REMOVED]);
        json_add_text(out, "cluster", group.cluster);
        json_add_text(out, "application", group.application);
        buffer_char(out, '}');
        start = group.end;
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
    buffer_format(out, "{\"version\":%d,\"drift\":%s", SHAPE_VERSION,
                  report->drifts.count ? "true" : "false");
    for (SideId side = 0; side < SIDE_COUNT; side++)
        json_add_text(out, side_keys[side], text_of(report_side_name(report, side)));
    json_add_text(out, "title", text_of(style.title ? style.title : ""));
    json_add_flag(out, "incomplete", report_count_notes(report, NOTE_FAILED));
    write_summary(out, report);
    if (report->is_repository)
        write_applications(out, report);
    buffer_put(out, ",\"objects\":[");
    for (size_t i = 0; i < report->drifts.count; i++) {
        buffer_put(out, i ? "," : "");
        write_drift(out, &report->drifts.items[i]);
    }
    buffer_char(out, ']');
    write_notes(out, report, "excused", true);
    write_notes(out, report, "emptyLists", true);
    write_notes(out, report, "generated", true);
    write_notes(out, report, "admitted", false);
    write_notes(out, report, "ignored", style.verbose);
    write_notes(out, report, "moved", report->is_repository);
    write_notes(out, report, "shared", report->is_repository);
    write_notes(out, report, "notCompared", report->is_repository);
    buffer_put(out, ",\"hints\":[");
    for (size_t i = 0; i < report->hints.count; i++) {
        buffer_put(out, i ? "," : "");
        escape_quoted(out, text_of(report->hints.items[i]));
    }
    buffer_put(out, "]}\n");
}
