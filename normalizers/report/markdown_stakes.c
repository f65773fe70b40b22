#include "normalizers/report/markdown_stakes.h"

#include "normalizers/report/lines.h"
#include "normalizers/report/markup.h"

#include <stdint.h>

enum { STAKE_ROWS = 7, MOVE_ROWS = 6, MOST_OBJECTS = 3, LONGEST_CELL = 300 };

/* The rows that show, and all of them for the fold. */
typedef struct {
    const char *head, *noun;
    Buffer shown, all;
    bool is_partial;
    size_t count;
} Rows;

static void write_clipped_code(Buffer *out, Text text) {
    markup_code(out, text_clip(text, LONGEST_CELL));
    buffer_put(out, text.size > LONGEST_CELL ? "…" : "");
}

static void write_places(Buffer *out, const Report *report, const Subject *first, size_t count,
                         size_t stride) {
    Buffer places = {0};
    stakes_write_places(&places, report, first, count, stride);
    buffer_put(out, places.size ? " in " : "");
    write_clipped_code(out, buffer_text(&places));
    buffer_free(&places);
}

/* The API group would take half of the column. */
static void write_identity(Buffer *out, const Stake *stake) {
    Text rest = stake->subject.identity;
    Text kind = text_split(&rest, '/');
    Buffer name = {0};
    if (stake->class == STAKE_UNKNOWN || !rest.size)
        buffer_add(&name, stake->subject.identity);
    else
        buffer_format(&name, "%.*s/%.*s", (int)text_split(&(Text){kind.data, kind.size}, '.').size,
                      kind.data, TEXT_ARGS(rest));
    write_clipped_code(out, buffer_text(&name));
    buffer_free(&name);
}

/* Returns whether it names every object of the run. */
static bool write_stake_row(Buffer *out, const Report *report, size_t at, size_t most_objects) {
    static const char *const labels[] = {"🔴&nbsp;**destroy**",   "🟠&nbsp;**refuse**",
                                         "🟡&nbsp;**access**", "🔵&nbsp;restart",
                                         "⚪&nbsp;unknown",       "⏸️&nbsp;held"};
    const Stake *first = &report->stakes.items[at];
    size_t objects = 0;
    buffer_format(out, "| %s | ", labels[first->class]);
    for (size_t end = stakes_run_end(report, at, false); at < end;) {
        const Stake *stake = &report->stakes.items[at];
        size_t next = stakes_run_end(report, at, true);
        if (objects++ < most_objects) {
            buffer_put(out, objects > 1 ? "<br>" : "");
            write_identity(out, stake);
            write_places(out, report, &stake->subject, next - at, sizeof *stake);
        }
        at = next;
    }
    if (objects > most_objects)
        buffer_format(out, " and %zu more", objects - most_objects);
    buffer_put(out, objects > 1 ? " | each " : " | ");
    markup_words(out, text_clip(first->outcome, LONGEST_CELL));
    buffer_put(out, first->detail.size ? ": " : "");
    write_clipped_code(out, first->detail);
    buffer_put(out, " |\n");
    return objects <= most_objects;
}

static size_t count_classes_after(const Report *report, StakeClass class) {
    size_t count = 0;
    while (class ++ < STAKE_HELD)
        count += report_count_stakes(report, class) > 0;
    return count;
}

/* Every class keeps a row, however many the worse ones have. */
static void make_stake_rows(Rows *rows, const Report *report) {
    size_t shown = 0;
    for (size_t at = 0, later = 0; at < report->stakes.count;
         at = stakes_run_end(report, at, false)) {
        StakeClass class = report->stakes.items[at].class;
        if (!at || class != report->stakes.items[at - 1].class)
            later = count_classes_after(report, class);
        bool has_room = shown + later < STAKE_ROWS;
        rows->is_partial |= !has_room || !write_stake_row(&rows->shown, report, at, MOST_OBJECTS);
        shown += has_room;
        write_stake_row(&rows->all, report, at, SIZE_MAX);
    }
    rows->count = report->stakes.count;
}

static void make_move_rows(Rows *rows, const Report *report) {
    Buffer *out = &rows->all;
    Buffer scratch = {0};
    for (size_t at = 0; at < report->moves.count; at = stakes_moves_end(report, at)) {
        const Move *move = &report->moves.items[at];
        size_t start = out->size;
        buffer_format(out, "| %s | ", move_kind_names[move->kind]);
        write_clipped_code(out, move->name);
        write_places(out, report, &move->subject, stakes_moves_end(report, at) - at, sizeof *move);
        for (SideId side = 0; side < SIDE_COUNT; side++) {
            buffer_put(out, " | ");
            write_clipped_code(out, stakes_short_version(&scratch, move->versions[side]));
        }
        buffer_put(out, move->is_major ? " ⚠️&nbsp;**major** |\n" : " |\n");
        if (rows->count++ < MOVE_ROWS)
            buffer_add(&rows->shown, text_from(buffer_text(out), start));
    }
    rows->is_partial = rows->count > MOVE_ROWS;
    buffer_free(&scratch);
}

static void write_rows(Buffer *out, Rows *rows, size_t most_bytes) {
    if (rows->count)
        buffer_format(out, "\n%s%s", rows->head, buffer_string(&rows->shown));
    if (rows->is_partial) {
        size_t left_out = 0;
        buffer_format(out, "\n<details><summary>All %zu %s</summary>\n\n%s", rows->count,
                      rows->noun, rows->head);
        for (Text rest = buffer_text(&rows->all); rest.size;) {
            Text row = text_split(&rest, '\n');
            if (row.size > most_bytes) {
                left_out++;
                continue;
            }
            buffer_format(out, "%.*s\n", TEXT_ARGS(row));
            most_bytes -= row.size;
        }
        if (left_out)
            buffer_format(out, "| | %zu more rows | |\n", left_out);
        buffer_put(out, "\n</details>\n");
    }
    buffer_free(&rows->shown);
    buffer_free(&rows->all);
}

void markdown_write_stakes(Buffer *out, const Report *report, size_t most_bytes) {
    Rows stakes = {.head = "| At stake | Object | What happens |\n|---|---|---|\n",
                   .noun = "stakes"};
    Rows moves = {.head = "| Moves | Name | From | To |\n|---|---|---|---|\n",
                  .noun = "versions that move"};
    make_stake_rows(&stakes, report);
    make_move_rows(&moves, report);
    write_rows(out, &stakes, most_bytes);
    write_rows(out, &moves, most_bytes);
}
