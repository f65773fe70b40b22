/* Makes libjq 1.6 to 1.8 read an expression as gojq, the jq of Go programs, does. Syntax that
 * 1.6 lacks is rewritten, and functions that differ are defined in front of the expression. */
#ifndef KUBECANON_JQ_DIALECT_H
#define KUBECANON_JQ_DIALECT_H

#include "src/base/buffer.h"

typedef enum {
    JQ_LENIENT, /* what gojq refuses and libjq can do, such as a look-ahead, works */
    JQ_STRICT,  /* what fails in gojq fails */
} JqDialect;

/* Definitions to put before the expressions of a dialect. JQ_STRICT's need JQ_LENIENT's first. */
const char *jq_dialect_definitions(JqDialect dialect);

/* Appends the rewritten expression. Returns NULL, or why it is malformed. Other syntax errors pass
 * through for libjq to find. */
const char *jq_dialect_rewrite(Buffer *out, Text expression, JqDialect dialect);

#endif
