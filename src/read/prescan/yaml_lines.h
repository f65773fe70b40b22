/* The part of the prescan that moves over characters, lines and scalars. A function that returns
 * false has met something that it is not certain of, and leaves the cursor anywhere. */
#ifndef KUBECANON_YAML_LINES_H
#define KUBECANON_YAML_LINES_H

#include "src/base/text.h"

#include <stdint.h>

/* A position in text that has passed yaml_lines_start. */
typedef struct {
    const char *at, *end;
    const char *line; /* the start of the last line that yaml_lines_next moved to */
    ptrdiff_t indent; /* of that line, or -1 at the end of the text */
} YamlCursor;

/* A scalar that can be copied from the text. All zero is a scalar that libyaml must read. */
typedef struct {
    uint32_t size;
    uint32_t indent; /* of the lines below a `|` or `|-`, or 0 if it is one line with no escape */
    bool quoted;
    bool strips;   /* a `|-`, which drops the final newline */
    bool is_typed; /* it is no string, but a number, a boolean, a null or {} */
} YamlScalar;

/* Checks that the text is whole lines of printable UTF-8, and moves to its first content. */
bool yaml_lines_start(YamlCursor *cursor, Text text);
/* Moves past spaces. If only a comment or nothing is left of the line, moves on to the next line
 * that has content, and returns true. */
bool yaml_lines_next(YamlCursor *cursor);

/* Moves past a key on one line and its colon. `key` has no data if it would need unescaping. */
bool yaml_lines_key(YamlCursor *cursor, Text *key);
/* Moves past a scalar, `{}` or `[]` in a collection at the indentation `parent`, and on to the next
 * content. */
bool yaml_lines_scalar(YamlCursor *cursor, ptrdiff_t parent, YamlScalar *scalar);

#endif
