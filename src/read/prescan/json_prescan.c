#include "src/read/prescan/json_prescan.h"

#include "src/base/bytes.h"
#include "src/base/escape.h"

#include <ctype.h>
#include <limits.h>

/* Within jansson's limit on depth, and within what a double holds. */
enum { MOST_DEPTH = LIMIT_DEPTH / 4, MOST_DIGITS = 100, MOST_EXPONENT_DIGITS = 2 };

/* The letters that may follow a backslash, other than u, and what each stands for. */
static const char escape_letters[] = "\"\\/bfnrt";
static const char escaped_bytes[] = "\"\\/\b\f\n\r\t";

typedef struct {
    const char *at, *end;
    const char *uncopied; /* from here to `at` belongs in the outline; NULL in what is left out */
    const Parse *parse;
    JsonOutline *outline;
    size_t depth;
    Text api_version, kind;
    size_t wide_escapes; /* of characters beyond ASCII, so far */
} Prescan;

static bool scan_value(Prescan *scan, KeyPath path);

static Text rest(const Prescan *scan) {
    return (Text){scan->at, (size_t)(scan->end - scan->at)};
}

static char peek(const Prescan *scan) {
    return (char)(scan->at < scan->end ? *scan->at : '\0');
}

static bool take(Prescan *scan, char wanted) {
    bool found = peek(scan) == wanted;
    scan->at += found;
    return found;
}

static void copy_so_far(Prescan *scan) {
    buffer_add(&scan->outline->text, (Text){scan->uncopied, (size_t)(scan->at - scan->uncopied)});
}

static void skip_space(Prescan *scan) {
    const char *at = scan->at;
    while (at < scan->end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
        at = bytes_after_spaces(at + 1, scan->end);
    if (scan->uncopied && at != scan->at) {
        copy_so_far(scan);
        scan->uncopied = at;
    }
    scan->at = at;
}

static bool take_code_unit(Prescan *scan, unsigned *unit) {
    enum { DIGITS = 4, BASE = 16 };
    *unit = 0;
    for (size_t i = 0; i < DIGITS; i++, scan->at++) {
        int digit = tolower((unsigned char)peek(scan));
        if (!isxdigit(digit))
            return false;
        *unit = *unit * BASE + (unsigned)(isdigit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return true;
}

/* What follows a backslash. jansson refuses half a surrogate pair, and a NUL in a key. */
static bool scan_escape(Prescan *scan) {
    enum { HIGH = 0xD800, LOW = 0xDC00, PAST_LOW = 0xE000 };
    unsigned unit = 0;
    if (!take(scan, 'u'))
        return peek(scan) && strchr(escape_letters, *scan->at++);
    if (!take_code_unit(scan, &unit))
        return false;
    scan->wide_escapes += unit > SCHAR_MAX;
    if (unit < HIGH || unit >= PAST_LOW)
        return unit != 0;
    return unit < LOW && take(scan, '\\') && take(scan, 'u') && take_code_unit(scan, &unit) &&
           unit >= LOW && unit < PAST_LOW;
}

/* `string` has no data if it would need unescaping. */
static bool scan_string(Prescan *scan, Text *string) {
    if (!take(scan, '"'))
        return false;
    const char *start = scan->at;
    bool is_verbatim = true;
    for (;;) {
        scan->at += escape_ordinary_run(rest(scan));
        if (take(scan, '"'))
            break;
        if (take(scan, '\\')) {
            is_verbatim = false;
            if (!scan_escape(scan))
                return false;
        } else if ((unsigned char)peek(scan) >= ' ' && text_character_size(rest(scan))) {
            scan->at += text_character_size(rest(scan));
        } else {
            return false;
        }
    }
    *string = is_verbatim ? (Text){start, (size_t)(scan->at - start - 1)} : (Text){0};
    return true;
}

static bool take_digits(Prescan *scan, ptrdiff_t most) {
    const char *start = scan->at;
    while (isdigit((unsigned char)peek(scan)))
        scan->at++;
    return scan->at > start && scan->at - start <= most;
}

static bool scan_number(Prescan *scan) {
    take(scan, '-');
    if (!take(scan, '0') && !take_digits(scan, MOST_DIGITS))
        return false;
    if (take(scan, '.') && !take_digits(scan, MOST_DIGITS))
        return false;
    if (!take(scan, 'e') && !take(scan, 'E'))
        return true;
    if (!take(scan, '+'))
        take(scan, '-');
    return take_digits(scan, MOST_EXPONENT_DIGITS);
}

static bool scan_word(Prescan *scan, const char *word) {
    bool found = text_starts(rest(scan), word);
    scan->at += found ? strlen(word) : 0;
    return found;
}

/* Puts `replacement` in the outline for what stands between `start` and the cursor. */
static void replace(Prescan *scan, const char *start, Value *replacement) {
    JsonOutline *outline = scan->outline;
    buffer_add(&outline->text, (Text){scan->uncopied, (size_t)(start - scan->uncopied)});
    scan->uncopied = scan->at;
    buffer_put(&outline->text, replacement ? "\"\"" : "null");
    if (replacement)
        VECTOR_PUSH(outline->strings) = replacement;
}

/* The inside of a valid string whose escapes are all of ASCII. */
static Value *unescaped(Arena *arena, Text inside) {
    char *string = arena_alloc(arena, inside.size + 1);
    size_t size = 0;
    for (Prescan scan = {.at = inside.data, .end = inside.data + inside.size}; peek(&scan);) {
        Text unread = rest(&scan);
        Text run = text_split(&unread, '\\');
        memcpy(string + size, run.data, run.size);
        size += run.size;
        scan.at += run.size;
        unsigned unit = 0;
        if (!take(&scan, '\\'))
            break;
        if (take(&scan, 'u') && take_code_unit(&scan, &unit))
            string[size++] = (char)unit;
        else
            string[size++] = escaped_bytes[strchr(escape_letters, *scan.at++) - escape_letters];
    }
    string[size] = '\0';
    return value_new_borrowed(arena, (Text){string, size});
}

static bool scan_string_value(Prescan *scan, Text *string) {
    const char *start = scan->at;
    size_t wide_escapes = scan->wide_escapes;
    if (!scan_string(scan, string))
        return false;
    Arena *arena = scan->parse->arena;
    Text inside = {start + 1, (size_t)(scan->at - start) - strlen("\"\"")};
    if (scan->uncopied && scan->wide_escapes == wide_escapes)
        replace(scan, start,
                string->data ? value_new_string(arena, inside) : unescaped(arena, inside));
    return true;
}

static bool leave_out(Prescan *scan, bool deferred) {
    const char *start = scan->at;
    const char *uncopied = scan->uncopied;
    scan->uncopied = NULL;
    if (!scan_value(scan, NULL))
        return false;
    scan->uncopied = uncopied;
    Text text = {start, (size_t)(scan->at - start)};
    replace(scan, start, deferred ? value_new_string(scan->parse->arena, text) : NULL);
    return true;
}

static bool scan_member(Prescan *scan, KeyPath path) {
    Text key;
    if (!scan_string(scan, &key))
        return false;
    skip_space(scan);
    if (!take(scan, ':'))
        return false;
    skip_space(scan);
    path = key_path_follow(path, key);
    if (key_path_ends(path) && peek(scan) == '{')
        return leave_out(scan, true);
    if (scan->depth > 1)
        return scan_value(scan, path);
    if (text_is(key, "apiVersion"))
        return scan_string_value(scan, &scan->api_version);
    if (text_is(key, "kind"))
        return scan_string_value(scan, &scan->kind);
    if (text_is(key, "status") &&
        field_filter_drops_status(&scan->parse->filter, scan->api_version, scan->kind))
        return leave_out(scan, false);
    return scan_value(scan, path);
}

static bool scan_collection(Prescan *scan, char closer, KeyPath path) {
    scan->at++;
    skip_space(scan);
    if (take(scan, closer))
        return true;
    if (++scan->depth > MOST_DEPTH)
        return false;
    do {
        skip_space(scan);
        if (!(closer == '}' ? scan_member(scan, path) : scan_value(scan, path)))
            return false;
        skip_space(scan);
    } while (take(scan, ','));
    scan->depth--;
    return take(scan, closer);
}

static bool scan_value(Prescan *scan, KeyPath path) {
    switch (peek(scan)) {
    case '{':
        return scan_collection(scan, '}', path);
    case '[':
        return scan_collection(scan, ']', path);
    case '"':
        return scan_string_value(scan, &(Text){0});
    default:
        return scan_word(scan, "true") || scan_word(scan, "false") || scan_word(scan, "null") ||
               scan_number(scan);
    }
}

bool json_prescan(Text text, const Parse *parse, JsonOutline *outline) {
    Prescan scan = {text.data, text.data + text.size, text.data, parse, .outline = outline};
    *outline = (JsonOutline){0};
    if (peek(&scan) != '{' || !scan_value(&scan, parse->filter.deferred_keys) ||
        scan.at != scan.end)
        return false;
    copy_so_far(&scan);
    return true;
}
