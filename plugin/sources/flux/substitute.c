#include "plugin/sources/flux/substitute.h"

#include "src/match/glob.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_NESTING = 32, MOST_SIZE = 16 * 1024 * 1024, MOST_TRIMMED = 4096 };

typedef struct {
    Text rest;
    VariableLookup *lookup;
    void *context;
    size_t nesting;
    bool has_unknown; /* the outermost expression needs a value that is not known */
} Parser;

typedef struct {
    Text name, sign;
    Buffer arguments[2];
    size_t count;
} Expression;

static bool expand(Parser *parser, Buffer *out);

static bool accept(Parser *parser, const char *start) {
    bool is_there = text_starts(parser->rest, start);
    parser->rest = text_from(parser->rest, is_there ? strlen(start) : 0);
    return is_there;
}

/* An argument is one nested expression, or text up to one or to any of `ends`. */
static bool read_argument(Parser *parser, const char *ends, bool has_escapes, Buffer *out) {
    if (accept(parser, "${"))
        return expand(parser, out);
    size_t before = parser->rest.size;
    while (parser->rest.size && !text_starts(parser->rest, "${") &&
           !strchr(ends, *parser->rest.data)) {
        bool is_escaped =
            has_escapes && (text_starts(parser->rest, "$$") || text_starts(parser->rest, "\\/") ||
                            text_starts(parser->rest, "\\\\"));
        buffer_char(out, parser->rest.data[is_escaped]);
        parser->rest = text_from(parser->rest, 1U + is_escaped);
    }
    return parser->rest.size < before;
}

static bool is_default(Text sign) {
    return text_among(sign, (const char *[]){"=", ":=", ":-", ":?", ":+", NULL});
}

static bool read_arguments(Parser *parser, Expression *expression) {
    Buffer *arguments = expression->arguments;
    Text sign = expression->sign;
    bool ok = true;
    expression->count = 1;
    if (is_default(sign)) {
        while (ok && !text_starts(parser->rest, "}"))
            ok = read_argument(parser, "}", false, &arguments[0]);
        return ok;
    }
    if (text_starts(sign, "#") || text_starts(sign, "%"))
        return read_argument(parser, "}", false, &arguments[0]);
    bool replaces = text_starts(sign, "/");
    if (!replaces && !text_is(sign, ":"))
        return true;
    const char *separator = replaces ? "/" : ":";
    if (!read_argument(parser, replaces ? "/" : ":}", replaces, &arguments[0]))
        return false;
    if (!accept(parser, separator))
        return !replaces;
    while (accept(parser, separator)) {
    }
    if (replaces && text_starts(parser->rest, "}"))
        return true;
    expression->count = 2;
    return read_argument(parser, "}", replaces, &arguments[1]);
}

static bool read_expression(Parser *parser, Expression *expression) {
    static const char *const signs[] = {":=", ":-", ":?", ":+", ":",  "=", ",,", ",^", "^^", "^,",
                                        ",",  "^",  "//", "/#", "/%", "/", "##", "#",  "%%", "%"};
    bool is_length = accept(parser, "#");
    Text *name = &expression->name;
    *name = (Text){parser->rest.data, 0};
    for (; name->size < parser->rest.size; name->size++) {
        unsigned char byte = (unsigned char)name->data[name->size];
        if (!isalnum(byte) && byte != '_' && byte < 0x80)
            break;
    }
    parser->rest = text_from(parser->rest, name->size);
    expression->sign = text_of(is_length ? "length" : "");
    for (size_t i = 0; !expression->sign.size && i < COUNT_OF(signs); i++)
        if (accept(parser, signs[i]))
            expression->sign = text_of(signs[i]);
    return name->size && read_arguments(parser, expression) && accept(parser, "}");
}

static bool read_integer(Buffer *text, long *number) {
    char *end = NULL;
    const char *start = buffer_string(text);
    *number = strtol(start, &end, 10);
    return text->size && text->size < 10 && !isspace((unsigned char)*start) && !*end;
}

static Text substring(Text value, Expression *expression) {
    long start = 0;
    long size = (long)value.size;
    if (!read_integer(&expression->arguments[0], &start) ||
        (expression->count == 2 && !read_integer(&expression->arguments[1], &size)))
        return value;
    start = start < 0 ? start + (long)value.size : start;
    value = text_from(value, start < 0 ? 0 : (size_t)start);
    value.size = size >= 0 && (size_t)size < value.size ? (size_t)size : value.size;
    return value;
}

static void replace(Buffer *out, Text value, const Expression *expression) {
    Text old = buffer_text(&expression->arguments[0]);
    bool at_start = text_is(expression->sign, "/#");
    bool at_end = text_is(expression->sign, "/%");
    bool may_replace = expression->count == 2 || (!at_start && !at_end);
    for (size_t at = 0; at <= value.size && out->size < MOST_SIZE;) {
        Text rest = text_from(value, at);
        bool is_match = may_replace && rest.size >= old.size &&
                        text_equal((Text){rest.data, old.size}, old) && (!at_start || !at) &&
                        (!at_end || rest.size == old.size);
        if (is_match)
            buffer_add(out, buffer_text(&expression->arguments[1]));
        may_replace &= !is_match || text_is(expression->sign, "//");
        if (!(is_match && old.size) && rest.size)
            buffer_char(out, *rest.data);
        at += is_match && old.size ? old.size : 1;
    }
}

static Text trim(Text value, Text sign, Text pattern) {
    Arena arena = {0};
    Error error;
    Glob glob = {0};
    Buffer escaped = {0}; /* braces mean nothing here */
    for (size_t i = 0; i < pattern.size; i++) {
        buffer_put(&escaped, strchr("{},", pattern.data[i]) ? "\\" : "");
        buffer_char(&escaped, pattern.data[i]);
    }
    bool is_valid = glob_add(&glob, buffer_text(&escaped), &arena, &error);
    for (size_t i = 1; is_valid && i <= value.size; i++) {
        size_t size = sign.size == 2 ? value.size + 1 - i : i;
        bool is_prefix = *sign.data == '#';
        if (glob_matches(glob,
                         (Text){is_prefix ? value.data : value.data + value.size - size, size})) {
            value = (Text){is_prefix ? value.data + size : value.data, value.size - size};
            break;
        }
    }
    buffer_free(&escaped);
    arena_free(&arena);
    return value;
}

static void change_case(Buffer *out, Text value, Text sign) {
    bool is_mixed = sign.size == 2 && sign.data[0] != sign.data[1];
    for (size_t i = 0; i < value.size; i++) {
        int byte = (unsigned char)value.data[i];
        if (!is_mixed && (i == 0 || sign.size == 2))
            byte = *sign.data == '^' ? toupper(byte) : tolower(byte);
        buffer_char(out, (char)byte);
    }
}

static void evaluate(Buffer *out, Text value, Expression *expression) {
    Text sign = expression->sign;
    if (text_is(sign, "length"))
        buffer_format(out, "%zu", value.size);
    else if (text_is(sign, ":"))
        buffer_add(out, substring(value, expression));
    else if (text_starts(sign, "/"))
        replace(out, value, expression);
    else if (text_starts(sign, "#") || text_starts(sign, "%"))
        buffer_add(out, trim(value, sign, buffer_text(&expression->arguments[0])));
    else if (text_starts(sign, ",") || text_starts(sign, "^"))
        change_case(out, value, sign);
    else
        buffer_add(out, value.size ? value : buffer_text(&expression->arguments[0]));
}

/* It starts after the `${`. */
static bool expand(Parser *parser, Buffer *out) {
    Expression expression = {0};
    Text value = {"", 0};
    bool had_unknown = parser->has_unknown;
    bool ok = ++parser->nesting <= MOST_NESTING && read_expression(parser, &expression);
    parser->nesting--;
    if (ok &&
        !parser->lookup(parser->context, expression.name, is_default(expression.sign), &value))
        parser->has_unknown = true;
    else if (value.size && is_default(expression.sign))
        parser->has_unknown = had_unknown; /* the default is not needed */
    if (text_starts(expression.sign, "#") || text_starts(expression.sign, "%"))
        ok = ok && value.size <= MOST_TRIMMED; /* each length is tried in turn */
    if (ok)
        evaluate(out, value, &expression);
    buffer_free(&expression.arguments[0]);
    buffer_free(&expression.arguments[1]);
    return ok && out->size < MOST_SIZE;
}

bool substitute(Text text, VariableLookup *lookup, void *context, Buffer *out, Error *error) {
    Parser parser = {.rest = text, .lookup = lookup, .context = context};
    while (parser.rest.size) {
        Text start = parser.rest;
        size_t size = out->size;
        parser.has_unknown = false;
        if (!accept(&parser, "${")) {
            buffer_char(out, *start.data);
            parser.rest = text_from(start, text_starts(start, "$$") ? 2 : 1);
        } else if (!expand(&parser, out)) {
            Text line = text_split(&start, '\n');
            Text shown = text_clip(text_split(&line, '}'), 40);
            return fail(error, "Flux cannot substitute %.*s}; write $${ for a literal ${",
                        TEXT_ARGS(shown));
        } else if (parser.has_unknown) {
            out->size = size;
            buffer_add(out, (Text){start.data, start.size - parser.rest.size});
        }
    }
    return true;
}
