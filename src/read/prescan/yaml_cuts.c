#include "src/read/prescan/yaml_cuts.h"

#include "src/read/yaml_scalar.h"

/* Where a scalar on one line starts, after any quote. */
static size_t scalar_offset(const YamlCut *cut) {
    size_t end = cut->type == CUT_MEMBER ? cut->end - strlen("\n") : cut->end;
    return end - cut->scalar.quoted - cut->scalar.size;
}

static Value *on_one_line(const YamlCut *cut, Text text, Arena *arena) {
    Text scalar = {text.data + scalar_offset(cut), cut->scalar.size};
    if (!cut->scalar.is_typed)
        return value_new_string(arena, scalar);
    return text_is(scalar, "{}") ? value_new(arena, VALUE_MAP)
                                 : yaml_typed_value(plain_resolve(scalar), arena);
}

static Value *unindented(const YamlCut *cut, Text text, Arena *arena) {
    char *string = arena_alloc(arena, cut->scalar.size + 1);
    size_t size = 0;
    for (Text rest = {text.data + cut->start, cut->scalar.size}; rest.size;) {
        Text line = text_from(text_split(&rest, '\n'), cut->scalar.indent);
        memcpy(string + size, line.data, line.size);
        size += line.size;
        string[size++] = '\n';
    }
    while (size && string[size - 1] == '\n')
        size--;
    size += size && !cut->scalar.strips;
    string[size] = '\0';
    return value_new_borrowed(arena, (Text){string, size});
}

Value *yaml_cut_value(const YamlCut *cut, Text text, Arena *arena) {
    if (cut->type == CUT_STRING || cut->type == CUT_MEMBER)
        return on_one_line(cut, text, arena);
    if (cut->type == CUT_LITERAL)
        return unindented(cut, text, arena);
    return value_new_string(arena, (Text){text.data + cut->start, cut->end - cut->start});
}

Text yaml_cut_key(const YamlCut *cut, Text text) {
    if (cut->type == CUT_KEY)
        return (Text){text.data + cut->start - 1, cut->end - cut->start + 1};
    return (Text){text.data + cut->start + cut->key.indent + cut->key.quoted, cut->key.size};
}

/* libyaml's columns count characters. */
static size_t count_characters(Text text, size_t start, size_t end) {
    size_t count = 0;
    for (size_t i = start; i < end; i++)
        count += !continues_character(text.data[i]);
    return count;
}

size_t yaml_cut_width(const YamlCut *key, Text text) {
    return count_characters(text, key->start, key->end);
}

size_t yaml_cut_value_column(const YamlCut *member, Text text) {
    return member->key.indent + 1 +
           count_characters(text, member->start + member->key.indent,
                            scalar_offset(member) - member->scalar.quoted);
}
