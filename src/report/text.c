#include "src/report/text.h"

#include "src/base/escape.h"
#include "src/report/change.h"
#include "src/report/repeats.h"

static void write_restart_warning(Pen *pen) {
    pen_line(pen, INK_WARNING, 2, text_of("! applying this restarts the pods"));
}

static void write_one_sided(Pen *pen, const Report *report, const Drift *drift) {
    bool is_added = drift->state == STATE_ADDED;
    pen_start(pen, is_added ? INK_TO : INK_FROM, 0);
    buffer_put(pen->out, is_added ? "+ " : "- ");
    subject_write(pen->out, drift->subject);
    buffer_format(pen->out, " is only in %s",
                  report_side_name(report, is_added ? SIDE_TO : SIDE_FROM));
    pen_end(pen);
}

static void write_api_versions(Pen *pen, const Drift *drift) {
    pen_start(pen, INK_WARNING, 2);
    buffer_put(pen->out, "! the API versions differ (");
    escape_line(pen->out, drift->api_versions[SIDE_FROM]);
    buffer_put(pen->out, " and ");
    escape_line(pen->out, drift->api_versions[SIDE_TO]);
    buffer_put(pen->out, "), so a field may only have moved");
    pen_end(pen);
}

static void write_changed(Pen *pen, const Report *report, const Drift *drift,
                          const bool *is_repeated) {
    size_t repeated = 0;
    bool restarts = false;
    for (size_t i = 0; i < drift->change_count; i++)
        repeated += is_repeated[i];
    if (repeated == drift->change_count)
        return;
    pen_start(pen, INK_HEADING, 0);
    buffer_put(pen->out, "~ ");
    subject_write(pen->out, drift->subject);
    pen_end(pen);
    if (drift->api_versions[SIDE_FROM].size)
        write_api_versions(pen, drift);
    for (size_t i = 0; i < drift->change_count; i++) {
        const Change *change = &drift->changes[i];
        if (is_repeated[i])
            continue;
        restarts |= change->restarts_pods;
        change_write(pen, report, change);
        if (change_has_author(change)) {
            pen_start(pen, INK_ASIDE, 4);
            buffer_put(pen->out,
                       shows_something(&change->sides[SIDE_FROM]) ? "live value " : "live parent ");
            change_write_author(pen->out, change);
            pen_end(pen);
        }
    }
    if (repeated) {
        pen_start(pen, INK_ASIDE, 2);
        buffer_format(pen->out, "and %zu of the repeated changes below", repeated);
        pen_end(pen);
    }
    if (restarts)
        write_restart_warning(pen);
    buffer_char(pen->out, '\n');
}

static void write_repeat(Pen *pen, const Report *report, const Repeat *repeat) {
    const Change *change = repeat->first->change;
    pen_start(pen, INK_HEADING, 0);
    buffer_format(pen->out, "~ The same change in %zu objects", repeat->count);
    pen_end(pen);
    change_write(pen, report, change);
    if (change->restarts_pods)
        write_restart_warning(pen);
    for (const Occurrence *at = repeat->first; at; at = at->next) {
        pen_start(pen, INK_PLAIN, 2);
        buffer_put(pen->out, "in ");
        subject_write(pen->out, at->drift->subject);
        buffer_put(pen->out, change_has_author(at->change) ? ", " : "");
        change_write_author(pen->out, at->change);
        pen_end(pen);
    }
    buffer_char(pen->out, '\n');
}

static void write_note(Pen *pen, const Report *report, const Note *note) {
    static const char *const labels[] = {[NOTE_EXCUSED] = "excused: ",
                                         [NOTE_EMPTY_LIST] = "note: ",
                                         [NOTE_GENERATED] = "generated: "};
    Buffer *out = pen->out;
    pen_start(pen, INK_ASIDE, 0);
    buffer_put(out, labels[note->kind]);
    subject_write(out, note->subject);
    buffer_put(out, note->path.size ? " " : "");
    buffer_add(out, note->path);
    if (note->kind == NOTE_EXCUSED) {
        buffer_put(out, note->manager.size ? ", set by " : ", assigned by the cluster");
        escape_line(out, note->manager);
    } else if (note->kind == NOTE_EMPTY_LIST) {
        buffer_format(out, " is [] only in %s, which --strict counts as drift",
                      report_side_name(report, note->side));
    }
    pen_end(pen);
}

/* Ends a section that may have turned out to have no lines. */
static void end_section(Pen *pen, size_t start) {
    buffer_put(pen->out, pen->out->size > start ? "\n" : "");
}

static void write_drifts(Pen *pen, const Report *report) {
    const Drift *drifts = report->drifts.items;
    Arena arena = {0};
    Repeats repeats = repeats_find(&arena, report);
    size_t start = pen->out->size;
    for (size_t i = 0; i < report->drifts.count; i++)
        if (drifts[i].state != STATE_CHANGED)
            write_one_sided(pen, report, &drifts[i]);
    end_section(pen, start);
    for (size_t i = 0; i < report->drifts.count; i++)
        if (drifts[i].state == STATE_CHANGED)
            write_changed(pen, report, &drifts[i], repeats.is_repeated[i]);
    for (const Repeat *repeat = repeats.first; repeat; repeat = repeat->next)
        write_repeat(pen, report, repeat);
    arena_free(&arena);
}

void text_write_sections(Pen *pen, const Report *report, bool verbose) {
    write_drifts(pen, report);
    size_t start = pen->out->size;
    for (size_t i = 0; i < report->notes.count; i++)
        if (verbose || report->notes.items[i].kind == NOTE_EMPTY_LIST)
            write_note(pen, report, &report->notes.items[i]);
    for (size_t i = 0; i < report->hints.count; i++) {
        pen_start(pen, INK_WARNING, 0);
        buffer_format(pen->out, "hint: %s", report->hints.items[i]);
        pen_end(pen);
    }
    end_section(pen, start);
}

void report_write_text(Buffer *out, const Report *report, ReportStyle style) {
    Pen pen = {.out = out, .color = style.color};
    text_write_sections(&pen, report, style.verbose);
    report_write_verdict(out, report);
    buffer_put(out, report->notes.count ? " " : "");
    report_write_note_counts(out, report);
    buffer_char(out, '\n');
}
