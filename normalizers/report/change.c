#include "normalizers/report/lines.h"
#include "src/base/escape.h"
#include "src/base/table.h"
#include "src/diff/hunks.h"
#include "src/write/yaml.h"

#include <ctype.h>

enum {
    PATH_INDENT = 2,
    VALUE_INDENT = 4,
    CONTEXT_LINES = 2,
    LONGEST_INLINE = 70, /* a longer map or list is written as a block */
    LONG_STRING = 200,   /* two longer ones are shown without most of what they share */
    CONTEXT_BYTES = 30,
    CONTEXT_WORDS = 2,
};

static LineStyle style_of(SideId side) {
    return side == SIDE_FROM ? LINE_FROM : LINE_TO;
}

/* Starts a line with the side's name, padded so that the two values line up. */
static void start_side(LineWriter *writer, const Report *report, SideId side) {
    const char *name = report_side_name(report, side);
    line_start(writer, style_of(side), VALUE_INDENT);
    buffer_format(writer->out, "%s: ", name);
    buffer_repeat(writer->out, ' ', strlen(report_side_name(report, SIDE_TO)) - strlen(name));
}

static void write_block(LineWriter *writer, SideId side, const Value *value) {
    Buffer yaml = {0};
    yaml_write(&yaml, value);
    for (Text rest = buffer_text(&yaml); rest.size;)
        line_write(writer, style_of(side), VALUE_INDENT + 2, text_split(&rest, '\n'));
    buffer_free(&yaml);
}

static bool has_several_lines(Text text) {
    return text.size && memchr(text.data, '\n', text.size - 1);
}

static void write_side(LineWriter *writer, const Report *report, SideId side, const Shown *shown) {
    Buffer *out = writer->out;
    start_side(writer, report, side);
    size_t start = out->size;
    if (shown->value)
        yaml_write_inline(out, shown->value);
    else
        buffer_put(out, shown->is_hidden ? "(hidden)" : "(not set)");
    bool is_long =
        shown->value && shown->value->type >= VALUE_LIST && out->size - start > LONGEST_INLINE;
    bool is_block = is_long || has_several_lines(value_text(shown->value));
    if (is_block) {
        out->size = start;
        while (out->data[out->size - 1] == ' ')
            out->size--;
    }
    if (shown->gloss.size)
        buffer_format(out, " (%.*s)", TEXT_ARGS(shown->gloss));
    buffer_put(out, shown->is_default ? " (default)" : "");
    line_end(writer);
    if (is_block)
        write_block(writer, side, shown->value);
}

/* Writes white space from `visible` on as symbols. */
static void write_spaced(Buffer *out, Text line, size_t visible) {
    for (size_t i = 0, size = 0; i < line.size; i += size) {
        uint32_t code = 0;
        size = escape_needed(text_from(line, i), &code);
        if (i >= visible && (code == ' ' || code == '\t'))
            buffer_put(out, code == ' ' ? "·" : "→");
        else if (code == '\t' || !size)
            buffer_char(out, line.data[i]);
        else
            escape_line(out, (Text){line.data + i, size});
        size += !size;
    }
}

static void write_hunk_line(LineWriter *writer, const HunkLine *line, bool marks_open_end) {
    Text rest = line->text;
    Text text = text_split(&rest, '\n');
    size_t visible = line->is_respaced ? 0 : text.size;
    while (line->sign != ' ' && visible && isspace((unsigned char)text.data[visible - 1]))
        visible--;
    line_start(writer, line_style_of(line->sign), VALUE_INDENT);
    buffer_format(writer->out, "%c ", writer->signs ? ' ' : line->sign);
    write_spaced(writer->out, text, visible);
    line_end(writer);
    if (marks_open_end && text.size == line->text.size)
        line_format(writer, LINE_ASIDE, VALUE_INDENT, "\\ no newline at the end");
}

static void write_line_diff(LineWriter *writer, const Report *report, Text from, Text to) {
    Arena arena = {0};
    bool ends_differ = text_ends(from, "\n") != text_ends(to, "\n");
    for (const Hunk *hunk = hunks_between(&arena, from, to, CONTEXT_LINES); hunk;
         hunk = hunk->next) {
        line_format(writer, LINE_ASIDE, VALUE_INDENT, "from line %zu (- %s, + %s)",
                    hunk->skipped[SIDE_FROM] + 1, report_side_name(report, SIDE_FROM),
                    report_side_name(report, SIDE_TO));
        for (size_t i = 0; i < hunk->count; i++)
            write_hunk_line(writer, &hunk->lines[i], ends_differ);
    }
    arena_free(&arena);
}

/* The text, which has one line, with a newline after each word. */
static Text cut_into_words(Arena *arena, Text text) {
    Buffer words = {0};
    for (size_t i = 0; i < text.size; i++) {
        buffer_char(&words, text.data[i]);
        buffer_put(&words, text.data[i] == ' ' || text.data[i] == ',' ? "\n" : "");
    }
    return arena_take(arena, &words);
}

/* Joins the hunk's words that have one of the signs. */
static Text join_words(Arena *arena, const Hunk *hunk, const char *signs) {
    Buffer joined = {0};
    for (size_t i = 0; i < hunk->count; i++) {
        Text word = hunk->lines[i].text;
        word.size -= text_ends(word, " \n") || text_ends(word, ",\n");
        if (strchr(signs, hunk->lines[i].sign))
            buffer_add(&joined, word);
    }
    return arena_take(arena, &joined);
}

/* For strings that differ in places far apart, as two dashboards in JSON do. */
static void write_word_diff(LineWriter *writer, const Report *report, Text from, Text to) {
    Arena arena = {0};
    Table seen = {0};
    size_t repeated = 0;
    for (const Hunk *hunk = hunks_between(&arena, cut_into_words(&arena, from),
                                          cut_into_words(&arena, to), CONTEXT_WORDS);
         hunk; hunk = hunk->next) {
        Text edit = arena_format(&arena, "%s\n%s", join_words(&arena, hunk, "-").data,
                                 join_words(&arena, hunk, "+").data);
        bool is_repeated = writer->is_brief && table_get(&seen, edit);
        repeated += is_repeated;
        table_put(&seen, edit, &seen);
        for (SideId side = 0; !is_repeated && side < SIDE_COUNT; side++) {
            start_side(writer, report, side);
            buffer_put(writer->out, "…");
            escape_line(writer->out, join_words(&arena, hunk, side == SIDE_FROM ? " -" : " +"));
            buffer_put(writer->out, "…");
            line_end(writer);
        }
    }
    if (repeated)
        line_format(writer, LINE_ASIDE, VALUE_INDENT,
                    "and the same in %zu more place%s, which -v shows", repeated,
                    repeated == 1 ? "" : "s");
    table_free(&seen);
    arena_free(&arena);
}

static void write_long_strings(LineWriter *writer, const Report *report, Text from, Text to) {
    size_t shorter = from.size < to.size ? from.size : to.size;
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && from.data[head] == to.data[head])
        head++;
    while (head + tail < shorter && from.data[from.size - tail - 1] == to.data[to.size - tail - 1])
        tail++;
    if (shorter - head - tail > LONG_STRING && !report->against_live) {
        write_word_diff(writer, report, from, to);
        return;
    }
    head = head > CONTEXT_BYTES ? text_clip(from, head - CONTEXT_BYTES).size : 0;
    tail = tail > CONTEXT_BYTES ? tail - CONTEXT_BYTES : 0;
    while (tail && continues_character(from.data[from.size - tail]))
        tail--;
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        Text text = side == SIDE_FROM ? from : to;
        start_side(writer, report, side);
        buffer_put(writer->out, head ? "…" : "");
        escape_quoted(writer->out, (Text){text.data + head, text.size - head - tail});
        buffer_put(writer->out, tail ? "…" : "");
        line_end(writer);
    }
}

static void write_values(LineWriter *writer, const Report *report, const Shown sides[SIDE_COUNT]) {
    Text from = value_text(sides[SIDE_FROM].value);
    Text to = value_text(sides[SIDE_TO].value);
    if (from.size && to.size && (has_several_lines(from) || has_several_lines(to))) {
        write_line_diff(writer, report, from, to);
        return;
    }
    if (from.size > LONG_STRING && to.size > LONG_STRING && !sides[SIDE_FROM].gloss.size) {
        write_long_strings(writer, report, from, to);
        return;
    }
    for (SideId side = 0; side < SIDE_COUNT; side++)
        write_side(writer, report, side, &sides[side]);
}

Text change_last_key(const Change *change) {
    Text path = change->path;
    bool is_quoted = text_ends(path, "\"]");
    path.size -= is_quoted ? 2 : 0;
    const char *start = text_last(path, is_quoted ? '"' : '.');
    return start ? text_from(path, (size_t)(start - path.data) + 1) : path;
}

void change_write(LineWriter *writer, const Report *report, const Change *change) {
    bool is_whole = false;
    if (!writer->is_brief || !schema_change_write(writer, change, PATH_INDENT, &is_whole)) {
        line_start(writer, LINE_PLAIN, PATH_INDENT);
        buffer_add(writer->out, change->path);
        buffer_put(writer->out, change->is_reorder ? " is reordered" : "");
        line_end(writer);
    }
    if (!is_whole)
        write_values(writer, report, change->sides);
    if (change->is_encrypted)
        line_format(writer, LINE_ASIDE, VALUE_INDENT,
                    "encrypted with SOPS, so the values themselves were not compared");
    if (!report->against_live)
        return;
    if (change->recreation)
        line_format(writer, LINE_WARNING, VALUE_INDENT,
                    "! the object will be deleted and made anew: %s", change->recreation);
    if (change->is_unknown)
        line_format(writer, LINE_WARNING, VALUE_INDENT,
                    "! the schema has no such field, so the server will drop it");
    if (change->refusal)
        line_format(writer, LINE_WARNING, VALUE_INDENT, "! the update will be refused: %s",
                    change->refusal);
}

void change_write_author(Buffer *out, const Change *change) {
    buffer_put(out, change->origin ? change->origin : "");
    if (!change->manager.size)
        return;
    buffer_put(out, "set by ");
    escape_line(out, change->manager);
    buffer_put(out, change->time.size ? " at " : "");
    escape_line(out, change->time);
}

void change_write_with_author(LineWriter *writer, const Report *report, const Change *change) {
    change_write(writer, report, change);
    if (!change_has_author(change))
        return;
    line_start(writer, LINE_ASIDE, VALUE_INDENT);
    buffer_put(writer->out,
               shows_something(&change->sides[SIDE_FROM]) ? "live value " : "live parent ");
    change_write_author(writer->out, change);
    line_end(writer);
}
