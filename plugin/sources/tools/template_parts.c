#include "plugin/sources/tools/template_parts.h"

#include <ctype.h>

static bool is_quote(char byte) {
    return byte == '"' || byte == '`' || byte == '\'';
}

static bool is_in_name(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte == '.' ||
           (unsigned char)byte >= 0x80;
}

Text template_name_at(Text code) {
    Text name = {code.data, 0};
    while (name.size < code.size && is_in_name(code.data[name.size]))
        name.size++;
    return name;
}

size_t template_string_size(Text text) {
    size_t size = 1;
    while (size < text.size && text.data[size] != text.data[0])
        size += text.data[size] == '\\' && text.data[0] != '`' ? 2 : 1;
    return size < text.size ? size + 1 : text.size;
}

Text template_next_word(Text *code) {
    while (code->size && !is_quote(*code->data) && !is_in_name(*code->data) && *code->data != '=' &&
           !text_starts(*code, ":="))
        *code = text_from(*code, 1);
    Text word = template_name_at(*code);
    if (!word.size && code->size)
        word.size = is_quote(*code->data) ? template_string_size(*code) : 1U + (*code->data == ':');
    *code = text_from(*code, word.size);
    return word;
}

static size_t size_before(Text text, const char *mark) {
    const char *found = memmem(text.data, text.size, mark, strlen(mark));
    return found ? (size_t)(found - text.data) : text.size;
}

static bool is_comment(Text code) {
    return text_starts(text_trim(text_from(code, text_starts(code, "-"))), "/*");
}

/* Braces within a string or a comment do not end an action. */
static size_t code_size(Text text) {
    size_t size = is_comment(text) ? size_before(text, "*/") : 0;
    while (size < text.size && !text_starts(text_from(text, size), "}}"))
        size += is_quote(text.data[size]) ? template_string_size(text_from(text, size)) : 1;
    return size;
}

static TemplatePartKind kind_of(Text code) {
    if (is_comment(code))
        return PART_TEXT;
    Text word = template_next_word(&code);
    if (text_is(word, "define") || text_is(word, "block"))
        return PART_DEFINE;
    if (text_is(word, "if") || text_is(word, "with") || text_is(word, "range"))
        return PART_BRANCH;
    if (text_is(word, "else"))
        return PART_ELSE;
    return text_is(word, "end") ? PART_END : PART_ACTION;
}

typedef struct {
    TemplateParts *parts;
    size_t block, line;
} Cutter;

static void add_part(Cutter *cutter, TemplatePartKind kind, Text text) {
    size_t index = cutter->parts->count;
    TemplatePart *block = &cutter->parts->items[cutter->block];
    TemplatePart part = {kind, kind == PART_TEXT ? text_of("") : text, cutter->line,
                         .block = cutter->block,
                         .scope = kind == PART_DEFINE ? index : block->scope};
    for (size_t i = 0; i < text.size; i++)
        cutter->line += text.data[i] == '\n';
    part.last_line = cutter->line;
    if (kind == PART_END) {
        block->end = index + 1;
        cutter->block = block->block;
    } else if (kind == PART_DEFINE || kind == PART_BRANCH) {
        cutter->block = index;
    }
    VECTOR_PUSH(*cutter->parts) = part;
}

void template_parts_add(TemplateParts *parts, Text text) {
    size_t file = parts->count;
    Cutter cutter = {parts, file, 0};
    VECTOR_PUSH(*parts) = (TemplatePart){PART_FILE, {"", 0}, .block = file, .scope = file};
    while (text.size) {
        Text plain = {text.data, size_before(text, "{{")};
        text = text_from(text, plain.size + strlen("{{"));
        Text code = {text.data, code_size(text)};
        text = text_from(text, code.size + strlen("}}"));
        if (plain.size)
            add_part(&cutter, PART_TEXT, plain);
        if (code.size)
            add_part(&cutter, kind_of(code), code);
    }
    for (size_t open = cutter.block; open != file; open = parts->items[open].block)
        parts->items[open].end = parts->count;
    parts->items[file].end = parts->count;
}
