#include "normalizers/schema/image.h"

#define DIGITS "0123456789"
#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define HEX DIGITS "abcdef"

enum { LONGEST_PATH = 255, IMAGE_ID_SIZE = 64 };

/* Each take_ function consumes what it matches from the front of `rest`. */
static bool take(Text *rest, const char *prefix) {
    bool found = text_starts(*rest, prefix);
    if (found)
        *rest = text_from(*rest, strlen(prefix));
    return found;
}

static size_t take_run(Text *rest, const char *bytes) {
    size_t size = 0;
    while (size < rest->size && rest->data[size] && strchr(bytes, rest->data[size]))
        size++;
    *rest = text_from(*rest, size);
    return size;
}

static bool take_path(Text *rest) {
    do {
        if (!take_run(rest, LOWER DIGITS))
            return false;
    } while (take(rest, "/") || take(rest, ".") || take(rest, "__") || take(rest, "_") ||
             take_run(rest, "-"));
    return true;
}

static bool take_host(Text *rest) {
    if (take(rest, "["))
        return take_run(rest, HEX "ABCDEF:") && take(rest, "]");
    do {
        if (!take_run(rest, LOWER UPPER DIGITS))
            return false;
    } while (take(rest, ".") || take_run(rest, "-"));
    return true;
}

static void skip_registry(Text *rest) {
    Text after = *rest;
    if (take_host(&after) && (!take(&after, ":") || take_run(&after, DIGITS)) && take(&after, "/"))
        *rest = after;
}

static bool is_hex(Text text, size_t size) {
    return text.size == size && take_run(&text, HEX) == size;
}

static bool is_digest(Text text) {
    if (take(&text, "@sha256:"))
        return is_hex(text, 256 / 4);
    if (take(&text, "@sha384:"))
        return is_hex(text, 384 / 4);
    return take(&text, "@sha512:") && is_hex(text, 512 / 4);
}

bool image_is_latest(Text reference) {
    Text rest = reference;
    skip_registry(&rest);
    size_t before_path = rest.size;
    if (!take_path(&rest) || before_path - rest.size > LONGEST_PATH)
        return false;
    if (take(&rest, ":latest"))
        return rest.size == 0 || is_digest(rest);
    return rest.size == 0 && !is_hex(reference, IMAGE_ID_SIZE);
}
