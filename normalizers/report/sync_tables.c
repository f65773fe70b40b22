/* What a report on Argo CD's verdict says of all its objects together. */
#include "normalizers/report/lines.h"

#include <stdlib.h>

static const Cause overlooked_cause = {"overlooked", "drift that Argo CD overlooks"};
static const Cause disputed_cause = {"disputed", "Argo CD's own verdict differs"};
static const Cause unrendered_cause = {"unrendered", "a source was not rendered"};

static void write_row(LineWriter *writer, Text application, size_t width, const char *status,
                      size_t count, const Cause *cause) {
    line_start(writer, LINE_PLAIN, 0);
    line_write_cell(writer->out, application, width);
    line_write_cell(writer->out, text_of(status), strlen("OutOfSync"));
    if (count)
        buffer_format(writer->out, "%7zu   %s", count, cause->summary);
    else
        buffer_format(writer->out, "%7s   %s", "-", cause->summary);
    line_end(writer);
}

static void write_rows(LineWriter *writer, const Report *report, const Report *own, size_t width) {
    Text name = own->objects.items->subject.application;
    const char *status = sync_status_names[sync_report_status(own)];
    for (size_t i = 0; i < report->applications.count; i++) {
        const SyncApplication *application = &report->applications.items[i];
        if (application->obstacle.cause && text_equal(application->name, name))
            write_row(writer, name, width, status, 0, application->obstacle.cause);
    }
    CauseRanks ranks = sync_report_rank(own);
    for (size_t i = 0; i < ranks.count; i++)
        write_row(writer, name, width, status, ranks.items[i].places, ranks.items[i].cause);
    free(ranks.items);
    size_t overlooked = 0;
    for (size_t i = 0; i < own->objects.count; i++)
        overlooked += own->objects.items[i].overlooked_count || own->objects.items[i].is_drift;
    if (overlooked)
        write_row(writer, name, width, status, overlooked, &overlooked_cause);
    size_t disputed = sync_report_totals(own).disputed;
    if (disputed)
        write_row(writer, name, width, status, disputed, &disputed_cause);
}

static bool is_unrendered(const Note *note) {
    return !note->subject.identity.size &&
           (note->kind == NOTE_FAILED || note->kind == NOTE_CHART || note->kind == NOTE_EXCLUDED ||
            note->kind == NOTE_UNFETCHED || note->kind == NOTE_PLUGIN);
}

static Text last_part(Text name) {
    while (text_contains(name, "/"))
        text_split(&name, '/');
    return name;
}

static bool is_namesake(Text a, Text b) {
    return !text_equal(a, b) && text_equal(last_part(a), last_part(b));
}

/* The name for a row of the application that the note leaves unrendered. It is empty if there is
 * none, or if an earlier note has given it a row. */
static Text unrendered_name(const Report *report, const Note *note) {
    Text name = note->subject.application;
    if (!is_unrendered(note) || !text_starts(name, "Application/"))
        return text_of("");
    bool has_namesake = false;
    for (size_t i = 0; i < report->notes.count; i++) {
        const Note *other = &report->notes.items[i];
        if (other < note && is_unrendered(other) && text_equal(other->subject.application, name))
            return text_of("");
        has_namesake |= is_namesake(other->subject.application, name);
    }
    for (size_t i = 0; i < report->objects.count; i++)
        has_namesake |= is_namesake(report->objects.items[i].origin.application, name);
    return has_namesake ? text_from(name, strlen("Application/")) : last_part(name);
}

void sync_write_applications(LineWriter *writer, const Report *report) {
    if (!report->ranks_causes || !report->applications.count)
        return;
    Text heading = text_of("APPLICATION");
    size_t width = heading.size;
    for (size_t i = 0; i < report->objects.count; i++)
        line_widen(&width, report->objects.items[i].subject.application);
    for (size_t i = 0; i < report->notes.count; i++)
        line_widen(&width, unrendered_name(report, &report->notes.items[i]));
    size_t start = writer->out->size;
    line_start(writer, LINE_HEADING, 0);
    line_write_cell(writer->out, heading, width);
    buffer_put(writer->out, "STATUS      OBJECTS   CAUSE");
    line_end(writer);
    size_t rows = writer->out->size;
    for (size_t i = 0, end = 0; i < report->objects.count; i = end) {
        end = sync_report_application_end(report, i);
        write_rows(writer, report,
                   &(Report){.objects = {.items = report->objects.items + i, .count = end - i}},
                   width);
    }
    for (size_t i = 0; i < report->notes.count; i++) {
        Text name = unrendered_name(report, &report->notes.items[i]);
        if (name.size)
            write_row(writer, name, width, sync_status_names[SYNC_UNKNOWN], 0, &unrendered_cause);
    }
    writer->out->size = writer->out->size == rows ? start : writer->out->size;
}

void sync_write_server_diff(LineWriter *writer, const Report *report) {
    ServerDiffGain gain = sync_report_server_diff_gain(report);
    if (!gain.cured_objects || !report->applications.count)
        return;
    line_format(writer, LINE_HEADING, 0,
                "Server-side diff would cure %zu of %zu stuck application%s, and %zu of %zu stuck "
                "object%s.",
                gain.cured_applications, gain.applications, gain.applications == 1 ? "" : "s",
                gain.cured_objects, gain.objects, gain.objects == 1 ? "" : "s");
    line_format(writer, LINE_PLAIN, 2,
                "how:  annotate the Application with argocd.argoproj.io/compare-options: "
                "ServerSideDiff=true");
    line_format(writer, LINE_PLAIN, 2,
                "cost: a dry run on the API server for each object at each change or refresh. "
                "Admission webhooks see it,");
    line_format(writer, LINE_PLAIN, 2, "      and if one is refused, the application is Unknown.");
}

void sync_write_ranks(LineWriter *writer, const Report *report) {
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
