/* A tree as a compact run of bytes, for holding many in memory. It keeps values only, not marks or
 * positions, and is never stored: the layout may change. */
#ifndef KUBECANON_PACK_H
#define KUBECANON_PACK_H

#include "src/base/buffer.h"
#include "src/value/value.h"

void value_pack(Buffer *out, const Value *value);
/* `packed` is what value_pack wrote. The tree does not borrow from it. */
Value *value_unpack(Arena *arena, const char *packed);

#endif
