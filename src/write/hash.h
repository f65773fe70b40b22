/* XXH3-128. It detects accidents, not attackers. */
#ifndef KUBECANON_HASH_H
#define KUBECANON_HASH_H

#include "src/base/buffer.h"
#include "src/value/value.h"

enum { HASH_DIGITS = 32 };

/* Lower-case hexadecimal, as `xxhsum -H2` prints it. */
typedef struct {
    char hex[HASH_DIGITS + 1];
} Hash;

Hash hash_text(Text text);
/* The hash of the canonical JSON. `scratch` is left as it was found. */
Hash hash_value(Buffer *scratch, const Value *value);

static inline bool hash_equal(const Hash *a, const Hash *b) {
    return memcmp(a->hex, b->hex, HASH_DIGITS) == 0;
}

/* Reads exactly 32 hexadecimal digits, in either case. */
bool hash_parse(Hash *hash, Text text);

#endif
