/* Where each node of a YAML or JSON value stands in its text. */
#ifndef KUBECANON_EDIT_SYNTAX_H
#define KUBECANON_EDIT_SYNTAX_H

#include "src/base/arena.h"
#include "src/base/error.h"

typedef enum { NODE_SCALAR, NODE_ALIAS, NODE_LIST, NODE_MAP } NodeType;

typedef struct Node Node;
struct Node {
    NodeType type;
    bool is_flow;  /* a list or map in brackets */
    bool is_block; /* a scalar that starts with | or > */
    Text scalar;
    size_t start, end;  /* in bytes, from its anchor or tag to its last character */
    Node *first, *last; /* of its children, which in a map are keys and values in turn */
    Node *next;
};

/* Parses the one node that starts at `location`, and nothing after it. The text is UTF-8 with no
 * byte order mark. The nodes live in `arena`. */
const Node *syntax_parse(Arena *arena, Text text, Location location, Error *error);

/* The key that is spelled out in the map itself, or NULL. Its `next` is its value. */
const Node *syntax_key(const Node *map, Text key);

/* The offsets of the start of the line that holds `offset`, and of its line end. */
size_t line_start_at(Text text, size_t offset);
size_t line_end_at(Text text, size_t offset);

static inline size_t column_at(Text text, size_t offset) {
    return offset - line_start_at(text, offset);
}

/* The spaces or tabs that start that line. A NUL must follow the text. */
static inline size_t indent_at(Text text, size_t offset) {
    return strspn(text.data + line_start_at(text, offset), " \t");
}

static inline Text text_between(Text text, size_t start, size_t end) {
    return (Text){text.data + start, end - start};
}

#endif
