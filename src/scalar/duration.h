/* Durations as Go reads and writes them, such as 90s and 1h30m. */
#ifndef KUBECANON_DURATION_H
#define KUBECANON_DURATION_H

#include "src/base/buffer.h"

#include <stdint.h>

/* Returns false if `text` is no duration. */
bool duration_parse(Text text, int64_t *nanoseconds);

/* Appends Go's spelling of a duration (300s is 5m0s). Returns false and appends nothing if `text`
 * is no duration. */
bool duration_respell(Buffer *out, Text text);

#endif
