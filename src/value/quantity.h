/* Quantities with a decimal or binary suffix, such as 500m and 1Gi, in exact arithmetic. */
#ifndef KUBECANON_QUANTITY_H
#define KUBECANON_QUANTITY_H

#include "src/base/buffer.h"
#include "src/value/value.h"

/* Appends the one spelling that every string or number of this amount shares: the shorter of the
 * binary and the decimal one. The amount is rounded away from zero as the server rounds it, to
 * thousandths or else to billionths. Appends nothing and returns false for anything else, and for
 * amounts past 64 bits, where the server's own arithmetic overflows. */
bool quantity_respell(Buffer *out, const Value *value, bool to_milli);

/* As quantity_respell, but in the server's spelling, which keeps the notation: 1024Mi becomes 1Gi,
 * and 1024 stays as it is. */
bool quantity_as_stored(Buffer *out, const Value *value, bool to_milli);

#endif
