#include "src/read/prescan/yaml_items.h"

#include "src/base/bytes.h"
#include "src/read/prescan/yaml_prescan.h"

#include <stdlib.h>

static const char items_line[] = "items:\n";
static const char dash[] = "- ";

typedef struct {
    const Split *split;
    YamlListStart *list;
    size_t longest;
    size_t indent; /* of the dashes */
    size_t start;  /* of the next item, in the pending text */
    Buffer item;
    YamlOutline outline; /* of that */
} Items;

/* Sets `line` to the pending text from `offset` on, once that shows how the line there begins. It
 * is empty if the input ends first, or the item has grown too long. */
static bool await_line(const Items *items, size_t offset, Text *line) {
    Input *input = items->split->input;
    for (;;) {
        *line = text_from(input_pending(input), offset);
        size_t spaces = bytes_count_spaces(*line);
        if (line->size >= spaces + strlen(dash) || text_starts(text_from(*line, spaces), "\n"))
            return true;
        if (input->ended || line->size > items->longest) {
            *line = (Text){"", 0};
            return true;
        }
        if (!input_fill(input))
            return false;
    }
}

/* Gives the size of the item at `start`, or 0 unless another item follows it. */
static bool measure_item(const Items *items, size_t *size) {
    Input *input = items->split->input;
    *size = 0;
    for (size_t at = items->start; at - items->start <= items->longest;) {
        Text line = text_from(input_pending(input), at);
        const char *newline = items->indent
                                  ? memchr(line.data, '\n', line.size)
                                  : bytes_find_unindented(line.data, line.data + line.size);
        at += newline ? (size_t)(newline - line.data) + 1 : line.size;
        if (!newline && input->ended)
            break;
        if (!(newline ? await_line(items, at, &line) : input_fill(input)))
            return false;
        size_t spaces = newline ? bytes_count_spaces(line) : SIZE_MAX;
        if (spaces > items->indent || text_starts(text_from(line, spaces), "\n"))
            continue;
        if (spaces == items->indent && text_starts(text_from(line, spaces), dash))
            *size = at - items->start;
        break;
    }
    return true;
}

/* With a space for its dash, an item is a document. */
static bool stands_alone(Items *items, size_t size) {
    free(items->outline.cuts.items);
    items->item.size = 0;
    buffer_add(&items->item, (Text){input_pending(items->split->input).data + items->start, size});
    items->item.data[items->indent] = ' ';
    return yaml_prescan(buffer_text(&items->item), &items->split->parse->filter, &items->outline) &&
           (items->outline.type.kind.size || list_types_items(items->list->type));
}

static bool take_items(Items *items) {
    const Split *split = items->split;
    for (size_t size = 0;; items->start = 0) {
        if (!measure_item(items, &size))
            return false;
        if (!size || !stands_alone(items, size))
            return true;
        input_consume(split->input, items->start);
        Piece piece = {.format = PIECE_YAML,
                       .text = buffer_text(&items->item),
                       .cuts = items->outline.cuts,
                       .size = size,
                       .location = split->input->location,
                       .role = PIECE_ITEM,
                       .list = items->list->type};
        input_consume(split->input, size);
        items->list->lines += split->input->location.line - piece.location.line;
        if (!split->take(split->context, &piece))
            return false;
    }
}

bool yaml_items_split(const Split *split, size_t offset, size_t longest_item, YamlListStart *list) {
    Items items = {split, list, longest_item, .start = offset + strlen(items_line)};
    Text line;
    *list = (YamlListStart){0};
    if (!await_line(&items, items.start, &line))
        return false;
    items.indent = bytes_count_spaces(line);
    if (!text_starts(text_from(line, items.indent), dash) ||
        !text_starts(text_from(input_pending(split->input), offset), items_line))
        return true;
    YamlOutline outline;
    buffer_add(&list->head, (Text){input_pending(split->input).data, items.start});
    if (!yaml_prescan(buffer_text(&list->head), &(FieldFilter){0}, &outline) ||
        outline.items_keys != 1)
        return true;
    list->type = outline.type;
    bool ok = take_items(&items);
    buffer_free(&items.item);
    free(items.outline.cuts.items);
    return ok;
}
