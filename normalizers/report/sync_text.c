/* Argo CD's verdict for people: in a terminal, and as a comment for a pull request. */
#include "normalizers/report/change.h"
#include "normalizers/report/markup.h"
#include "normalizers/report/sync.h"

#include <stdlib.h>

enum {
    DETAIL_INDENT = 2,
    FIELD_INDENT = 4,
    COMMENT_LIMIT = 60000, /* GitHub takes 65,536 characters */
    LONGEST_SECTION = 8000,
};

/* change_write asks a report what to call the two sides. */
static const Report against_live = {.against_live = true};

static void write_line(LineWriter *writer, LineStyle style, size_t indent, const char *label,
                       Text text) {
    if (!text.size)
        return;
    line_start(writer, style, indent);
    buffer_put(writer->out, label);
    buffer_add(writer->out, text);
    line_end(writer);
}

static bool has_same_cures(const SyncField *a, const SyncField *b) {
    for (CureKind kind = 0; kind < CURE_KIND_COUNT; kind++)
        if (!text_equal(a->cures[kind], b->cures[kind]))
            return false;
    return true;
}

/* Cures that an earlier field of the object has shown are not repeated. */
static void write_field(LineWriter *writer, const SyncField *fields, size_t index) {
    const SyncField *field = &fields[index];
    change_write(writer, &against_live, &field->change);
    write_line(writer, field->is_real ? LINE_WARNING : LINE_PLAIN, FIELD_INDENT,
               field->is_real ? "real: " : "spurious: ", field->explanation);
    for (size_t i = 0; i < index; i++)
        if (has_same_cures(&fields[i], field))
            return;
    const char *label = "cure: ";
    for (CureKind kind = 0; kind < CURE_KIND_COUNT; kind++) {
        write_line(writer, LINE_ASIDE, FIELD_INDENT, label, field->cures[kind]);
        label = field->cures[kind].size ? "  or: " : label;
    }
}

static void write_overlooked(LineWriter *writer, const SyncObject *object) {
    if (object->overlooked_count)
        line_write(writer, LINE_WARNING, DETAIL_INDENT,
                   text_of("! Argo CD overlooks this drift, which is real:"));
    for (size_t i = 0; i < object->overlooked_count; i++) {
        Buffer author = {0};
        change_write(writer, &against_live, &object->overlooked[i]);
        change_write_author(&author, &object->overlooked[i]);
        write_line(writer, LINE_ASIDE, FIELD_INDENT, "live value ", buffer_text(&author));
        buffer_free(&author);
    }
}

static void write_heading(LineWriter *writer, const SyncReport *report, const char *word,
                          const SyncObject *object) {
    line_start(writer, LINE_HEADING, 0);
    buffer_format(writer->out, "%s %.*s", word, TEXT_ARGS(object->identity));
    if (report->application_count > 1)
        buffer_format(writer->out, " in %.*s", TEXT_ARGS(object->application));
    line_end(writer);
}

static bool is_worth_showing(const SyncObject *object, bool verbose) {
    if (object->status == SYNC_LEFT_OUT)
        return verbose || object->is_drift;
    return verbose || object->status != SYNC_SYNCED || object->overlooked_count;
}

static void write_object(LineWriter *writer, const SyncReport *report, const SyncObject *object) {
    bool is_left_out = object->status == SYNC_LEFT_OUT;
    write_heading(writer, report, is_left_out ? "Left out" : sync_status_names[object->status],
                  object);
    write_line(writer, LINE_PLAIN, DETAIL_INDENT, "", object->explanation);
    for (size_t i = 0; i < object->field_count; i++)
        write_field(writer, object->fields, i);
    write_overlooked(writer, object);
}

static void write_finding(LineWriter *writer, const SyncReport *report,
                          const RuleFinding *finding) {
    line_start(writer, LINE_HEADING, 0);
    buffer_format(writer->out, "%.*s: %.*s", TEXT_ARGS(finding->author), TEXT_ARGS(finding->term));
    line_end(writer);
    write_line(writer, LINE_WARNING, DETAIL_INDENT, "", finding->explanation);
    for (size_t i = 0; i < finding->hidden_count; i++) {
        const SyncObject *object = &finding->hidden[i];
        write_heading(writer, report, "  in", object);
        for (size_t j = 0; j < object->field_count; j++)
            write_field(writer, object->fields, j);
    }
}

/* Objects of one kind that come in a row and share a caveat get one line. */
static void write_caveats(LineWriter *writer, const SyncReport *report) {
    for (size_t i = 0, count = 1; i < report->objects.count; i += count) {
        const SyncObject *first = &report->objects.items[i];
        Text rest = first->identity;
        Text kind = text_split(&rest, '/');
        for (count = 1; i + count < report->objects.count; count++) {
            rest = first[count].identity;
            if (!text_equal(first[count].caveat, first->caveat) ||
                !text_equal(text_split(&rest, '/'), kind))
                break;
        }
        if (!first->caveat.size)
            continue;
        line_start(writer, LINE_WARNING, 0);
        buffer_format(writer->out, "uncertain: %.*s", TEXT_ARGS(first->identity));
        if (count > 1)
            buffer_format(writer->out, " and %zu more", count - 1);
        buffer_format(writer->out, ": %.*s", TEXT_ARGS(first->caveat));
        line_end(writer);
    }
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void write_ranks(LineWriter *writer, const SyncReport *report) {
    CauseRanks ranks = report->ranks_causes ? sync_report_rank(report) : (CauseRanks){0};
    if (ranks.count)
        line_write(writer, LINE_HEADING, 0,
                   text_of(report->is_audit ? "Applications  Rules    Finding"
                                            : "Applications  Objects  Cause"));
    for (size_t i = 0; i < ranks.count; i++) {
        line_start(writer, LINE_PLAIN, 0);
        buffer_format(writer->out, "%12zu  %7zu  %s", ranks.items[i].applications,
                      ranks.items[i].places, ranks.items[i].cause->summary);
        line_end(writer);
    }
    free(ranks.items);
}

static void write_counts(Buffer *out, const SyncReport *report) {
    static const char *const words[SYNC_STATUS_COUNT] = {"Synced", "OutOfSync", "Unknown",
                                                         "left out"};
    static const SyncStatus order[] = {SYNC_UNKNOWN, SYNC_OUT_OF_SYNC, SYNC_SYNCED, SYNC_LEFT_OUT};
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        size_t count = sync_report_count(report, order[i]);
        if (count || order[i] == SYNC_SYNCED)
            buffer_format(out, "%s%zu %s", separator, count, words[order[i]]);
        separator = count ? ", " : separator;
        separator = order[i] == SYNC_SYNCED ? ", " : separator;
    }
}

/* It holds nothing that a user wrote. */
static void write_summary(Buffer *out, const SyncReport *report) {
    if (report->is_audit) {
        buffer_format(out, "Audit: %zu finding%s in %zu ignored path%s and manager%s.",
                      report->findings.count, plural(report->findings.count), report->term_count,
                      plural(report->term_count), plural(report->term_count));
        return;
    }
    SyncTotals totals = sync_report_totals(report);
    buffer_format(out, "%s", sync_status_names[sync_report_status(report)]);
    if (totals.mode)
        buffer_format(out, " (%s)", totals.mode);
    buffer_put(out, ": ");
    write_counts(out, report);
    buffer_char(out, '.');
    if (totals.real + totals.spurious)
        buffer_format(out, " Fields: %zu real, %zu spurious.", totals.real, totals.spurious);
    if (totals.overlooked)
        buffer_format(out, " Argo CD overlooks %zu real change%s.", totals.overlooked,
                      plural(totals.overlooked));
}

/* Writes the section of this number, which may be empty. Returns false past the last. */
static bool write_section(LineWriter *writer, const SyncReport *report, size_t index,
                          bool verbose) {
    size_t objects = report->objects.count;
    size_t last = objects + report->findings.count;
    if (index < objects && is_worth_showing(&report->objects.items[index], verbose))
        write_object(writer, report, &report->objects.items[index]);
    if (index >= objects && index < last)
        write_finding(writer, report, &report->findings.items[index - objects]);
    if (index == last)
        write_caveats(writer, report);
    for (size_t i = 0; index == last && i < report->hints.count; i++)
        write_line(writer, LINE_ASIDE, 0, "hint: ", report->hints.items[i]);
    return index <= last;
}

void sync_write_text(Buffer *out, const SyncReport *report, ReportStyle style) {
    LineWriter writer = {.out = out, .color = style.color};
    for (size_t i = 0, start = out->size; write_section(&writer, report, i, style.verbose); i++) {
        buffer_put(out, out->size > start ? "\n" : "");
        start = out->size;
    }
    write_summary(out, report);
    buffer_put(out, report->ranks_causes ? "\n\n" : "\n");
    size_t start = out->size;
    write_ranks(&writer, report);
    out->size -= report->ranks_causes && out->size == start;
}

void sync_write_markdown(Buffer *out, const SyncReport *report, ReportStyle style) {
    size_t end = out->size + COMMENT_LIMIT;
    Buffer lines = {0};
    Buffer ranks = {0};
    LineWriter writer = {.out = &lines, .signs = true};
    buffer_put(out, "### Argo CD\n\n**");
    write_summary(out, report);
    buffer_put(out, "**\n");
    write_ranks(&(LineWriter){.out = &ranks}, report);
    size_t left_out = 0;
    for (size_t i = 0; write_section(&writer, report, i, style.verbose); i++, lines.size = 0) {
        if (lines.size > LONGEST_SECTION) {
            lines.size = text_clip(buffer_text(&lines), LONGEST_SECTION).size;
            buffer_put(&lines, "… (cut)\n");
        }
        size_t before = out->size;
        if (lines.size)
            markup_block(out, "diff", buffer_text(&lines));
        if (out->size > end) {
            out->size = before;
            left_out++;
        }
    }
    if (ranks.size)
        markup_block(out, "text", buffer_text(&ranks));
    if (left_out)
        buffer_format(out, "\nThis report was cut to fit a comment, and leaves out %zu sections.\n",
                      left_out);
    buffer_free(&lines);
    buffer_free(&ranks);
}
