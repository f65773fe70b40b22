/* Writes the lines of a report for people, in a terminal or inside a Markdown code block. */
#ifndef KUBECANON_PEN_H
#define KUBECANON_PEN_H

#include "src/base/buffer.h"

typedef enum { INK_PLAIN, INK_HEADING, INK_FROM, INK_TO, INK_WARNING, INK_ASIDE } Ink;

typedef struct {
    Buffer *out;
    bool color;
    bool signs; /* starts the lines of the two sides with - and +, which GitHub colours */
    Ink ink;
} Pen;

/* The text of the line goes to `out` between the two calls. */
void pen_start(Pen *pen, Ink ink, size_t indent);
void pen_end(Pen *pen);

/* A whole line, which must be fit for a terminal already. */
void pen_line(Pen *pen, Ink ink, size_t indent, Text text);

#endif
