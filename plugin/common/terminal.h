/* Standard output and standard error. Only the main thread uses them. */
#ifndef KUBECANON_TERMINAL_H
#define KUBECANON_TERMINAL_H

#include "src/base/error.h"
#include "src/base/text.h"

void terminal_start(void);

/* A failed write is an error, but a closed pipe ends the process quietly. */
bool terminal_write(Text text, Error *error);
bool terminal_flush(Error *error);

/* One line on standard error, made safe for a terminal. */
void terminal_say(const char *message);
/* As terminal_say, unless this function has said that line before. */
void terminal_say_once(const char *message);

/* Counts objects, and shows the count on a terminal once the work has taken a while. */
void terminal_progress(size_t objects);

/* Shows the count of applications at once, since the first may take long. Any thread may call it
 * while the main one waits, one at a time. */
void terminal_render_progress(size_t rendered, size_t found);
/* Shows at once what is being fetched, since nothing else may happen for long. */
void terminal_fetch_progress(const char *source);

#endif
