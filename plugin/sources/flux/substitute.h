/* Flux's postBuild substitution, which is a dialect of the shell's: `${NAME}`, with defaults,
 * substrings, replacement, trimming and case. `$$` is a dollar, and `$NAME` is left alone. */
#ifndef KUBECANON_SUBSTITUTE_H
#define KUBECANON_SUBSTITUTE_H

#include "src/base/buffer.h"
#include "src/base/error.h"

/* Gives a variable's value. False leaves the expression as it is written. `has_default` says that
 * the expression has a use for an empty value. */
typedef bool VariableLookup(void *context, Text name, bool has_default, Text *value);

/* Hears what an expression has made of a variable's value. A length is not made of it. */
typedef void ResultListener(void *context, Text name, Text result);

/* Appends `text` with each expression replaced. `listener` may be NULL. */
bool substitute(Text text, VariableLookup *lookup, ResultListener *listener, void *context,
                Buffer *out, Error *error);

#endif
