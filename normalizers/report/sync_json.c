/* Argo CD's verdict for programs. docs/out-of-sync.md has the shape, which may gain members but
 * never lose or change one without a new version. */
#include "normalizers/report/json.h"
#include "normalizers/report/sync.h"
#include "src/base/escape.h"
#include "src/write/json.h"

#include <stdlib.h>

enum { SHAPE_VERSION = 1 };

static void add_cause(Buffer *out, const Cause *cause, Text explanation) {
    json_add_text(out, "cause", text_of(cause ? cause->name : ""));
    json_add_text(out, "explanation", explanation);
}

static void write_field(Buffer *out, const SyncField *field) {
    static const char *const kinds[CURE_KIND_COUNT] = {"sync", "manifest", "mode", "ignore"};
    json_open_change(out, &field->change);
    json_add_text(out, "verdict", text_of(field->is_real ? "real" : "spurious"));
    add_cause(out, field->cause, field->explanation);
    buffer_put(out, ",\"cures\":[");
    for (size_t kind = 0, written = 0; kind < CURE_KIND_COUNT; kind++) {
        if (!field->cures[kind].size)
            continue;
        buffer_format(out, "%s{\"kind\":\"%s\"", written++ ? "," : "", kinds[kind]);
        json_add_text(out, "text", field->cures[kind]);
        buffer_char(out, '}');
    }
    buffer_put(out, "]}");
}

static void write_object(Buffer *out, const SyncObject *object) {
    buffer_put(out, "{\"identity\":");
    escape_quoted(out, object->identity);
    json_add_text(out, "application", object->application);
    json_add_text(out, "status", text_of(sync_status_names[object->status]));
    json_add_text(out, "mode", text_of(object->mode));
    add_cause(out, object->cause, object->explanation);
    json_add_flag(out, "tolerated", object->is_tolerated);
    json_add_text(out, "uncertain", object->caveat);
    buffer_put(out, ",\"fields\":[");
    for (size_t i = 0; i < object->field_count; i++) {
        buffer_put(out, i ? "," : "");
        write_field(out, &object->fields[i]);
    }
    buffer_put(out, "],\"overlooked\":[");
    for (size_t i = 0; i < object->overlooked_count; i++) {
        buffer_put(out, i ? "," : "");
        json_open_change(out, &object->overlooked[i]);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    if (object->ignore_entry) {
        buffer_put(out, ",\"ignoreDifferences\":");
        json_write(out, object->ignore_entry);
    }
    buffer_char(out, '}');
}

static void add_objects(Buffer *out, const SyncObject *objects, size_t count) {
    buffer_put(out, ",\"objects\":[");
    for (size_t i = 0; i < count; i++) {
        buffer_put(out, i ? "," : "");
        write_object(out, &objects[i]);
    }
    buffer_char(out, ']');
}

static void add_findings(Buffer *out, const SyncReport *report) {
    buffer_format(out, ",\"reviewed\":%zu,\"findings\":[", report->term_count);
    for (size_t i = 0; i < report->findings.count; i++) {
        const RuleFinding *finding = &report->findings.items[i];
        buffer_put(out, i ? ",{\"rule\":" : "{\"rule\":");
        escape_quoted(out, finding->author);
        json_add_text(out, "term", finding->term);
        json_add_text(out, "application", finding->application);
        add_cause(out, finding->cause, finding->explanation);
        add_objects(out, finding->hidden, finding->hidden_count);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

static void add_verdict(Buffer *out, const SyncReport *report) {
    SyncTotals totals = sync_report_totals(report);
    json_add_text(out, "status", text_of(sync_status_names[sync_report_status(report)]));
    buffer_format(out,
                  ",\"summary\":{\"synced\":%zu,\"outOfSync\":%zu,\"unknown\":%zu,\"leftOut\":%zu,"
                  "\"real\":%zu,\"spurious\":%zu,\"overlooked\":%zu}",
                  sync_report_count(report, SYNC_SYNCED),
                  sync_report_count(report, SYNC_OUT_OF_SYNC),
                  sync_report_count(report, SYNC_UNKNOWN), sync_report_count(report, SYNC_LEFT_OUT),
                  totals.real, totals.spurious, totals.overlooked);
    add_objects(out, report->objects.items, report->objects.count);
}

void sync_write_json(Buffer *out, const SyncReport *report, ReportStyle style) {
    (void)style;
    buffer_format(out, "{\"version\":%d", SHAPE_VERSION);
    if (report->is_audit)
        add_findings(out, report);
    else
        add_verdict(out, report);
    CauseRanks ranks = sync_report_rank(report);
    buffer_put(out, ",\"causes\":[");
    for (size_t i = 0; i < ranks.count; i++) {
        const CauseRank *rank = &ranks.items[i];
        buffer_format(out, "%s{\"applications\":%zu,\"count\":%zu", i ? "," : "",
                      rank->applications, rank->places);
        add_cause(out, rank->cause, text_of(rank->cause->summary));
        buffer_char(out, '}');
    }
    free(ranks.items);
    buffer_put(out, "],\"hints\":[");
    for (size_t i = 0; i < report->hints.count; i++) {
        buffer_put(out, i ? "," : "");
        escape_quoted(out, report->hints.items[i]);
    }
    buffer_put(out, "]}\n");
}
