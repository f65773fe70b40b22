/* Keeps users' text from acting on a terminal or a parser. */
#ifndef KUBECANON_ESCAPE_H
#define KUBECANON_ESCAPE_H

#include "src/base/buffer.h"

#include <stdint.h>

/* If `text` starts with a character that is never written raw, returns its size in bytes and gives
 * its code point; otherwise returns 0. Those are the controls, the line and paragraph separators,
 * the bidirectional overrides, and U+FEFF, U+FFFE and U+FFFF. */
size_t escape_needed(Text text, uint32_t *code);

/* How many bytes at the start are printable ASCII other than a quote or a backslash. */
size_t escape_ordinary_run(Text text);

/* Appends a string in double quotes, with only escapes that JSON and YAML both read. */
void escape_quoted(Buffer *out, Text text);

/* Appends text for a person to read, on one line. Only what escape_needed finds is escaped. */
void escape_line(Buffer *out, Text text);

#endif
