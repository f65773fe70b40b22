/* The opening of a report between revisions: what is at stake, and which versions move. */
#include "normalizers/report/lines.h"

enum { MOST_ALIKE = 5, MOST_PLACES = 3, CLASS_WIDTH = 7, DIGEST_DIGITS = 12 };

size_t stakes_run_end(const Report *report, size_t start, bool of_one_object) {
    const Stake *first = &report->stakes.items[start];
    size_t end = start;
    for (const Stake *at = first; end < report->stakes.count; at++, end++)
        if (at->class != first->class || !text_equal(at->outcome, first->outcome) ||
            !text_equal(at->detail, first->detail) ||
            (of_one_object && !text_equal(at->subject.identity, first->subject.identity)))
            break;
    return end;
}

size_t stakes_moves_end(const Report *report, size_t start, bool of_one_name) {
    Move first = report->moves.items[start];
    size_t end = start;
    for (; end < report->moves.count; end++) {
        first.name = of_one_name ? first.name : report->moves.items[end].name;
        if (move_compare(&first, &report->moves.items[end]) != 0)
            break;
    }
    return end;
}

const char *stakes_move_warning(const Move *move) {
    return move->is_major ? "major" : move->is_replaced ? "other image" : "";
}

void stakes_write_places(Buffer *out, const Report *report, const Subject *first, size_t count,
                         size_t stride) {
    Text last = {0};
    size_t places = 0;
    for (size_t i = 0; i < count; i++) {
        const Subject *subject = (const Subject *)((const char *)first + i * stride);
        Text place = report->has_several_clusters ? subject->cluster : subject->folder;
        if (!place.size || text_equal(place, last))
            continue;
        last = place;
        if (places++ < MOST_PLACES)
            buffer_format(out, "%s%.*s", places > 1 ? ", " : "", TEXT_ARGS(place));
    }
    if (places > MOST_PLACES)
        buffer_format(out, " and %zu more", places - MOST_PLACES);
}

Text stakes_short_version(Buffer *scratch, Text version) {
    const char *digest = strstr(version.data, "sha256:");
    size_t size =
        digest ? (size_t)(digest - version.data) + strlen("sha256:") + DIGEST_DIGITS : version.size;
    scratch->size = 0;
    buffer_add(scratch, text_clip(version, size));
    buffer_put(scratch, size < version.size ? "…" : "");
    return buffer_text(scratch);
}

static void start_stake(LineWriter *writer, StakeClass class) {
    line_start(writer, class < STAKE_RESTART ? LINE_WARNING : LINE_PLAIN, 0);
    line_write_cell(writer->out, text_of(class == STAKE_HELD ? "held" : stake_class_names[class]),
                    CLASS_WIDTH);
}

static void write_stake(LineWriter *writer, const Report *report, const Stake *first,
                        size_t count) {
    Buffer places = {0};
    stakes_write_places(&places, report, &first->subject, count, sizeof *first);
    start_stake(writer, first->class);
    buffer_add(writer->out, first->subject.identity);
    if (places.size)
        buffer_format(writer->out, " in %s", buffer_string(&places));
    buffer_format(writer->out, " %s%s%s", first->outcome.data, first->detail.size ? ": " : "",
                  first->detail.data);
    line_end(writer);
    buffer_free(&places);
}

void stakes_write(LineWriter *writer, const Report *report, bool verbose) {
    for (size_t at = 0; at < report->stakes.count;) {
        StakeClass class = report->stakes.items[at].class;
        size_t objects = 0;
        bool is_whole = verbose || class < STAKE_RESTART;
        for (size_t end = stakes_run_end(report, at, false); at < end;) {
            size_t next = stakes_run_end(report, at, true);
            if (objects++ < MOST_ALIKE || is_whole)
                write_stake(writer, report, &report->stakes.items[at], next - at);
            at = next;
        }
        if (is_whole || objects <= MOST_ALIKE)
            continue;
        start_stake(writer, class);
        buffer_format(writer->out, "and %zu more like that, which -v shows", objects - MOST_ALIKE);
        line_end(writer);
    }
}

/* Without a writer, it only measures the row. */
static void write_move(LineWriter *writer, const Report *report, size_t at, size_t widths[4]) {
    const Move *move = &report->moves.items[at];
    Buffer versions[SIDE_COUNT] = {0};
    Text cells[] = {text_of(move_kind_names[move->kind]), move->name,
                    stakes_short_version(&versions[SIDE_FROM], move->versions[SIDE_FROM]),
                    stakes_short_version(&versions[SIDE_TO], move->versions[SIDE_TO])};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        line_widen(&widths[i], cells[i]);
    if (writer) {
        Buffer *out = writer->out;
        const char *warning = stakes_move_warning(move);
        line_start(writer, *warning ? LINE_WARNING : LINE_PLAIN, 0);
        for (size_t i = 0; i < COUNT_OF(cells); i++) {
            buffer_put(out, i == COUNT_OF(cells) - 1 ? "->   " : "");
            line_write_cell(out, cells[i], widths[i]);
        }
        buffer_format(out, "%s%s", warning, *warning ? "   " : "");
        stakes_write_places(out, report, &move->subject, stakes_moves_end(report, at, true) - at,
                            sizeof *move);
        while (out->data[out->size - 1] == ' ')
            out->size--;
        line_end(writer);
    }
    buffer_free(&versions[SIDE_FROM]);
    buffer_free(&versions[SIDE_TO]);
}

void stakes_write_moves(LineWriter *writer, const Report *report) {
    size_t widths[] = {CLASS_WIDTH, 0, 0, 0};
    for (size_t at = 0; at < report->moves.count; at = stakes_moves_end(report, at, true))
        write_move(NULL, report, at, widths);
    for (size_t at = 0; at < report->moves.count; at = stakes_moves_end(report, at, true))
        write_move(writer, report, at, widths);
}
