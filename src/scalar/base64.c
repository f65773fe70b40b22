#include "src/scalar/base64.h"

#include <stdint.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(Buffer *out, Text bytes) {
    for (size_t at = 0; at < bytes.size; at += 3) {
        size_t count = bytes.size - at < 3 ? bytes.size - at : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(unsigned char)bytes.data[at + i] << (16 - 8 * i);
        char quartet[] = "====";
        for (size_t i = 0; i <= count; i++)
            quartet[i] = alphabet[(group >> (18 - 6 * i)) & 0x3F];
        buffer_add(out, (Text){quartet, 4});
    }
}

bool base64_decode(Buffer *out, Text text) {
    uint32_t bits = 0;
    size_t digits = 0;
    size_t padding = 0;
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (byte == '\r' || byte == '\n')
            continue;
        if (byte == '=') {
            padding++;
            continue;
        }
        const char *digit = memchr(alphabet, byte, sizeof alphabet - 1);
        if (!digit || padding)
            return false;
        bits = bits << 6 | (uint32_t)(digit - alphabet);
        size_t place = digits++ % 4;
        if (place)
            buffer_char(out, (char)(bits >> (6 - 2 * place)));
    }
    return padding <= 2 && (digits + padding) % 4 == 0;
}
