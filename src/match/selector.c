#include "src/match/selector.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

typedef enum { TEST_EXISTS, TEST_AMONG, TEST_GREATER, TEST_LESS } Test;

typedef struct Choice {
    Text value;
    const struct Choice *next;
} Choice;

struct Requirement {
    Text key;
    Test test;
    bool is_negated;
    const Choice *choices; /* for TEST_AMONG */
    long long bound;
    const Requirement *next;
};

typedef struct {
    Text whole, rest;
    Arena *arena;
    Error *error;
} Parser;

static bool expected(const Parser *parser, const char *what) {
    if (!parser->rest.size)
        return fail(parser->error, "the selector `%.*s` ends where %s should be",
                    TEXT_ARGS(parser->whole), what);
    return fail(parser->error, "the selector `%.*s` has `%.*s` where %s should be",
                TEXT_ARGS(parser->whole), TEXT_ARGS(parser->rest), what);
}

static Text take(Parser *parser, size_t size) {
    Text taken = {parser->rest.data, size};
    parser->rest = text_trim(text_from(parser->rest, size));
    return taken;
}

static bool skip(Parser *parser, const char *symbol) {
    return text_starts(parser->rest, symbol) && take(parser, strlen(symbol)).size;
}

/* A key or a value, which may be empty. A NUL follows the result. */
static Text take_word(Parser *parser) {
    size_t size = 0;
    for (; size < parser->rest.size; size++) {
        char byte = parser->rest.data[size];
        if (!isalnum((unsigned char)byte) && (!byte || !strchr("-_./", byte)))
            break;
    }
    return arena_text(parser->arena, take(parser, size));
}

static bool read_integer(Text text, long long *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoll(text.data, &end, 10);
    return text.size && end == text.data + text.size && !errno;
}

static void parse_choice(Parser *parser, Requirement *requirement) {
    Choice *choice = ARENA_NEW(parser->arena, Choice);
    *choice = (Choice){take_word(parser), requirement->choices};
    requirement->choices = choice;
    requirement->test = TEST_AMONG;
}

static bool parse_set(Parser *parser, Requirement *requirement) {
    Text start = parser->rest;
    Text word = take_word(parser);
    requirement->is_negated = text_is(word, "notin");
    if (!requirement->is_negated && !text_is(word, "in")) {
        parser->rest = start;
        return expected(parser, "an operator");
    }
    if (!skip(parser, "("))
        return expected(parser, "`(`");
    do {
        parse_choice(parser, requirement);
    } while (skip(parser, ","));
    return skip(parser, ")") || expected(parser, "`)`");
}

static bool parse_bound(Parser *parser, Requirement *requirement) {
    requirement->test = *take(parser, 1).data == '>' ? TEST_GREATER : TEST_LESS;
    Text start = parser->rest;
    if (read_integer(take_word(parser), &requirement->bound))
        return true;
    parser->rest = start;
    return expected(parser, "an integer");
}

static bool parse_requirement(Parser *parser, Requirement *requirement) {
    requirement->is_negated = skip(parser, "!");
    requirement->key = take_word(parser);
    if (!requirement->key.size)
        return expected(parser, "a key");
    if (requirement->is_negated || !parser->rest.size || text_starts(parser->rest, ","))
        return true;
    if (text_starts(parser->rest, ">") || text_starts(parser->rest, "<"))
        return parse_bound(parser, requirement);
    requirement->is_negated = skip(parser, "!=");
    if (!requirement->is_negated && !skip(parser, "==") && !skip(parser, "="))
        return parse_set(parser, requirement);
    parse_choice(parser, requirement);
    return true;
}

bool selector_parse(Selector *selector, Text text, Arena *arena, Error *error) {
    Parser parser = {text, text_trim(text), arena, error};
    *selector = (Selector){0};
    if (!parser.rest.size)
        return true;
    do {
        Requirement *requirement = ARENA_NEW(arena, Requirement);
        if (!parse_requirement(&parser, requirement))
            return false;
        requirement->next = selector->first;
        selector->first = requirement;
    } while (skip(&parser, ","));
    return !parser.rest.size || expected(&parser, "a comma");
}

static bool passes(const Requirement *requirement, const Value *label) {
    long long number = 0;
    if (!label || requirement->test == TEST_EXISTS)
        return label;
    if (requirement->test != TEST_AMONG)
        return read_integer(value_text(label), &number) &&
               (requirement->test == TEST_GREATER ? number > requirement->bound
                                                  : number < requirement->bound);
    for (const Choice *choice = requirement->choices; choice; choice = choice->next)
        if (text_equal(choice->value, value_text(label)))
            return true;
    return false;
}

bool selector_matches(Selector selector, const Value *labels) {
    for (const Requirement *each = selector.first; each; each = each->next)
        if (passes(each, map_find(labels, each->key)) == each->is_negated)
            return false;
    return true;
}

static bool requirement_admits(const Value *requirement, const Value *labels, bool *admits,
                               Error *error) {
    const Value *label = map_find(labels, map_text(requirement, "key"));
    const Value *values = map_get(requirement, "values");
    Text operation = map_text(requirement, "operator");
    bool is_among = false;
    for (size_t i = 0; label && i < list_count(values); i++)
        is_among |= value_equal(label, values->items[i]);
    if (text_is(operation, "In") || text_is(operation, "NotIn"))
        *admits &= is_among == text_is(operation, "In");
    else if (text_is(operation, "Exists") || text_is(operation, "DoesNotExist"))
        *admits &= (label != NULL) == text_is(operation, "Exists");
    else
        return fail(error, "a selector has the unknown operator '%s'", operation.data);
    return true;
}

bool selector_admits(const Value *selector, const Value *labels, bool *admits, Error *error) {
    const Value *wanted = map_get(selector, "matchLabels");
    const Value *requirements = map_get(selector, "matchExpressions");
    *admits = true;
    for (size_t i = 0; i < map_count(wanted); i++)
        *admits &= value_equal(wanted->members[i].value, map_find(labels, wanted->members[i].key));
    for (size_t i = 0; i < list_count(requirements); i++)
        if (!requirement_admits(requirements->items[i], labels, admits, error))
            return false;
    return true;
}
