/* Durations as Go reads and writes them, such as 90s and 1h30m. */
#ifndef KUBECANON_DURATION_H
#define KUBECANON_DURATION_H

#include "src/base/buffer.h"

/* Appends the spelling that Go gives it (300s is 5m0s), or returns false and appends nothing. */
bool duration_respell(Buffer *out, Text text);

#endif
