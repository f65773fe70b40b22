/* The text of plain paths and of JSON pointers. */
#include "src/match/path.h"

typedef struct {
    Text whole, rest;
    Arena *arena;
    Error *error;
} Parser;

static bool complain(const Parser *parser, const char *expected) {
    if (!parser->rest.size)
        return fail(parser->error, "the path `%.*s` ends where %s should be",
                    TEXT_ARGS(parser->whole), expected);
    return fail(parser->error, "the path `%.*s` has `%.*s` where %s should be",
                TEXT_ARGS(parser->whole), TEXT_ARGS(parser->rest), expected);
}

static bool skip(Parser *parser, const char *prefix) {
    bool found = text_starts(parser->rest, prefix);
    if (found)
        parser->rest = text_from(parser->rest, strlen(prefix));
    return found;
}

static Text take_until(Parser *parser, const char *stops) {
    Text taken = {parser->rest.data, 0};
    while (taken.size < parser->rest.size && !strchr(stops, taken.data[taken.size]))
        taken.size++;
    parser->rest = text_from(parser->rest, taken.size);
    return taken;
}

/* What precedes the closing quote, with its backslashes. */
static bool take_quoted(Parser *parser, Text *inside) {
    Text rest = parser->rest;
    size_t size = 0;
    while (size < rest.size && rest.data[size] != '"')
        size += rest.data[size] == '\\' ? 2 : 1;
    *inside = (Text){rest.data, size};
    parser->rest = text_from(rest, size);
    return skip(parser, "\"") || complain(parser, "a closing quote");
}

static bool read_index(Text text, long *index) {
    Text digits = text_from(text, text_starts(text, "-"));
    if (digits.size == 0 || digits.size > 9)
        return false;
    long size = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (digits.data[i] < '0' || digits.data[i] > '9')
            return false;
        size = size * 10 + (digits.data[i] - '0');
    }
    *index = digits.size < text.size ? -size : size;
    return true;
}

static bool make_key_step(Parser *parser, Text pattern, PathStep *step) {
    *step = (PathStep){.type = glob_is_literal(pattern) ? PATH_KEY : PATH_GLOB, .key = pattern};
    return step->type == PATH_KEY || glob_add(&step->glob, pattern, parser->arena, parser->error);
}

static bool parse_key(Parser *parser, PathStep *step) {
    Text pattern;
    if (skip(parser, "\""))
        return take_quoted(parser, &pattern) && make_key_step(parser, pattern, step);
    pattern = take_until(parser, ".[]\"'|() \t\n");
    return pattern.size ? make_key_step(parser, pattern, step) : complain(parser, "a key");
}

static bool parse_item_key(Parser *parser, ItemKey *key) {
    Text start = parser->rest;
    key->name = take_until(parser, "=,]");
    if (!key->name.size || !skip(parser, "=")) {
        parser->rest = start;
        return complain(parser, "a \"quoted key\", an index or key=value");
    }
    if (!skip(parser, "\"")) {
        key->value = take_until(parser, ",]");
        return true;
    }
    if (!take_quoted(parser, &key->value))
        return false;
    key->value = glob_unescape(parser->arena, key->value);
    return true;
}

static bool parse_item_keys(Parser *parser, PathStep *step) {
    *step = (PathStep){.type = PATH_ITEM};
    do {
        ItemKey *key = ARENA_NEW(parser->arena, ItemKey);
        if (!parse_item_key(parser, key))
            return false;
        key->next = step->item_keys;
        step->item_keys = key;
    } while (skip(parser, ","));
    return true;
}

static bool parse_subscript(Parser *parser, PathStep *step) {
    if (text_starts(parser->rest, "\""))
        return parse_key(parser, step);
    Text start = parser->rest;
    Text inside = take_until(parser, "]");
    bool each = inside.size == 0 || text_is(inside, "*");
    step->type = each ? PATH_EACH : PATH_INDEX;
    if (each || read_index(inside, &step->index))
        return true;
    parser->rest = start;
    return parse_item_keys(parser, step);
}

static bool parse_step(Parser *parser, bool first, PathStep *step) {
    bool dotted = skip(parser, ".");
    if (!skip(parser, "["))
        return dotted || first ? parse_key(parser, step) : complain(parser, "`.` or `[`");
    if (!parse_subscript(parser, step))
        return false;
    if (!skip(parser, "]"))
        return complain(parser, "`]`");
    skip(parser, "?"); /* jq's `[]?`: here every step is optional */
    return true;
}

/* Room for every step, since each one but the first starts with one of `openers`. */
static PathStep *new_steps(Arena *arena, Text text, const char *openers) {
    size_t count = 1;
    for (size_t i = 0; i < text.size; i++)
        count += strchr(openers, text.data[i]) != NULL;
    return arena_array(arena, count, sizeof(PathStep));
}

bool path_parse(Path *path, Text text, Arena *arena, Error *error) {
    if (text_starts(text, "/"))
        return path_parse_pointer(path, text, arena, error);
    text = arena_text(arena, text);
    Parser parser = {text, text, arena, error};
    PathStep *steps = new_steps(arena, text, ".[");
    size_t count = 0;
    bool descends = false;
    do {
        bool at_any_depth = text_starts(parser.rest, "..") && skip(&parser, ".");
        if (!parse_step(&parser, count == 0, &steps[count]))
            return false;
        steps[count++].at_any_depth = at_any_depth;
        descends |= at_any_depth;
    } while (parser.rest.size);
    if (descends && count > MOST_STEPS_WITH_DESCENT)
        return fail(error, "the path `%.*s` has `..` and more than %d steps", TEXT_ARGS(text),
                    MOST_STEPS_WITH_DESCENT);
    *path = (Path){steps, count};
    return true;
}

/* `~1` is a slash and `~0` a tilde. As in Go's json-patch, any other tilde stands for itself. */
static Text decode_token(Arena *arena, Text token) {
    char *key = arena_alloc(arena, token.size);
    size_t size = 0;
    for (size_t i = 0; i < token.size; i++) {
        Text rest = text_from(token, i);
        key[size++] = (char)(text_starts(rest, "~1") ? '/' : token.data[i]);
        i += text_starts(rest, "~0") || text_starts(rest, "~1");
    }
    return (Text){key, size};
}

bool path_parse_pointer(Path *path, Text text, Arena *arena, Error *error) {
    if (!text_starts(text, "/"))
        return fail(error, "the JSON pointer `%.*s` must start with /", TEXT_ARGS(text));
    PathStep *steps = new_steps(arena, text, "/");
    size_t count = 0;
    for (size_t start = 1; start <= text.size; count++) {
        Text rest = text_from(text, start);
        Text token = text_split(&rest, '/');
        steps[count].key = decode_token(arena, token);
        steps[count].type = read_index(token, &steps[count].index) ? PATH_TOKEN : PATH_KEY;
        start += token.size + 1;
    }
    *path = (Path){steps, count};
    return true;
}
