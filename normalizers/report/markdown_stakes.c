#include "normalizers/report/markdown_stakes.h"

#include "normalizers/report/lines.h"
#include "normalizers/report/markup.h"

#include <stdint.h>

enum { STAKE_ROWS = 7, MOVE_ROWS = 10, MOST_NAMES = 3, MOST_NAMES_IF_CUT = 30, LONGEST_CELL = 300 };

/* A row holds a run of stakes or moves that say the same of several names. */
typedef struct {
    const char *head, *noun;
    size_t most_rows;
    size_t (*run_end)(const Report *report, size_t start, bool of_one_name);
    const char *(*label)(const Report *report, size_t at);
    void (*write_name)(Buffer *out, const Report *report, size_t at, size_t end);
    void (*write_rest)(Buffer *out, const Report *report, size_t at, bool is_of_several);
} Columns;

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

/* The API group would take much of the row, and so would a CRD's kind. */
static void write_identity(Buffer *out, const Stake *stake) {
    Text rest = stake->subject.identity;
    Text grouped = text_split(&rest, '/');
    Text kind = text_split(&grouped, '.');
    kind = text_is(kind, "CustomResourceDefinition") ? text_of("CRD") : kind;
    Buffer name = {0};
    if (stake->class == STAKE_UNKNOWN || !rest.size)
        buffer_add(&name, stake->subject.identity);
    else
        buffer_format(&name, "%.*s/%.*s", TEXT_ARGS(kind), TEXT_ARGS(rest));
    write_clipped_code(out, buffer_text(&name));
    buffer_free(&name);
}

static const char *stake_label(const Report *report, size_t at) {
    static const char *const labels[] = {"🔴&nbsp;**destroy**",   "🟠&nbsp;**refuse**",
                                         "🟡&nbsp;**access**", "🔵&nbsp;restart",
                                         "⚪&nbsp;unknown",       "⏸️&nbsp;held"};
    return labels[report->stakes.items[at].class];
}

static void write_stake_name(Buffer *out, const Report *report, size_t at, size_t end) {
    const Stake *stake = &report->stakes.items[at];
    write_identity(out, stake);
    write_places(out, report, &stake->subject, end - at, sizeof *stake);
}

/* A detail with several parts gives each a line. */
static void write_outcome(Buffer *out, const Report *report, size_t at, bool is_of_several) {
    const Stake *stake = &report->stakes.items[at];
    Text rest = text_clip(stake->detail, LONGEST_CELL);
    bool is_cut = rest.size < stake->detail.size;
    buffer_put(out, is_of_several ? "<br>each " : " ");
    markup_words(out, text_clip(stake->outcome, LONGEST_CELL));
    for (const char *separator = ":<br>"; rest.size; separator = "<br>") {
        const char *end = memmem(rest.data, rest.size, "; ", 2);
        Text part = {rest.data, end ? (size_t)(end - rest.data) : rest.size};
        buffer_put(out, separator);
        markup_code(out, part);
        rest = text_from(rest, part.size + 2);
    }
    buffer_put(out, is_cut ? "…" : "");
}

static const char *move_label(const Report *report, size_t at) {
    return move_kind_names[report->moves.items[at].kind];
}

static void write_move_name(Buffer *out, const Report *report, size_t at, size_t end) {
    const Move *move = &report->moves.items[at];
    write_clipped_code(out, move->name);
    write_places(out, report, &move->subject, end - at, sizeof *move);
}

static void write_versions(Buffer *out, const Report *report, size_t at, bool is_of_several) {
    (void)is_of_several;
    const Move *move = &report->moves.items[at];
    Buffer scratch = {0};
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        buffer_put(out, " | ");
        write_clipped_code(out, stakes_short_version(&scratch, move->versions[side]));
    }
    if (*stakes_move_warning(move))
        buffer_format(out, " ⚠️&nbsp;**%s**", stakes_move_warning(move));
    buffer_free(&scratch);
}

static size_t count_names(const Report *report, const Columns *columns, size_t at, size_t end) {
    size_t count = 0;
    for (; at < end; at = columns->run_end(report, at, true))
        count++;
    return count;
}

/* Writes the run from `at` on, and returns where the names start that it only counts. */
static size_t write_row(Buffer *out, const Report *report, const Columns *columns, size_t at,
                        size_t most_names) {
    size_t start = at;
    size_t end = columns->run_end(report, at, false);
    size_t count = count_names(report, columns, at, end);
    size_t named = count - 1 <= most_names ? count : most_names; /* "and 1 more" saves little */
    buffer_format(out, "| %s | ", columns->label(report, at));
    for (size_t i = 0; i < named; i++) {
        size_t next = columns->run_end(report, at, true);
        buffer_put(out, i ? ", " : "");
        columns->write_name(out, report, at, next);
        at = next;
    }
    if (named < count)
        buffer_format(out, " and %zu more", count - named);
    columns->write_rest(out, report, start, count > 1);
    buffer_put(out, " |\n");
    return at;
}

static size_t count_labels_after(const Report *report, const Columns *columns, size_t at,
                                 size_t count) {
    size_t labels = 0;
    while (++at < count)
        labels += columns->label(report, at) != columns->label(report, at - 1);
    return labels;
}

/* Every label keeps a row, however many the worse ones have. A fold has what finds no room. */
static void write_table(Buffer *out, const Report *report, const Columns *columns, size_t count,
                        size_t most_bytes) {
    Buffer fold = {0};
    size_t rows = 0;
    size_t folded = 0;
    size_t left_out = 0;
    if (count)
        buffer_format(out, "\n%s", columns->head);
    for (size_t at = 0, end = 0, later = 0; at < count; at = end) {
        bool is_first = !at || columns->label(report, at) != columns->label(report, at - 1);
        later = is_first ? count_labels_after(report, columns, at, count) : later;
        end = columns->run_end(report, at, false);
        if (rows + later < columns->most_rows) {
            at = write_row(out, report, columns, at, MOST_NAMES);
            rows++;
        }
        size_t names = count_names(report, columns, at, end);
        folded += names;
        if (fold.size > most_bytes)
            left_out += names;
        else if (names)
            write_row(&fold, report, columns, at,
                      most_bytes == SIZE_MAX ? SIZE_MAX : MOST_NAMES_IF_CUT);
    }
    if (left_out)
        buffer_format(&fold, "| | and %zu more |\n", left_out);
    if (folded)
        buffer_format(out, "\n<details><summary>%zu more %s%s</summary>\n\n%s%s\n</details>\n",
                      folded, columns->noun, folded == 1 ? "" : "s", columns->head,
                      buffer_string(&fold));
    buffer_free(&fold);
}

void markdown_write_stakes(Buffer *out, const Report *report, size_t most_bytes) {
    static const Columns stakes = {"| At stake | What happens |\n|---|---|\n",
                                   "stake",
                                   STAKE_ROWS,
                                   stakes_run_end,
                                   stake_label,
                                   write_stake_name,
                                   write_outcome};
    static const Columns moves = {"| Moves | Name | From | To |\n|---|---|---|---|\n",
                                  "version",
                                  MOVE_ROWS,
                                  stakes_moves_end,
                                  move_label,
                                  write_move_name,
                                  write_versions};
    write_table(out, report, &stakes, report->stakes.count, most_bytes);
    write_table(out, report, &moves, report->moves.count, most_bytes);
}
