/* Writes the lines of a report for people, in a terminal or inside a Markdown code block. */
#ifndef KUBECANON_LINE_WRITER_H
#define KUBECANON_LINE_WRITER_H

#include "src/base/buffer.h"

typedef enum { LINE_PLAIN, LINE_HEADING, LINE_FROM, LINE_TO, LINE_WARNING, LINE_ASIDE } LineStyle;

typedef struct {
    Buffer *out;
    bool color;
    bool signs; /* starts the lines of the two sides with - and +, which GitHub colours */
    LineStyle style;
} LineWriter;

/* The text of the line goes to `out` between the two calls. */
void line_start(LineWriter *writer, LineStyle style, size_t indent);
void line_end(LineWriter *writer);

/* Writes a whole line, which must be fit for a terminal already. */
void line_write(LineWriter *writer, LineStyle style, size_t indent, Text text);
/* Writes a line of `label` and `text`, or no line if `text` is empty. */
void line_write_labelled(LineWriter *writer, LineStyle style, size_t indent, const char *label,
                         Text text);

#endif
