#include "src/base/text.h"

#include <ctype.h>

bool text_ends(Text text, const char *suffix) {
    size_t size = strlen(suffix);
    return text.size >= size && text_is(text_from(text, text.size - size), suffix);
}

bool text_contains(Text text, const char *part) {
    return text.size && memmem(text.data, text.size, part, strlen(part));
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

Text text_clip(Text text, size_t size) {
    if (size >= text.size)
        return text;
    while (size && continues_character(text.data[size]))
        size--;
    return (Text){text.data, size};
}
