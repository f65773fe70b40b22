/* A borrowed run of bytes. It may hold NUL, and need not end in one. */
#ifndef KUBECANON_TEXT_H
#define KUBECANON_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t size;
} Text;

/* The arguments for printf's "%.*s". */
#define TEXT_ARGS(text) (int)(text).size, (text).data ? (text).data : ""

/* Marks a function that calls strlen. Once it is inlined, a literal's length is a constant. */
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

ALWAYS_INLINE Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

ALWAYS_INLINE bool text_equal(Text a, Text b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

ALWAYS_INLINE bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

/* Orders two texts byte by byte, with a result like memcmp's. */
static inline int text_compare(Text a, Text b) {
    size_t shared = a.size < b.size ? a.size : b.size;
    if (shared && a.data[0] != b.data[0])
        return (unsigned char)a.data[0] - (unsigned char)b.data[0];
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

static inline Text text_from(Text text, size_t offset) {
    return offset < text.size ? (Text){text.data + offset, text.size - offset} : (Text){"", 0};
}

ALWAYS_INLINE bool text_starts(Text text, const char *prefix) {
    size_t size = strlen(prefix);
    return size == 0 || (text.size >= size && memcmp(text.data, prefix, size) == 0);
}

bool text_ends(Text text, const char *suffix);
bool text_contains(Text text, const char *part);
/* Where `byte` last stands in `text`, or NULL. */
const char *text_last(Text text, char byte);
/* What follows the last slash of a path, or all of it. */
const char *base_name(const char *path);

/* True if `text` is in `strings`, which ends in NULL. */
bool text_among(Text text, const char *const *strings);

/* Returns what precedes the first `separator`, and leaves what follows it in `rest`. */
Text text_split(Text *rest, char separator);

/* Whether a byte of UTF-8 is not the first of its character. */
static inline bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80;
}
/* The size of the character at the start of a text that is not empty, or 0 if it is not UTF-8. */
size_t text_character_size(Text text);
bool text_is_utf8(Text text);
/* As many whole characters from the start as fit in `size` bytes. */
Text text_clip(Text text, size_t size);
/* `text` without ASCII white space at either end. */
Text text_trim(Text text);

#endif
