/* RFC 3339 times as the API server stores them: in UTC, cut to seconds or to microseconds. */
#ifndef KUBECANON_TIMESTAMP_H
#define KUBECANON_TIMESTAMP_H

#include "src/base/buffer.h"

/* Appends the stored spelling of a time. Returns false and appends nothing if `text` is no time. A
 * NUL must follow `text`. */
bool timestamp_respell(Buffer *out, Text text, bool microseconds);

/* Appends the time that an unquoted YAML scalar stands for, as Go writes it in JSON, or returns
 * false and appends nothing. A NUL follows `text`. */
bool timestamp_from_yaml(Buffer *out, Text text);

#endif
