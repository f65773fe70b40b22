#include "src/match/glob.h"

/* Braces multiply, so a short pattern could otherwise fill the memory. */
enum { MAX_EXPANSIONS = 1024 };

/* One pattern without braces. */
struct GlobChoice {
    const GlobChoice *next;
    Text pattern;
    GlobSyntax syntax;
};

typedef struct {
    Glob *glob;
    GlobSyntax syntax;
    Arena *arena;
    size_t expansions;
} Expander;

static size_t character_size(Text text, size_t at) {
    size_t size = 1;
    while (at + size < text.size && (text.data[at + size] & 0xc0) == 0x80)
        size++;
    return size;
}

/* Reads one character, which may be escaped, and moves past it. */
static Text take_character(Text pattern, size_t *at) {
    if (pattern.data[*at] == '\\' && *at + 1 < pattern.size)
        ++*at;
    Text character = {pattern.data + *at, character_size(pattern, *at)};
    *at += character.size;
    return character;
}

/* Moves past one character or class. A class that is not closed moves beyond the end. */
static size_t skip_element(Text pattern, size_t at) {
    bool is_class = pattern.data[at] == '[';
    take_character(pattern, &at);
    while (is_class && at < pattern.size && pattern.data[at] != ']')
        take_character(pattern, &at);
    return at + is_class;
}

/* The comma or brace that ends the alternative starting at `at`, or the pattern's size. */
static size_t alternative_end(Text pattern, size_t at) {
    for (size_t depth = 0; at < pattern.size; at = skip_element(pattern, at)) {
        char byte = pattern.data[at];
        if (depth == 0 && (byte == ',' || byte == '}'))
            return at;
        depth += (byte == '{') - (byte == '}');
    }
    return pattern.size;
}

static size_t closing_brace(Text pattern, size_t open) {
    size_t at = open;
    do
        at = alternative_end(pattern, at + 1);
    while (at < pattern.size && pattern.data[at] == ',');
    return at;
}

static void add_choice(Expander *expander, Text pattern) {
    GlobChoice *choice = ARENA_NEW(expander->arena, GlobChoice);
    *choice = (GlobChoice){expander->glob->choices, arena_text(expander->arena, pattern),
                           expander->syntax};
    expander->glob->choices = choice;
}

/* Returns what is wrong with the pattern, or NULL. */
static const char *expand(Expander *expander, Text pattern) {
    if (++expander->expansions > MAX_EXPANSIONS)
        return "has too many alternatives";
    bool has_braces = expander->syntax == GLOB_TEXT || expander->syntax == GLOB_PATHS;
    size_t open = 0;
    while (open < pattern.size && !(has_braces && pattern.data[open] == '{'))
        open = skip_element(pattern, open);
    if (open > pattern.size)
        return "lacks a closing ]";
    if (open == pattern.size) {
        add_choice(expander, pattern);
        return NULL;
    }

    size_t close = closing_brace(pattern, open);
    const char *fault = close < pattern.size ? NULL : "lacks a closing }";
    for (size_t start = open + 1; !fault && start <= close;) {
        size_t end = alternative_end(pattern, start);
        Text before = {pattern.data, open};
        Text chosen = {pattern.data + start, end - start};
        Text after = text_from(pattern, close + 1);
        fault = expand(expander, arena_format(expander->arena, "%.*s%.*s%.*s", TEXT_ARGS(before),
                                              TEXT_ARGS(chosen), TEXT_ARGS(after)));
        start = end + 1;
    }
    return fault;
}

bool glob_add_as(Glob *glob, GlobSyntax syntax, Text pattern, Arena *arena, Error *error) {
    const char *fault = expand(&(Expander){glob, syntax, arena, 0}, pattern);
    return !fault || fail(error, "the pattern `%.*s` %s", TEXT_ARGS(pattern), fault);
}

/* `members` is what stands between the brackets. UTF-8 sorts as its code points do. */
static bool class_holds(GlobSyntax syntax, Text members, Text character) {
    bool negated = text_starts(members, "!") ? syntax == GLOB_TEXT || syntax == GLOB_PATHS
                                             : text_starts(members, "^") && syntax != GLOB_TEXT;
    for (size_t at = negated; at < members.size;) {
        Text low = take_character(members, &at);
        Text high = low;
        if (at + 1 < members.size && members.data[at] == '-') {
            at++;
            high = take_character(members, &at);
        }
        if (text_compare(low, character) <= 0 && text_compare(character, high) <= 0)
            return !negated;
    }
    return negated;
}

/* Tests the element at `at` against one character, and moves past the element. */
static bool element_matches(GlobSyntax syntax, Text pattern, size_t *at, Text character) {
    size_t start = *at;
    if (pattern.data[start] == '[') {
        *at = skip_element(pattern, start);
        return class_holds(syntax, (Text){pattern.data + start + 1, *at - start - 2}, character);
    }
    return text_equal(take_character(pattern, at), character) || pattern.data[start] == '?';
}

/* Only the latest star is ever retried, so no pattern takes exponential time. */
static bool text_matches(GlobSyntax syntax, Text pattern, Text text) {
    size_t in_pattern = 0;
    size_t in_text = 0;
    size_t after_star = 0;
    size_t star_reach = 0;
    while (in_text < text.size) {
        Text character = {text.data + in_text, character_size(text, in_text)};
        if (in_pattern < pattern.size && pattern.data[in_pattern] == '*') {
            after_star = ++in_pattern;
            star_reach = in_text;
            if (after_star == pattern.size)
                return true;
        } else if (in_pattern < pattern.size &&
                   element_matches(syntax, pattern, &in_pattern, character)) {
            in_text += character.size;
        } else if (after_star) {
            in_pattern = after_star;
            in_text = star_reach += character_size(text, star_reach);
        } else {
            return false;
        }
    }
    while (in_pattern < pattern.size && pattern.data[in_pattern] == '*')
        in_pattern++;
    return in_pattern == pattern.size;
}

/* Each gives the segment that starts at `at`, and moves past its slash, or beyond the end. */
static Text take_pattern_segment(Text pattern, size_t *at) {
    size_t start = *at;
    while (*at < pattern.size && pattern.data[*at] != '/')
        *at = skip_element(pattern, *at);
    return (Text){pattern.data + start, (*at)++ - start};
}

static Text take_path_segment(Text path, size_t *at) {
    Text rest = text_from(path, *at);
    Text segment = text_split(&rest, '/');
    *at += segment.size + 1;
    return segment;
}

static bool spans_segments(GlobSyntax syntax, Text segment) {
    return syntax != GLOB_SEGMENTS && text_is(segment, "**");
}

/* As text_matches, with segments for characters and `**` for the star. */
static bool path_matches(GlobSyntax syntax, Text pattern, Text path) {
    size_t in_pattern = 0;
    size_t in_path = 0;
    size_t after_star = 0;
    size_t star_reach = 0;
    while (in_path <= path.size) {
        bool has_more = in_pattern <= pattern.size;
        Text segment = has_more ? take_pattern_segment(pattern, &in_pattern) : (Text){0};
        if (spans_segments(syntax, segment)) {
            after_star = in_pattern;
            star_reach = in_path;
        } else if (!has_more || !text_matches(syntax, segment, take_path_segment(path, &in_path))) {
            if (!after_star)
                return false;
            take_path_segment(path, &star_reach);
            in_pattern = after_star;
            in_path = star_reach;
        }
    }
    while (in_pattern <= pattern.size)
        if (!spans_segments(syntax, take_pattern_segment(pattern, &in_pattern)))
            return false;
    return true;
}

bool glob_matches(Glob glob, Text text) {
    for (const GlobChoice *choice = glob.choices; choice; choice = choice->next)
        if (choice->syntax == GLOB_TEXT ? text_matches(GLOB_TEXT, choice->pattern, text)
                                        : path_matches(choice->syntax, choice->pattern, text))
            return true;
    return false;
}

bool glob_constant_matches(const char *pattern, Text text) {
    return text_matches(GLOB_TEXT, text_of(pattern), text);
}

bool glob_is_literal(Text pattern) {
    for (size_t i = 0; i < pattern.size; i++)
        if (pattern.data[i] && strchr("*?[{\\", pattern.data[i]))
            return false;
    return true;
}

Text glob_unescape(Arena *arena, Text text) {
    char *plain = arena_alloc(arena, text.size);
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        i += text.data[i] == '\\' && i + 1 < text.size;
        plain[size++] = text.data[i];
    }
    return (Text){plain, size};
}
