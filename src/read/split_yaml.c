#include "src/read/split.h"

#include "src/base/bytes.h"
#include "src/read/prescan/yaml_items.h"
#include "src/read/yaml.h"

#include <ctype.h>

/* A longer document is parsed as it comes in, since it may be a List in flow style. One in block
 * style would have shown its `items:`, and may be as long as the largest CRDs. */
enum { LONGEST_PIECE = 1024 * 1024, LONGEST_BLOCK_PIECE = 4 * LONGEST_PIECE };

static const char separator[] = "---";
static const char items_key[] = "items:";

typedef struct {
    const Split *split;
    size_t size;   /* of the pending text that is known to belong to this document */
    bool mid_line; /* at the end of that */
    bool is_block; /* a line starts with a letter */
    bool streaming;
    ListType list; /* what the items that went ahead were told */
} Scan;

typedef enum { STOP_NEEDS_MORE, STOP_END, STOP_ITEMS } Stop;

/* Extends the scan over whatever is pending. An indented line counts as part of the one above. */
static Stop scan_lines(Scan *scan) {
    const Input *input = scan->split->input;
    Text pending = input_pending(input);
    while (scan->size < pending.size) {
        Text rest = text_from(pending, scan->size);
        const char *newline = bytes_find_unindented(rest.data, rest.data + rest.size);
        if (!scan->mid_line) {
            if (text_starts(rest, separator))
                return STOP_END;
            if (!scan->streaming && text_starts(rest, items_key))
                return STOP_ITEMS;
            if (!newline && rest.size < strlen(items_key) && !input->ended)
                return STOP_NEEDS_MORE;
            scan->is_block = scan->is_block || isalpha((unsigned char)rest.data[0]);
        }
        scan->size += newline ? (size_t)(newline - rest.data) + 1 : rest.size;
        scan->mid_line = !newline;
    }
    return input->ended ? STOP_END : STOP_NEEDS_MORE;
}

static bool next_chunk(void *context, YamlChunk *chunk) {
    Scan *scan = context;
    Input *input = scan->split->input;
    while (scan_lines(scan) == STOP_NEEDS_MORE && !scan->size)
        if (!input_fill(input))
            return false;
    *chunk =
        (YamlChunk){.text = {input_pending(input).data, scan->size}, .location = input->location};
    input_consume(input, scan->size);
    scan->size = 0;
    return true;
}

static bool take_tree(const Scan *scan, Piece piece) {
    piece.format = PIECE_TREE;
    piece.location = location_of(piece.tree, scan->split->input->location);
    return scan->split->take(scan->split->context, &piece);
}

static bool take_item(void *context, Value *item, ListType type, size_t size) {
    Scan *scan = context;
    scan->list = type;
    return take_tree(scan, (Piece){.tree = item, .size = size, .role = PIECE_ITEM, .list = type});
}

static bool take_document(void *context, Value *root, bool items_went_ahead) {
    Scan *scan = context;
    Piece piece = {.tree = root,
                   .size = LONGEST_PIECE,
                   .role = items_went_ahead ? PIECE_LIST_REST : PIECE_DOCUMENT,
                   .list = scan->list};
    scan->list = (ListType){0};
    return take_tree(scan, piece);
}

/* In general only a parser can tell where an item ends, and an item may use an earlier one's
 * anchor. So what the prescan leaves of a List is parsed here, and its items go on as trees. */
static bool stream_document(Scan *scan, bool at_items) {
    YamlChunk head = {.location = scan->split->input->location};
    YamlListStart list = {0};
    bool ok = !at_items || yaml_items_split(scan->split, scan->size, LONGEST_BLOCK_PIECE, &list);
    if (list.lines) {
        head.text = buffer_text(&list.head);
        scan->size = 0;
        scan->list = list.type;
    }
    scan->streaming = true;
    YamlHandlers handlers = {next_chunk, take_item, take_document, scan, list.lines};
    ok = ok && yaml_parse(scan->split->parse, head, &handlers);
    buffer_free(&list.head);
    return ok;
}

static bool is_too_long(const Scan *scan) {
    return scan->size > (scan->is_block ? LONGEST_BLOCK_PIECE : LONGEST_PIECE);
}

static bool split_document(const Split *split) {
    Scan scan = {.split = split};
    Stop stop = STOP_NEEDS_MORE;
    while ((stop = scan_lines(&scan)) == STOP_NEEDS_MORE && !is_too_long(&scan))
        if (!input_fill(split->input))
            return false;
    if (stop == STOP_ITEMS || is_too_long(&scan))
        return stream_document(&scan, stop == STOP_ITEMS);
    Piece piece = {.format = PIECE_YAML,
                   .text = {input_pending(split->input).data, scan.size},
                   .size = scan.size,
                   .location = split->input->location};
    input_consume(split->input, scan.size);
    return !piece.size || split->take(split->context, &piece);
}

/* Whether text follows a break that ends a line for YAML, but not for kubectl's splitting. */
static bool hides_a_line(Text line) {
    static const char *const breaks[] = {"\r", "\xC2\x85", "\u2028", "\u2029"};
    for (size_t i = 0; i < COUNT_OF(breaks); i++)
        if (text_contains(text_trim(line), breaks[i]))
            return true;
    return false;
}

/* Consumes the `---` line that is pending, if any. */
static bool skip_separator(const Split *split) {
    Input *input = split->input;
    Location start = input->location;
    input_consume(input, input_pending(input).size ? strlen(separator) : 0);
    for (size_t searched = 0;;) {
        Text unseen = text_from(input_pending(input), searched);
        searched += unseen.size;
        if (input->ended || memchr(unseen.data, '\n', unseen.size))
            break;
        if (searched > LIMIT_BYTES)
            return parse_over_limit(split->parse, start, LIMIT_BYTES);
        if (!input_fill(input))
            return false;
    }
    Text rest = input_pending(input);
    Text line = text_split(&rest, '\n');
    if (hides_a_line(line))
        return yaml_fail_on_line_break(split->parse, start);
    if (text_trim(line).size && !text_starts(text_trim(line), "#"))
        return fail_at(split->parse->error, input->location,
                       "only a comment may follow --- on its line");
    input_consume(input, input_pending(input).size - rest.size);
    return true;
}

bool split_yaml(const Split *split) {
    while (input_pending(split->input).size || !split->input->ended)
        if (!split_document(split) || !skip_separator(split))
            return false;
    return true;
}
