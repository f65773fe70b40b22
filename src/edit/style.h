/* Writes new values in the manner of the text that they go into. */
#ifndef KUBECANON_EDIT_STYLE_H
#define KUBECANON_EDIT_STYLE_H

#include "src/edit/syntax.h"
#include "src/value/value.h"

typedef struct {
    size_t step;      /* by which a map is indented under its key */
    size_t list_step; /* by which a list is indented under its key; may be 0 */
    bool is_json, has_tabs;
    const char *const *first_keys; /* in the order to write them, then NULL */
} Style;

/* The style that a node has. `root` may be NULL, for that of kubectl. */
Style style_of(Text text, const Node *root, const char *const *first_keys);

static inline void new_line(Buffer *out, const Style *style, size_t column) {
    buffer_char(out, '\n');
    buffer_repeat(out, style->has_tabs ? '\t' : ' ', column);
}

/* Each function writes from the current column, indents further lines from `column`, and ends
 * with no line end. */

/* The members of a map or the items of a list, in block style. */
void style_write_block(Buffer *out, const Style *style, const Value *value, size_t column);
/* Any value, in brackets. With `is_spread`, JSON gets a line for each member and item. */
void style_write_flow(Buffer *out, const Style *style, const Value *value, size_t column,
                      bool is_spread);

#endif
