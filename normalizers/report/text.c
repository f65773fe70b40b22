/* The report for a terminal. */
#include "normalizers/report/lines.h"
#include "src/base/escape.h"
#include "src/write/json.h"

#include <ctype.h>
#include <stdint.h>

enum { BODY_INDENT = 4, MOST_BODY_LINES = 100, LONGEST_STAMPED_VALUE = 120 };

typedef struct {
    LineWriter writer;
    const Report *report;
    Outline outline;
    bool verbose;
    size_t section_start;
    size_t cluster_width, application_width;
} Page;

/* Ends a section, which may have turned out to have no lines. */
static void end_section(Page *page) {
    Buffer *out = page->writer.out;
    buffer_put(out, out->size > page->section_start ? "\n" : "");
    page->section_start = out->size;
}

/* `counts` is NULL for the headings. */
static void write_row(Page *page, Text cluster, Text application, const size_t *counts) {
    Buffer *out = page->writer.out;
    line_start(&page->writer, counts ? LINE_PLAIN : LINE_HEADING, 0);
    if (page->outline.has_clusters)
        line_write_cell(out, cluster, page->cluster_width);
    if (page->outline.has_applications)
        line_write_cell(out, application, page->application_width);
    for (State state = 0; state < STATE_COUNT; state++) {
        const char *name = summary_state_name(page->report, state);
        buffer_repeat(out, ' ', state ? COLUMN_GAP : 0);
        if (counts && counts[state])
            buffer_format(out, "%*zu", (int)strlen(name), counts[state]);
        else if (counts)
            buffer_format(out, "%*s", (int)strlen(name), "-");
        for (; !counts && *name; name++)
            buffer_char(out, (char)toupper((unsigned char)*name));
    }
    line_end(&page->writer);
}

static void write_table(Page *page) {
    const Group *groups = page->outline.groups.items;
    size_t count = page->outline.groups.count;
    Text cluster = text_of("CLUSTER");
    Text application = text_of("APPLICATION");
    page->cluster_width = cluster.size;
    page->application_width = application.size;
    for (size_t i = 0; i < count; i++) {
        line_widen(&page->cluster_width, groups[i].cluster);
        line_widen(&page->application_width, groups[i].application);
    }
    write_row(page, cluster, application, NULL);
    for (size_t i = 0; i < count; i++)
        write_row(page, groups[i].cluster, groups[i].application, groups[i].counts);
    end_section(page);
}

static void write_group_heading(Page *page, const Group *group) {
    Buffer *out = page->writer.out;
    line_start(&page->writer, LINE_HEADING, 0);
    buffer_put(out, "== ");
    group_write_heading(out, page->report, group, buffer_add);
    line_end(&page->writer);
    end_section(page);
}

static void write_body(Page *page, const Drift *drift) {
    size_t left_out = entry_write_body(&page->writer, drift, BODY_INDENT,
                                       page->verbose ? SIZE_MAX : MOST_BODY_LINES);
    if (left_out)
        line_format(&page->writer, LINE_ASIDE, BODY_INDENT, "… %zu more lines, which -v shows",
                    left_out);
}

static void write_group(Page *page, const Group *group) {
    if (group->entries && page->report->is_repository)
        write_group_heading(page, group);
    for (const Entry *entry = group->entries; entry; entry = entry->next) {
        /* Objects that take one line each stand together. */
        bool has_body = entry_has_body(entry) && (page->report->is_repository || page->verbose);
        bool is_one_line = !entry_has_changes(entry) && !has_body;
        if (!is_one_line)
            end_section(page);
        entry_write(&page->writer, page->report, entry);
        if (has_body)
            write_body(page, entry->drift);
        if (!is_one_line)
            end_section(page);
    }
    end_section(page);
}

static void write_not_compared(Page *page, NoteKind kind) {
    Buffer heading = {0};
    if (notes_write_heading(&heading, page->report, kind, page->verbose)) {
        line_write(&page->writer, kind == NOTE_FAILED ? LINE_WARNING : LINE_PLAIN, 0,
                   buffer_text(&heading));
        notes_write_list(&page->writer, page->report, kind, 2, page->verbose);
    }
    buffer_free(&heading);
}

static void write_sync_entries(Page *page) {
    sync_write_applications(&page->writer, page->report);
    end_section(page);
    sync_write_server_diff(&page->writer, page->report);
    end_section(page);
    SyncEntries entries;
    sync_entries_open(&entries, page->report, page->verbose);
    for (size_t i = 0; sync_entry_write(&page->writer, &entries, i); i++)
        end_section(page);
    sync_entries_free(&entries);
}

static void write_page(Buffer *out, const Report *report, ReportStyle style) {
    Page page = {.writer = {.out = out,
                            .color = style.color,
                            .is_brief = report_is_brief(report, style.verbose)},
                 .report = report,
                 .verbose = style.verbose,
                 .section_start = out->size};
    outline_make(&page.outline, report, style.verbose);
    if (style.title)
        line_format(&page.writer, LINE_HEADING, 0, "%s", style.title);
    end_section(&page);
    entry_write_losses(&page.writer, report);
    stakes_write(&page.writer, report, style.verbose);
    end_section(&page);
    stakes_write_moves(&page.writer, report);
    end_section(&page);
    if (report->is_repository && page.outline.groups.count)
        write_table(&page);
    write_group(&page, &page.outline.all);
    for (size_t i = 0; i < page.outline.groups.count; i++)
        write_group(&page, &page.outline.groups.items[i]);
    write_sync_entries(&page);
    if (!style.verbose)
        entry_write_followers(&page.writer, report);
    notes_write(&page.writer, report, style.verbose);
    end_section(&page);
    /* Failures go last, where a terminal still shows them. */
    for (NoteKind kind = NOTE_KIND_COUNT - 1; kind >= FIRST_NOT_COMPARED; kind--)
        write_not_compared(&page, kind);
    end_section(&page);
    summary_write_verdict(out, report);
    summary_write_notes(out, report);
    buffer_char(out, '\n');
    end_section(&page);
    sync_write_ranks(&page.writer, report);
    out->size -= out->size == page.section_start; /* no empty line ends the page */
    outline_free(&page.outline);
}

static void write_finding(Buffer *out, const Finding *finding) {
    Buffer message = {0};
    entry_write_problem(&message, finding);
    escape_line(out, text_of(finding->location.file));
    if (finding->location.line)
        buffer_format(out, ":%zu:%zu", finding->location.line, finding->location.column);
    buffer_put(out, ": ");
    escape_line(out, buffer_text(&message));
    buffer_format(out, " [%s]\n", lint_check_names[finding->check]);
    buffer_free(&message);
}

static void write_stamp_change(Buffer *out, const Change *change) {
    const Shown *live = &change->sides[SIDE_FROM];
    buffer_put(out, "  ");
    escape_line(out, change->path);
    if (!shows_something(live)) {
        buffer_put(out, "  (removed, or set to its default)\n");
        return;
    }
    if (live->value && value_text(live->value).size <= LONGEST_STAMPED_VALUE) {
        buffer_put(out, ": ");
        json_write(out, live->value);
    }
    buffer_put(out, "  (");
    escape_line(out, change->manager);
    buffer_put(out, change->time.size ? ", " : "");
    escape_line(out, change->time);
    buffer_put(out, ")\n");
}

static void write_verdict(Buffer *out, const Verdict *verdict, bool verbose) {
    static const char *const words[VERDICT_COUNT] = {"in sync", "drifted", "cannot verify",
                                                     "unstamped", "passed over"};
    if (!verbose && verdict->state != VERDICT_DRIFTED && verdict->state != VERDICT_UNVERIFIABLE)
        return;
    buffer_format(out, "%.*s: %s%s", TEXT_ARGS(verdict->subject.identity), words[verdict->state],
                  verdict->reason ? ": " : "");
    escape_line(out, text_of(verdict->reason ? verdict->reason : ""));
    buffer_char(out, '\n');
    for (size_t i = 0; i < verdict->changes.count; i++)
        write_stamp_change(out, &verdict->changes.items[i]);
}

void report_write_text(Buffer *out, const Report *report, ReportStyle style) {
    for (size_t i = 0; i < report->findings.count; i++)
        write_finding(out, &report->findings.items[i]);
    for (size_t i = 0; i < report->verdicts.count; i++)
        write_verdict(out, &report->verdicts.items[i], style.verbose);
    if (report->kind != REPORT_LINT && report->kind != REPORT_STAMPS)
        write_page(out, report, style);
}
