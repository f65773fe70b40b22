#include "src/diff/hunks.h"

#include "src/diff/align.h"

#include <ctype.h>

typedef struct {
    HunkLine *lines;
    size_t count;
} Script;

static Sequence split_lines(Arena *arena, Text text) {
    size_t count = 0;
    for (Text rest = text; rest.size; count++)
        text_split(&rest, '\n');
    Text *lines = arena_array(arena, count, sizeof(Text));
    for (size_t i = 0; i < count; i++) {
        Text start = text;
        text_split(&text, '\n');
        lines[i] = (Text){start.data, start.size - text.size};
    }
    return (Sequence){lines, count};
}

static bool differ_in_space_alone(Text a, Text b) {
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < a.size && isspace((unsigned char)a.data[i]))
            i++;
        while (j < b.size && isspace((unsigned char)b.data[j]))
            j++;
        if (i == a.size || j == b.size)
            return i == a.size && j == b.size;
        if (a.data[i] != b.data[j])
            return false;
    }
}

static void add_replacement(Script *script, Sequence removed, Sequence added) {
    HunkLine *minus = script->lines + script->count;
    HunkLine *plus = minus + removed.count;
    for (size_t i = 0; i < removed.count; i++)
        minus[i] = (HunkLine){'-', removed.items[i], false};
    for (size_t i = 0; i < added.count; i++)
        plus[i] = (HunkLine){'+', added.items[i], false};
    for (size_t i = 0; i < removed.count && i < added.count; i++)
        minus[i].is_respaced = plus[i].is_respaced =
            differ_in_space_alone(minus[i].text, plus[i].text);
    script->count += removed.count + added.count;
}

/* Every line of both texts, in the order that a diff shows them. */
static Script write_script(Arena *arena, Sequence from, Sequence to) {
    const size_t *partners = align(arena, from, to);
    Script script = {arena_array(arena, from.count + to.count, sizeof(HunkLine)), 0};
    for (size_t i = 0, j = 0; i < from.count || j < to.count; i++, j++) {
        size_t shared = i;
        while (shared < from.count && partners[shared] == NO_PARTNER)
            shared++;
        size_t partner = shared < from.count ? partners[shared] : to.count;
        add_replacement(&script, (Sequence){from.items + i, shared - i},
                        (Sequence){to.items + j, partner - j});
        if (shared < from.count)
            script.lines[script.count++] = (HunkLine){' ', from.items[shared], false};
        i = shared;
        j = partner;
    }
    return script;
}

/* Where the hunk ends whose first changed line is at `change`. */
static size_t hunk_end(Script script, size_t change, size_t context) {
    for (size_t i = change; i < script.count && i - change <= 2 * context + 1; i++)
        if (script.lines[i].sign != ' ')
            change = i;
    return script.count - change > context ? change + context + 1 : script.count;
}

static void count_lines(size_t counts[2], const HunkLine *first, const HunkLine *end) {
    for (; first < end; first++) {
        counts[0] += first->sign != '+';
        counts[1] += first->sign != '-';
    }
}

const Hunk *hunks_between(Arena *arena, Text from, Text to, size_t context) {
    Script script = write_script(arena, split_lines(arena, from), split_lines(arena, to));
    Hunk head = {.lines = script.lines};
    Hunk *last = &head;
    for (size_t i = 0; i < script.count; i++) {
        if (script.lines[i].sign == ' ')
            continue;
        size_t start = i > context ? i - context : 0;
        size_t end = hunk_end(script, i, context);
        Hunk *hunk = ARENA_NEW(arena, Hunk);
        *hunk = (Hunk){.skipped = {last->skipped[0], last->skipped[1]},
                       .lines = script.lines + start,
                       .count = end - start};
        count_lines(hunk->skipped, last->lines, hunk->lines);
        count_lines(hunk->sizes, hunk->lines, hunk->lines + hunk->count);
        last->next = hunk;
        last = hunk;
        i = end - 1;
    }
    return head.next;
}

/* An empty range is named by the line before it. */
void hunks_write(Buffer *out, const Hunk *hunk) {
    for (; hunk; hunk = hunk->next) {
        const size_t *sizes = hunk->sizes;
        buffer_format(out, "@@ -%zu,%zu +%zu,%zu @@\n", hunk->skipped[0] + (sizes[0] > 0), sizes[0],
                      hunk->skipped[1] + (sizes[1] > 0), sizes[1]);
        for (size_t i = 0; i < hunk->count; i++) {
            buffer_char(out, hunk->lines[i].sign);
            buffer_add(out, hunk->lines[i].text);
            if (!text_ends(hunk->lines[i].text, "\n"))
                buffer_put(out, "\n\\ No newline at end of file\n");
        }
    }
}
