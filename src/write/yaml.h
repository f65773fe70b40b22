/* Block YAML that kubectl reads back as the same value. libyaml's emitter won't do: it leaves
 * `yes` and `0644` bare, and escapes every character past the basic plane. */
#ifndef KUBECANON_WRITE_YAML_H
#define KUBECANON_WRITE_YAML_H

#include "src/base/buffer.h"
#include "src/value/value.h"

/* Appends one document, which ends in a newline, with no separator. */
void yaml_write(Buffer *out, const Value *value);

/* Appends a value on one line, in flow style. */
void yaml_write_inline(Buffer *out, const Value *value);

#endif
