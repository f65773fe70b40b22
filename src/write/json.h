/* Canonical JSON, which is what gets hashed. docs/canonical-form.md defines it byte for byte. */
#ifndef KUBECANON_WRITE_JSON_H
#define KUBECANON_WRITE_JSON_H

#include "src/base/buffer.h"
#include "src/value/value.h"

/* Appends one line, without its newline. */
void json_write(Buffer *out, const Value *value);

#endif
