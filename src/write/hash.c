#include "src/write/hash.h"

#include "src/write/json.h"

#include <ctype.h>
#include <xxhash.h>

Hash hash_text(Text text) {
    static const char digits[] = "0123456789abcdef";
    XXH128_canonical_t bytes;
    XXH128_canonicalFromHash(&bytes, XXH3_128bits(text.data, text.size));
    Hash hash = {0};
    for (size_t i = 0; i < sizeof bytes.digest; i++) {
        hash.hex[2 * i] = digits[bytes.digest[i] >> 4];
        hash.hex[2 * i + 1] = digits[bytes.digest[i] & 0xF];
    }
    return hash;
}

Hash hash_value(Buffer *scratch, const Value *value) {
    size_t start = scratch->size;
    json_write(scratch, value);
    Hash hash = hash_text(text_from(buffer_text(scratch), start));
    scratch->size = start;
    return hash;
}

bool hash_parse(Hash *hash, Text text) {
    *hash = (Hash){0};
    if (text.size != HASH_DIGITS)
        return false;
    for (size_t i = 0; i < HASH_DIGITS; i++) {
        if (!isxdigit((unsigned char)text.data[i]))
            return false;
        hash->hex[i] = (char)tolower((unsigned char)text.data[i]);
    }
    return true;
}
