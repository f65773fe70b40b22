/* RFC 3339 times as the API server stores them: in UTC, cut to seconds or to microseconds. */
#ifndef KUBECANON_TIMESTAMP_H
#define KUBECANON_TIMESTAMP_H

#include "src/base/buffer.h"

/* Appends that spelling, or returns false and appends nothing. A NUL follows `text`. */
bool timestamp_respell(Buffer *out, Text text, bool microseconds);

#endif
