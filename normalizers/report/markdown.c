/* The report as a comment for a pull request. One that is too long is written again with less
 * detail, until it fits. */
#include "normalizers/report/lines.h"
#include "normalizers/report/markdown_stakes.h"
#include "normalizers/report/markup.h"

#include <ctype.h>
#include <stdint.h>

/* GitHub counts characters, and no text has more of those than bytes. */
enum {
    COMMENT_LIMIT = 65536,
    CLOSING_ROOM = 400,  /* for the words that say what was cut, and for a workflow's marker */
    LONGEST_LINE = 1000, /* in a report that is cut */
    LONGEST_TITLE = 200,
    MOST_OPEN_ROWS = 6, /* a longer table of counts is folded */
};

/* The most that each part may take. At the last level, all but the entries fit for certain. */
typedef struct {
    size_t body_lines, entry_bytes, note_bytes, stake_bytes, table_bytes;
} Limits;

static const Limits levels[] = {
    {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX},
    {40, 8000, 8000, 12000, SIZE_MAX},
    {10, 4000, 4000, 8000, SIZE_MAX},
    {0, 2000, 1200, 4000, 25000},
};

typedef struct {
    Buffer *out;
    const Report *report;
    ReportStyle style;
    Outline outline;
    const Limits *limits;
    LineWriter writer; /* to `lines` */
    Buffer lines;      /* on their way into a code block */
    size_t end;        /* no entry may pass this size of `out` */
    size_t left_out;   /* entries */
} Comment;

/* Writes the lines that have gathered, if any, as a code block of about `most` bytes at most. */
static void flush_block(Comment *comment, const char *language, size_t most) {
    Buffer kept = {0};
    size_t left_out = 0;
    for (Text rest = buffer_text(&comment->lines); rest.size;) {
        Text line = text_split(&rest, '\n');
        Text shown = most == SIZE_MAX ? line : text_clip(line, LONGEST_LINE);
        if (left_out || kept.size + shown.size > most) {
            left_out++;
            continue;
        }
        buffer_add(&kept, shown);
        buffer_put(&kept, shown.size < line.size ? "… (cut)\n" : "\n");
    }
    if (left_out)
        buffer_format(&kept, "… %zu more lines\n", left_out);
    if (kept.size)
        markup_block(comment->out, language, buffer_text(&kept));
    buffer_free(&kept);
    comment->lines.size = 0;
}

static void write_counts(Buffer *out, const size_t counts[STATE_COUNT]) {
    for (State state = 0; state < STATE_COUNT; state++)
        buffer_format(out, " | %.0zu", counts[state]); /* a precision of 0 leaves a zero out */
    buffer_put(out, " |\n");
}

static void write_table_head(Comment *comment) {
    Buffer *out = comment->out;
    const Outline *outline = &comment->outline;
    buffer_put(out, outline->has_clusters ? "\n| Cluster " : "\n");
    buffer_put(out, outline->has_applications ? "| Application " : "");
    for (State state = 0; state < STATE_COUNT; state++) {
        const char *name = summary_state_name(comment->report, state);
        buffer_format(out, "| %c%s ", toupper((unsigned char)*name), name + 1);
    }
    buffer_put(out, outline->has_clusters && outline->has_applications ? "|\n|---" : "|\n");
    buffer_put(out, "|---|--:|--:|--:|\n");
}

static void write_table(Comment *comment) {
    Buffer *out = comment->out;
    const Outline *outline = &comment->outline;
    const char *between = outline->has_clusters && outline->has_applications ? " | " : "";
    size_t start = out->size;
    size_t rest[STATE_COUNT] = {0};
    size_t left_out = 0;
    write_table_head(comment);
    for (size_t i = 0; i < outline->groups.count; i++) {
        const Group *group = &outline->groups.items[i];
        size_t before = out->size;
        buffer_put(out, "| ");
        markup_code(out, group->cluster);
        buffer_put(out, between);
        markup_code(out, outline->has_applications ? group->application : text_of(""));
        write_counts(out, group->counts);
        if (!left_out && out->size - start <= comment->limits->table_bytes)
            continue;
        out->size = before;
        left_out++;
        for (State state = 0; state < STATE_COUNT; state++)
            rest[state] += group->counts[state];
    }
    if (left_out) {
        buffer_format(out, "| %s%zu more", between, left_out);
        write_counts(out, rest);
    }
}

/* Between revisions the stakes say what matters, so the entries of each group are folded. */
static bool folds_groups(const Comment *comment) {
    return !comment->report->against_live;
}

static void write_group_heading(Comment *comment, const Group *group) {
    Buffer *out = comment->out;
    const Report *report = comment->report;
    if (!folds_groups(comment)) {
        buffer_put(out, "\n#### ");
        group_write_heading(out, report, group, markup_code);
        buffer_char(out, '\n');
        return;
    }
    buffer_put(out, "\n<details><summary>");
    if (report->is_repository)
        group_write_heading(out, report, group, markup_html_code);
    else
        buffer_put(out, "Objects");
    const char *separator = ": ";
    size_t unknown = 0;
    for (size_t i = group->start; i < group->end; i++)
        unknown += report->drifts.items[i].is_unknown;
    for (State state = 0; group->start < group->end && state < STATE_COUNT; state++) {
        size_t count = group->counts[state] - (state == STATE_CHANGED ? unknown : 0);
        if (!count)
            continue;
        buffer_format(out, "%s%zu %s", separator, count, summary_state_name(report, state));
        separator = ", ";
    }
    if (unknown)
        buffer_format(out, "%s%zu of unknown effect", separator, unknown);
    buffer_put(out, "</summary>\n");
}

static void write_folded_body(Comment *comment, const Entry *entry) {
    Buffer *out = comment->out;
    Subject subject = entry->drift->subject;
    const char *state = summary_state_name(comment->report, entry->drift->state);
    buffer_format(out, "\n<details><summary>%c%s: ", toupper((unsigned char)*state), state + 1);
    markup_html_code(out, subject.identity);
    Text place = subject.file.size ? subject.file : subject.folder;
    if (entry->repeat) {
        buffer_format(out, " in %zu clusters", entry->repeat->count);
        entry_write_places(&comment->writer, comment->report, entry->repeat);
    } else if (place.size) {
        buffer_put(out, " in ");
        markup_html_code(out, place);
    }
    buffer_put(out, "</summary>\n");
    flush_block(comment, "text", comment->limits->entry_bytes);
    size_t left_out =
        entry_write_body(&comment->writer, entry->drift, 0, comment->limits->body_lines);
    if (left_out)
        buffer_format(&comment->lines, "# … %zu more lines\n", left_out);
    flush_block(comment, "yaml", comment->limits->entry_bytes);
    buffer_put(out, "\n</details>\n");
}

static bool has_body(const Comment *comment, const Entry *entry) {
    return entry_has_body(entry) && comment->limits->body_lines;
}

/* In a repository's report, the title of a folded body is all that an object needs. */
static bool is_only_folded(const Comment *comment, const Entry *entry) {
    return has_body(comment, entry) && comment->report->is_repository && !entry->drift->remark.size;
}

static bool is_listed(const Comment *comment, const Entry *entry) {
    return entry && !entry_has_changes(entry) && !is_only_folded(comment, entry);
}

/* Writes one entry, or a list of added and removed objects, and returns the entry after that. */
static const Entry *write_entries(Comment *comment, const Entry *first) {
    size_t most = comment->limits->entry_bytes;
    const Entry *end = first->next;
    if (!is_only_folded(comment, first))
        entry_write(&comment->writer, comment->report, first);
    for (; is_listed(comment, first) && is_listed(comment, end) && comment->lines.size < most / 2;
         end = end->next)
        entry_write(&comment->writer, comment->report, end);
    flush_block(comment, "diff", most);
    for (; first != end && comment->out->size <= comment->end; first = first->next)
        if (has_body(comment, first))
            write_folded_body(comment, first);
    return end;
}

static void write_group(Comment *comment, const Group *group) {
    const Entry *entry = group->entries;
    while (entry && !comment->left_out) {
        size_t before = comment->out->size;
        if (entry == group->entries && (comment->report->is_repository || folds_groups(comment)))
            write_group_heading(comment, group);
        const Entry *next = write_entries(comment, entry);
        if (comment->out->size > comment->end) {
            comment->out->size = before;
            break;
        }
        entry = next;
    }
    if (entry != group->entries && folds_groups(comment))
        buffer_put(comment->out, "\n</details>\n");
    for (; entry; entry = entry->next)
        comment->left_out++;
}

static void write_sync_entries(Comment *comment) {
    sync_write_applications(&comment->writer, comment->report);
    flush_block(comment, "text", comment->limits->note_bytes);
    sync_write_server_diff(&comment->writer, comment->report);
    flush_block(comment, "text", comment->limits->note_bytes);
    SyncEntries entries;
    sync_entries_open(&entries, comment->report, comment->style.verbose);
    for (size_t i = 0; sync_entry_write(&comment->writer, &entries, i); i++) {
        size_t before = comment->out->size;
        flush_block(comment, "diff", comment->limits->entry_bytes);
        if (comment->out->size > before && comment->out->size > comment->end) {
            comment->out->size = before;
            comment->left_out++;
        }
    }
    sync_entries_free(&entries);
}

static void write_not_compared(Comment *comment, NoteKind kind) {
    Buffer *out = comment->out;
    if (!report_count_notes(comment->report, kind))
        return;
    bool is_folded =
        kind != NOTE_FAILED && notes_have_list(comment->report, kind, comment->style.verbose);
    const char *emphasis = kind == NOTE_FAILED ? "**" : "";
    buffer_format(out, "\n%s", is_folded ? "<details><summary>" : emphasis);
    notes_write_heading(out, comment->report, kind, comment->style.verbose);
    buffer_format(out, "%s\n", is_folded ? "</summary>" : emphasis);
    notes_write_list(&comment->writer, comment->report, kind, 0, comment->style.verbose);
    flush_block(comment, "text", comment->limits->note_bytes);
    buffer_put(out, is_folded ? "\n</details>\n" : "");
}

static void add_note_counts(Comment *comment) {
    Buffer sentences = {0};
    summary_write_notes(&sentences, comment->report);
    if (sentences.size)
        line_write(&comment->writer, LINE_PLAIN, 0, text_trim(buffer_text(&sentences)));
    buffer_free(&sentences);
}

static void write_followers(Comment *comment) {
    if (!comment->style.verbose)
        entry_write_followers(&comment->writer, comment->report);
    if (!comment->lines.size)
        return;
    buffer_char(comment->out, '\n');
    markup_words(comment->out, text_clip(text_trim(buffer_text(&comment->lines)), LONGEST_LINE));
    buffer_char(comment->out, '\n');
    comment->lines.size = 0;
}

static void write_head(Comment *comment) {
    Buffer *out = comment->out;
    const Report *report = comment->report;
    const char *name = report_is_of_argocd(report) ? "Argo CD" : "kubecanon";
    const char *title = comment->style.title ? comment->style.title : name;
    buffer_put(out, "### ");
    markup_words(out, text_clip(text_of(title), LONGEST_TITLE));
    buffer_put(out, "\n\n**");
    summary_write_verdict(out, report);
    buffer_put(out, "**\n");
    entry_write_losses(&comment->writer, report);
    flush_block(comment, "diff", comment->limits->note_bytes);
    markdown_write_stakes(out, report, comment->limits->stake_bytes);
    write_followers(comment);
    write_not_compared(comment, NOTE_FAILED);
    /* The folds of a few groups have their counts, unless some changes stand apart from them. */
    size_t rows = report->is_repository ? comment->outline.groups.count : 0;
    bool is_folded = folds_groups(comment) && rows > MOST_OPEN_ROWS;
    if (is_folded)
        buffer_format(out, "\n<details><summary>Counts of %zu applications or clusters</summary>\n",
                      rows);
    if (is_folded || (rows && (!folds_groups(comment) || comment->outline.all.entries)))
        write_table(comment);
    buffer_put(out, is_folded ? "\n</details>\n" : "");
    if (!report->is_repository)
        add_note_counts(comment);
    flush_block(comment, "diff", comment->limits->note_bytes);
}

static void write_foot(Comment *comment) {
    notes_write(&comment->writer, comment->report, comment->style.verbose);
    if (comment->report->is_repository)
        add_note_counts(comment);
    flush_block(comment, "diff", comment->limits->note_bytes);
    sync_write_ranks(&comment->writer, comment->report);
    flush_block(comment, "text", comment->limits->note_bytes);
    for (NoteKind kind = NOTE_FAILED + 1; kind < NOTE_KIND_COUNT; kind++)
        write_not_compared(comment, kind);
}

/* Returns whether all of it fits. The foot is written first, since entries must leave room. */
static bool write_comment(Comment *comment, Buffer *out) {
    size_t limit = out->size + COMMENT_LIMIT - CLOSING_ROOM;
    Buffer foot = {0};
    comment->out = &foot;
    write_foot(comment);
    comment->out = out;
    comment->end = limit > foot.size ? limit - foot.size : 0;
    comment->left_out = 0;
    write_head(comment);
    write_group(comment, &comment->outline.all);
    for (size_t i = 0; i < comment->outline.groups.count; i++)
        write_group(comment, &comment->outline.groups.items[i]);
    write_sync_entries(comment);
    buffer_add(out, buffer_text(&foot));
    buffer_free(&foot);
    return !comment->left_out && out->size <= limit;
}

void report_write_markdown(Buffer *out, const Report *report, ReportStyle style) {
    Comment comment = {.report = report, .style = style, .limits = levels};
    comment.writer = (LineWriter){
        .out = &comment.lines, .signs = true, .is_brief = report_is_brief(report, style.verbose)};
    outline_make(&comment.outline, report, style.verbose);
    size_t start = out->size;
    while (!write_comment(&comment, out) && comment.limits < &levels[COUNT_OF(levels) - 1]) {
        out->size = start;
        comment.limits++;
    }
    if (comment.limits != levels) {
        buffer_put(out, "\nThis report was cut to fit a comment");
        if (comment.left_out)
            buffer_format(out, ", and leaves out %zu more sections", comment.left_out);
        buffer_put(out, ". `-o text` prints all of it.\n");
    }
    outline_free(&comment.outline);
    buffer_free(&comment.lines);
}
