/* RFC 3339 times as the API server stores them: in UTC, cut to seconds or to microseconds. */
#ifndef KUBECANON_TIMESTAMP_H
#define KUBECANON_TIMESTAMP_H

#include "src/base/buffer.h"

/* Appends the stored spelling of a time. Returns false and appends nothing if `text` is no time. A
 * NUL must follow `text`. */
bool timestamp_respell(Buffer *out, Text text, bool microseconds);

#endif
