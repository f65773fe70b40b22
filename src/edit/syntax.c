#include "src/edit/syntax.h"

#include <ctype.h>
#include <yaml.h>

typedef struct {
    Arena *arena;
    Text text;
    Location location;
    yaml_parser_t parser;
    size_t characters, offset; /* the same place, as libyaml counts and in bytes */
    Error *error;
} Reader;

size_t line_start_at(Text text, size_t offset) {
    while (offset && text.data[offset - 1] != '\n')
        offset--;
    return offset;
}

size_t line_end_at(Text text, size_t offset) {
    while (offset < text.size && text.data[offset] != '\n' && text.data[offset] != '\r')
        offset++;
    return offset;
}

static size_t offset_of(Reader *reader, yaml_mark_t mark) {
    for (; reader->characters < mark.index && reader->offset < reader->text.size;
         reader->characters++)
        reader->offset += text_character_size(text_from(reader->text, reader->offset));
    for (; reader->characters > mark.index; reader->characters--)
        while (continues_character(reader->text.data[--reader->offset])) {
        }
    return reader->offset;
}

/* libyaml counts the blank lines after a block scalar as a part of it, which only `|+` means. */
static size_t end_of_block_scalar(Text text, const Node *node) {
    bool keeps = text_ends(node->scalar, "\n\n");
    size_t end = node->end;
    if (keeps)
        return end - 1 - (text.data[end - 2] == '\r');
    while (isspace((unsigned char)text.data[end - 1]))
        end--;
    return line_end_at(text, end);
}

static bool read_node(Reader *reader, Node **node);

static bool read_children(Reader *reader, Node *parent) {
    Node *child = NULL;
    for (Node **link = &parent->first;; link = &child->next) {
        if (!read_node(reader, &child))
            return false;
        if (!child)
            break;
        parent->last = *link = child;
    }
    parent->end = parent->is_flow ? reader->offset : parent->last->end;
    return true;
}

static Node *node_of(Reader *reader, const yaml_event_t *event) {
    Node *node = ARENA_NEW(reader->arena, Node);
    node->start = offset_of(reader, event->start_mark);
    node->end = offset_of(reader, event->end_mark);
    if (event->type == YAML_SCALAR_EVENT) {
        node->scalar = arena_text(reader->arena, (Text){(const char *)event->data.scalar.value,
                                                        event->data.scalar.length});
        node->is_block = event->data.scalar.style == YAML_LITERAL_SCALAR_STYLE ||
                         event->data.scalar.style == YAML_FOLDED_SCALAR_STYLE;
        node->end = node->is_block ? end_of_block_scalar(reader->text, node) : node->end;
    } else if (event->type == YAML_ALIAS_EVENT) {
        node->type = NODE_ALIAS;
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        node->type = NODE_LIST;
        node->is_flow = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        node->type = NODE_MAP;
        node->is_flow = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    } else {
        return NULL;
    }
    return node;
}

/* Gives NULL at the end of a list, a map or the text. */
static bool read_node(Reader *reader, Node **node) {
    yaml_event_t event;
    do {
        if (!yaml_parser_parse(&reader->parser, &event))
            return fail_at(reader->error,
                           (Location){reader->location.file,
                                      reader->location.line + reader->parser.problem_mark.line,
                                      reader->parser.problem_mark.column + 1},
                           "%s", reader->parser.problem);
        bool opens =
            event.type == YAML_STREAM_START_EVENT || event.type == YAML_DOCUMENT_START_EVENT;
        *node = node_of(reader, &event);
        yaml_event_delete(&event);
        if (!opens)
            break;
    } while (true);
    return !*node || (*node)->type < NODE_LIST || read_children(reader, *node);
}

/* libyaml reads from the start of the node's line, with spaces for what precedes the node. */
const Node *syntax_parse(Arena *arena, Text text, Location location, Error *error) {
    Reader reader = {arena, arena_text(arena, text), location, .error = error};
    Text rest = reader.text;
    for (size_t line = 1; line < location.line; line++)
        text_split(&rest, '\n');
    reader.offset = text.size - rest.size;
    memset((char *)rest.data, ' ', location.column <= rest.size ? location.column - 1 : 0);
    if (!yaml_parser_initialize(&reader.parser))
        memory_exhausted();
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)rest.data, rest.size);
    Node *node = NULL;
    bool ok = read_node(&reader, &node) && (node || fail_at(error, location, "nothing is there"));
    yaml_parser_delete(&reader.parser);
    return ok ? node : NULL;
}

const Node *syntax_key(const Node *map, Text key) {
    const Node *found = NULL;
    for (const Node *at = map && map->type == NODE_MAP ? map->first : NULL; at; at = at->next->next)
        if (at->type == NODE_SCALAR && text_equal(at->scalar, key))
            found = at;
    return found;
}
