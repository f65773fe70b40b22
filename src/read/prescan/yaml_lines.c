#include "src/read/prescan/yaml_lines.h"

#include "src/base/bytes.h"
#include "src/base/escape.h"
#include "src/scalar/plain.h"

#include <ctype.h>
#include <math.h>

enum { LONGEST_KEY = 1000 }; /* YAML allows 1024 characters */

/* Every line ends in a newline, which stops each search in this file. */
static const char *after_line(const YamlCursor *cursor, const char *at) {
    return (const char *)memchr(at, '\n', (size_t)(cursor->end - at)) + 1;
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\n';
}

static bool is_letter(char byte) {
    return (byte | ('a' - 'A')) >= 'a' && (byte | ('a' - 'A')) <= 'z';
}

/* The run has a fixed size and no branch, which compilers turn into vector code. */
enum { RUN = 64 };

static bool is_ascii_run(const char *run) {
    uint8_t other = 0;
    for (size_t i = 0; i < RUN; i++)
        other |= ((uint8_t)(run[i] - ' ') > '~' - ' ') & (run[i] != '\n');
    return !other;
}

static bool is_printable(Text text) {
    while (text.size) {
        size_t left = text.size > RUN ? text.size - RUN : 0;
        if (left && is_ascii_run(text.data))
            text = text_from(text, RUN);
        while (text.size > left) {
            uint32_t code = 0;
            size_t size = text_character_size(text);
            if (!size || (escape_needed(text, &code) && code != '\n' && code != '\t'))
                return false;
            text = text_from(text, size);
        }
    }
    return true;
}

static void find_content(YamlCursor *cursor, const char *line) {
    while (line < cursor->end) {
        const char *at = bytes_after_spaces(line, cursor->end);
        if (*at != '\n' && *at != '#') {
            *cursor = (YamlCursor){at, cursor->end, line, at - line};
            return;
        }
        line = after_line(cursor, at);
    }
    *cursor = (YamlCursor){cursor->end, cursor->end, cursor->end, -1};
}

bool yaml_lines_start(YamlCursor *cursor, Text text) {
    if (!text_ends(text, "\n") || !is_printable(text))
        return false;
    cursor->end = text.data + text.size;
    find_content(cursor, text.data);
    return true;
}

bool yaml_lines_next(YamlCursor *cursor) {
    const char *at = cursor->at = bytes_after_spaces(cursor->at, cursor->end);
    if (*at == '\n')
        find_content(cursor, at + 1);
    else if (*at == '#' && at[-1] == ' ')
        find_content(cursor, after_line(cursor, at));
    else
        return false;
    return true;
}

static bool starts_plain(const char *at) {
    if (*at == '-' || *at == '?' || *at == ':')
        return !is_blank(at[1]);
    return is_letter(*at) || !strchr(",[]{}#&*!|>'\"%@`\t", *at);
}

/* The newline, comment, tab or key's colon that ends a line of a plain scalar. */
static const char *plain_end(const YamlCursor *cursor, const char *at) {
    for (;; at++) {
        at = bytes_find(at, cursor->end, ':', '#');
        if (*at == ':' ? is_blank(at[1]) : *at != '#' || at[-1] == ' ')
            return at;
    }
}

/* How many bytes follow the backslash of an escape, or 0. It refuses the surrogates, and a little
 * more, by their first digit. */
static size_t escape_size(const char *at) {
    size_t digits = *at == 'x' ? 2 : *at == 'u' ? 4 : *at == 'U' ? 8 : 0;
    if (!digits)
        return strchr("0abtnvfre \"\\NLP_", *at) != NULL;
    for (size_t i = 1; i <= digits; i++)
        if (!isxdigit((unsigned char)at[i]))
            return 0;
    bool is_character = *at == 'U' ? memcmp(at, "U0001", strlen("U0001")) == 0
                                   : *at == 'x' || tolower((unsigned char)at[1]) != 'd';
    return is_character ? 1 + digits : 0;
}

/* The content of the next line that has any, if that is indented beyond `parent`. */
static const char *continuation(const YamlCursor *cursor, const char *newline, ptrdiff_t parent) {
    while (++newline < cursor->end) {
        const char *at = bytes_after_spaces(newline, cursor->end);
        if (*at != '\n')
            return at - newline > parent ? at : NULL;
        newline = at;
    }
    return NULL;
}

static bool skip_quoted(YamlCursor *cursor, ptrdiff_t parent, Text *string) {
    const char quote = *cursor->at;
    const char *start = cursor->at + 1;
    const char *at = start;
    bool is_verbatim = true;
    for (;; is_verbatim = false) {
        at = bytes_find(at, cursor->end, quote, '\\');
        if (*at == quote && (quote == '"' || at[1] != quote))
            break;
        if (*at == '\n')
            at = continuation(cursor, at, parent);
        else if (quote == '\'' || *at == '\t' || at[1] == '\n')
            at += *at == quote ? 2 : 1;
        else
            at = escape_size(at + 1) ? at + 1 + escape_size(at + 1) : NULL;
        if (!at)
            return false;
    }
    *string = is_verbatim ? (Text){start, (size_t)(at - start)} : (Text){0};
    cursor->at = at + 1;
    return true;
}

/* The builder refuses a null or a huge number, `<<` merges, and `---` and `...` end a document. */
static bool is_ordinary_key(Text key) {
    char first = key.data[0];
    if (!key.size || key.data[key.size - 1] == ' ')
        return false;
    if (is_letter(first) && first != 'n' && first != 'N')
        return true;
    Plain plain = plain_resolve(key);
    return plain.type != PLAIN_NULL && plain.type != PLAIN_UNSIGNED && !text_is(key, "<<") &&
           !text_starts(key, "---") && !text_starts(key, "...");
}

bool yaml_lines_key(YamlCursor *cursor, Text *key) {
    const char *start = cursor->at;
    if (*start == '"' || *start == '\'') {
        if (!skip_quoted(cursor, PTRDIFF_MAX, key))
            return false;
    } else {
        if (!starts_plain(start))
            return false;
        cursor->at = plain_end(cursor, start);
        *key = (Text){start, (size_t)(cursor->at - start)};
        if (*cursor->at != ':' || !is_ordinary_key(*key))
            return false;
    }
    return *cursor->at == ':' && is_blank(*++cursor->at) && cursor->at - start <= LONGEST_KEY;
}

static bool skip_plain(YamlCursor *cursor, ptrdiff_t parent, YamlScalar *scalar) {
    const char *start = cursor->at;
    const char *end = plain_end(cursor, start);
    Text line = {start, (size_t)(end - start)};
    while (line.size && line.data[line.size - 1] == ' ')
        line.size--;
    Plain plain = plain_resolve(line);
    if (!starts_plain(start) || (plain.type == PLAIN_FLOAT && !isfinite(plain.real)))
        return false;
    *scalar = (YamlScalar){(uint32_t)line.size, .is_typed = plain.type != PLAIN_STRING};
    while (*end == '\n') {
        const char *more = continuation(cursor, end, parent);
        if (!more || *more == '#')
            break;
        end = plain_end(cursor, more);
        scalar->size = 0;
    }
    cursor->at = end;
    return yaml_lines_next(cursor);
}

/* The indentation of a block scalar that does not state it: that of its first content. */
static ptrdiff_t detect_indent(const YamlCursor *cursor, const char *line, ptrdiff_t parent) {
    ptrdiff_t indent = parent + 1;
    while (line < cursor->end) {
        const char *at = bytes_after_spaces(line, cursor->end);
        indent = at - line > indent ? at - line : indent;
        if (*at != '\n')
            return *at == '\t' ? -1 : indent;
        line = at + 1;
    }
    return indent;
}

static bool skip_block_scalar(YamlCursor *cursor, ptrdiff_t parent, YamlScalar *scalar) {
    const char *at = cursor->at + 1;
    ptrdiff_t stated = *at >= '1' && *at <= '9' ? *at++ - '0' : 0;
    at += *at == '-' || *at == '+';
    if (*at != '\n')
        return false;
    const char *start = at + 1;
    const char *line = start;
    ptrdiff_t indent = stated ? parent + stated : detect_indent(cursor, line, parent);
    if (indent < 0)
        return false;
    for (; line < cursor->end; line = after_line(cursor, at)) {
        at = bytes_after_spaces(line, cursor->end);
        if (*at != '\n' && at - line < indent)
            break;
    }
    if (*cursor->at == '|' && start[-2] != '+')
        *scalar =
            (YamlScalar){(uint32_t)(line - start), (uint32_t)indent, .strips = start[-2] == '-'};
    find_content(cursor, line);
    return true;
}

bool yaml_lines_scalar(YamlCursor *cursor, ptrdiff_t parent, YamlScalar *scalar) {
    const char *at = cursor->at;
    Text quoted;
    *scalar = (YamlScalar){0};
    switch (*at) {
    case '"':
    case '\'':
        if (!skip_quoted(cursor, parent, &quoted))
            return false;
        *scalar = (YamlScalar){(uint32_t)quoted.size, .quoted = true};
        return yaml_lines_next(cursor);
    case '|':
    case '>':
        return skip_block_scalar(cursor, parent, scalar);
    case '{':
    case '[':
        cursor->at += strlen("{}");
        *scalar = (YamlScalar){*at == '{' ? strlen("{}") : 0, .is_typed = true};
        return at[1] == (*at == '{' ? '}' : ']') && yaml_lines_next(cursor);
    default:
        return skip_plain(cursor, parent, scalar);
    }
}
