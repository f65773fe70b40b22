/* A tree as a compact run of bytes, for holding many in memory. It keeps values only, not marks or
 * positions, and is never stored: the layout may change. */
#ifndef KUBECANON_PACK_H
#define KUBECANON_PACK_H

#include "src/base/buffer.h"
#include "src/value/value.h"

void value_pack(Buffer *out, const Value *value);
/* Rebuilds the tree that value_pack wrote to `packed`, and borrows nothing from there. */
Value *value_unpack(Arena *arena, const char *packed);

#endif
