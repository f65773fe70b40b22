#include "src/read/split.h"

#include "src/read/yaml.h"

/* A longer document is parsed as it comes in, since it may be a List in flow style. */
enum { LONGEST_PIECE = 1024 * 1024 };

static const char separator[] = "---";
static const char items_key[] = "items:";

typedef struct {
    const Split *split;
    size_t size;   /* of the pending text that is known to belong to this document */
    bool mid_line; /* at the end of that */
    bool streaming;
    ListType list; /* what the items that went ahead were told */
} Scan;

typedef enum { STOP_NEEDS_MORE, STOP_END, STOP_ITEMS } Stop;

/* Extends the scan over whatever is pending. */
static Stop scan_lines(Scan *scan) {
    const Input *input = scan->split->input;
    Text pending = input_pending(input);
    while (scan->size < pending.size) {
        Text rest = text_from(pending, scan->size);
        const char *newline = memchr(rest.data, '\n', rest.size);
        if (!scan->mid_line) {
            if (text_starts(rest, separator))
                return STOP_END;
            if (!scan->streaming && text_starts(rest, items_key))
                return STOP_ITEMS;
            if (!newline && rest.size < strlen(items_key) && !input->ended)
                return STOP_NEEDS_MORE;
        }
        scan->size += newline ? (size_t)(newline - rest.data) + 1 : rest.size;
        scan->mid_line = !newline;
    }
    return input->ended ? STOP_END : STOP_NEEDS_MORE;
}

static bool next_passage(void *context, Passage *passage) {
    Scan *scan = context;
    Input *input = scan->split->input;
    while (scan_lines(scan) == STOP_NEEDS_MORE && !scan->size)
        if (!input_fill(input))
            return false;
    *passage = (Passage){{input_pending(input).data, scan->size}, input->location};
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

/* Only a parser can tell where a YAML item ends, and an item may use an earlier one's anchor. So a
 * List is parsed here, in order, and its items go on as trees. */
static bool stream_document(Scan *scan) {
    scan->streaming = true;
    YamlHandlers handlers = {next_passage, take_item, take_document, scan};
    return yaml_parse(scan->split->parse, (Passage){.location = scan->split->input->location},
                      &handlers);
}

static bool split_document(const Split *split) {
    Scan scan = {.split = split};
    Stop stop = STOP_NEEDS_MORE;
    while ((stop = scan_lines(&scan)) == STOP_NEEDS_MORE && scan.size <= LONGEST_PIECE)
        if (!input_fill(split->input))
            return false;
    if (stop == STOP_ITEMS || scan.size > LONGEST_PIECE)
        return stream_document(&scan);
    Piece piece = {.format = PIECE_YAML,
                   .text = {input_pending(split->input).data, scan.size},
                   .size = scan.size,
                   .location = split->input->location};
    input_consume(split->input, scan.size);
    return !piece.size || split->take(split->context, &piece);
}

/* Consumes the `---` line that is pending, if any. */
static bool skip_separator(const Split *split) {
    Input *input = split->input;
    bool in_comment = false;
    input_consume(input, input_pending(input).size ? strlen(separator) : 0);
    for (;;) {
        Text pending = input_pending(input);
        Text rest = pending;
        Text line = text_split(&rest, '\n');
        Text content = text_trim(line);
        in_comment |= text_starts(content, "#");
        if (content.size && !in_comment)
            return fail_at(split->parse->error, input->location,
                           "only a comment may follow --- on its line");
        input_consume(input, pending.size - rest.size);
        if (line.size < pending.size || input->ended)
            return true;
        if (!input_fill(input))
            return false;
    }
}

bool split_yaml(const Split *split) {
    while (input_pending(split->input).size || !split->input->ended)
        if (!split_document(split) || !skip_separator(split))
            return false;
    return true;
}
