#include "normalizers/report/markup.h"

#include "src/base/escape.h"

#include <ctype.h>

/* A fence must be longer than any run of backticks inside it. */
static size_t fence_size(Text text) {
    size_t longest = 2;
    for (size_t i = 0, run = 0; i < text.size; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest + 1;
}

void markup_block(Buffer *out, const char *language, Text lines) {
    size_t fence = fence_size(lines);
    buffer_char(out, '\n');
    buffer_repeat(out, '`', fence);
    buffer_format(out, "%s\n", language);
    buffer_add(out, lines);
    buffer_repeat(out, '`', fence);
    buffer_char(out, '\n');
}

static bool is_word_at(Text text, size_t at) {
    return at < text.size && isalnum((unsigned char)text.data[at]);
}

/* Whether Markdown or HTML may take this character for more than itself. */
static bool is_special(Text text, size_t at) {
    if (text.data[at] == '_')
        return !is_word_at(text, at - 1) || !is_word_at(text, at + 1);
    if (text.data[at] == '&')
        return at + 1 < text.size && text.data[at + 1] != ' ';
    return strchr("\\`*[]<>|~$@", text.data[at]);
}

static void write_with_references(Buffer *out, Text text, const char *after_at_sign) {
    for (size_t i = 0; i < text.size; i++) {
        if (is_special(text, i))
            buffer_format(out, "&#%d;", text.data[i]);
        else
            buffer_char(out, text.data[i]);
        buffer_put(out, text.data[i] == '@' ? after_at_sign : "");
    }
}

void markup_html_code(Buffer *out, Text text) {
    if (!text.size)
        return;
    buffer_put(out, "<code>");
    write_with_references(out, text, "");
    buffer_put(out, "</code>");
}

void markup_code(Buffer *out, Text text) {
    for (size_t i = 0; i < text.size; i++) {
        if (is_special(text, i)) {
            markup_html_code(out, text);
            return;
        }
    }
    if (text.size)
        buffer_format(out, "`%.*s`", TEXT_ARGS(text));
}

void markup_words(Buffer *out, Text text) {
    Buffer line = {0};
    escape_line(&line, text);
    /* Outside code, only a zero-width space keeps a name after @ from being notified. */
    write_with_references(out, buffer_text(&line), "&#8203;");
    buffer_free(&line);
}
