/* How to tell a Secret, also one that is misspelt, is written as text, or is only patched or
 * generated. */
#ifndef KUBECANON_SECRET_SHAPES_H
#define KUBECANON_SECRET_SHAPES_H

#include "src/schema/site.h"

/* Whether a map calls itself a Secret, or has the type and the data of one. */
bool secret_is_named_by(const Value *map);

/* Whether YAML or JSON text has the key `data` or `stringData`. */
bool secret_payload_is_in(Text text);
/* Whether a string is YAML or JSON with a Secret's values in it. */
bool secret_is_in_string(const Value *value);

/* Whether this member or item is what a tool makes a Secret of, or puts into one. */
bool secret_is_fed_by(const Site *field);
/* A cheap test, which the key of whatever secret_is_fed_by accepts passes, or that of its list. */
bool secret_may_be_fed_by(Text key);

#endif
