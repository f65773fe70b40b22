/* Flux's postBuild substitution, which is a dialect of the shell's: `${NAME}`, with defaults,
 * substrings, replacement, trimming and case. `$$` is a dollar, and `$NAME` is left alone. */
#ifndef KUBECANON_SUBSTITUTE_H
#define KUBECANON_SUBSTITUTE_H

#include "src/base/buffer.h"
#include "src/base/error.h"

/* Gives a variable's value. False leaves the expression as it is written. `has_default` says that
 * the expression has a use for an empty value. */
typedef bool VariableLookup(void *context, Text name, bool has_default, Text *value);

/* Appends `text` with each expression replaced. */
bool substitute(Text text, VariableLookup *lookup, void *context, Buffer *out, Error *error);

#endif
