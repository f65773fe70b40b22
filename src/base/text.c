#include "src/base/text.h"

#include <ctype.h>

bool text_ends(Text text, const char *suffix) {
    size_t size = strlen(suffix);
    return text.size >= size && text_is(text_from(text, text.size - size), suffix);
}

bool text_contains(Text text, const char *part) {
    return text.size && memmem(text.data, text.size, part, strlen(part));
}

const char *text_last(Text text, char byte) {
    while (text.size)
        if (text.data[--text.size] == byte)
            return text.data + text.size;
    return NULL;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool text_among(Text text, const char *const *strings) {
    for (; *strings; strings++)
        if (text_is(text, *strings))
            return true;
    return false;
}

Text text_split(Text *rest, char separator) {
    const char *found = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    Text head = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = text_from(*rest, head.size + 1);
    return head;
}

Text text_trim(Text text) {
    while (text.size && isspace((unsigned char)text.data[0]))
        text = text_from(text, 1);
    while (text.size && isspace((unsigned char)text.data[text.size - 1]))
        text.size--;
    return text;
}

size_t text_character_size(Text text) {
    static const unsigned least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    unsigned code = (unsigned char)text.data[0];
    if (code < 0x80)
        return 1;
    size_t size = code >= 0xF0 ? 4 : code >= 0xE0 ? 3 : 2;
    if (code < 0xC0 || size > text.size)
        return 0;
    code &= 0xFFU >> size;
    for (size_t i = 1; i < size; i++) {
        if (!continues_character(text.data[i]))
            return 0;
        code = code << 6 | ((unsigned char)text.data[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least[size] && code <= 0x10FFFF && !is_surrogate ? size : 0;
}

bool text_is_utf8(Text text) {
    for (size_t size = 1; text.size && size; text = text_from(text, size))
        size = text_character_size(text);
    return !text.size;
}

Text text_clip(Text text, size_t size) {
    if (size >= text.size)
        return text;
    while (size && continues_character(text.data[size]))
        size--;
    return (Text){text.data, size};
}
