/* Base64 exactly as the API server reads it: padding is required, and line breaks are skipped. */
#ifndef KUBECANON_BASE64_H
#define KUBECANON_BASE64_H

#include "src/base/buffer.h"

void base64_encode(Buffer *out, Text bytes);
/* False if `text` is not base64. `out` may then hold a part of it. */
bool base64_decode(Buffer *out, Text text);

#endif
