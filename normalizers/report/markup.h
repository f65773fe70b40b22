/* Puts users' text into Markdown so that it can be neither Markdown nor HTML nor a mention. */
#ifndef KUBECANON_REPORT_MARKUP_H
#define KUBECANON_REPORT_MARKUP_H

#include "src/base/buffer.h"

/* Appends an empty line and a fenced block of whole lines, which are fit for a terminal. */
void markup_block(Buffer *out, const char *language, Text lines);
/* Appends a line that is fit for a terminal as inline code, which may stand in a table. Empty text
 * appends nothing. */
void markup_code(Buffer *out, Text text);
/* As markup_code, for the inside of an HTML element, where backticks mean nothing. */
void markup_html_code(Buffer *out, Text text);
/* Appends any text as ordinary words. */
void markup_words(Buffer *out, Text text);

#endif
