#include "normalizers/report/lines.h"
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

static void write_sync_counts(Buffer *out, const Report *report) {
    static const char *const words[SYNC_STATUS_COUNT] = {"Synced", "OutOfSync", "Unknown",
                                                         "left out"};
    static const SyncStatus order[] = {SYNC_UNKNOWN, SYNC_OUT_OF_SYNC, SYNC_SYNCED, SYNC_LEFT_OUT};
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        size_t count = sync_report_count(report, order[i]);
        if (!count && order[i] != SYNC_SYNCED)
            continue;
        buffer_format(out, "%s%zu %s", separator, count, words[order[i]]);
        separator = ", ";
    }
}

static void write_audit_verdict(Buffer *out, const Report *report, const char *extent) {
    buffer_format(out, "Audit%s: ", *extent ? " of the rest" : "");
    write_count(out, report->rule_findings.count, "finding");
    buffer_put(out, " in ");
    write_count(out, report->term_count, "ignored path");
    buffer_put(out, report->term_count == 1 ? " and manager." : " and managers.");
}

static void write_sync_verdict(Buffer *out, const Report *report, const char *extent) {
    SyncTotals totals = sync_report_totals(report);
    SyncStatus status = sync_report_status(report);
    buffer_format(out, "%s%s", sync_status_names[status], status == SYNC_SYNCED ? extent : "");
    if (totals.mode)
        buffer_format(out, " (%s)", totals.mode);
    buffer_put(out, ": ");
    write_sync_counts(out, report);
    buffer_char(out, '.');
    if (totals.real + totals.spurious)
        buffer_format(out, " Fields: %zu real, %zu spurious.", totals.real, totals.spurious);
    if (totals.overlooked) {
        buffer_put(out, " Argo CD overlooks ");
        write_count(out, totals.overlooked, "real change");
        buffer_char(out, '.');
    }
    if (totals.disputed) {
        buffer_put(out, " Argo CD's own verdict differs on ");
        write_count(out, totals.disputed, "object");
        buffer_char(out, '.');
    }
}

static void write_drift_verdict(Buffer *out, const Report *report, const char *extent) {
    bool is_of_revisions = report_is_of_revisions(report);
    const char *alike = is_of_revisions ? "unchanged" : "in sync";
    size_t unknown = report_count_unknown(report);
    size_t relabelled = 0;
    for (size_t i = 0; i < report->drifts.count; i++)
        relabelled += drift_only_follows(&report->drifts.items[i]);
    if (!report->drifts.count) {
        buffer_format(out, "No %s%s: ", is_of_revisions ? "changes" : "drift", extent);
        write_count(out, report->in_sync, "object");
        buffer_format(out, " %s.", alike);
        return;
    }
    buffer_put(out, is_of_revisions ? "Changes: " : "Drift: ");
    for (State state = 0; state < STATE_COUNT; state++) {
        size_t count =
            report_count_state(report, state) - (state == STATE_CHANGED ? unknown + relabelled : 0);
        if (count)
            buffer_format(out, "%zu %s, ", count, summary_state_name(report, state));
    }
    if (relabelled)
        buffer_format(out, "%zu only relabelled, ", relabelled);
    if (unknown)
        buffer_format(out, "%zu of unknown effect, ", unknown);
    buffer_format(out, "%zu %s.%s", report->in_sync, alike,
                  report->is_routine ? " A routine bump." : "");
}

void summary_write_verdict(Buffer *out, const Report *report) {
    size_t failures = report_count_notes(report, NOTE_FAILED);
    if (failures) {
        buffer_put(out, "Incomplete: ");
        write_count(out, failures, "source");
        buffer_put(out, " failed. ");
    }
    const char *extent = report_is_incomplete(report) ? " in the rest" : "";
    if (report_is_empty(report))
        buffer_put(out, "Nothing was compared: the selection holds no objects.");
    else if (failures && !report->judged_count && !report->in_sync && !report->drifts.count &&
             !report->rule_findings.count)
        buffer_put(out, "Nothing was compared.");
    else if (report->kind == REPORT_AUDIT)
        write_audit_verdict(out, report, extent);
    else if (report->kind == REPORT_SYNC)
        write_sync_verdict(out, report, extent);
    else
        write_drift_verdict(out, report, extent);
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
