#include "src/jq/dialect.h"

#include <ctype.h>

static const char lenient_definitions[] =
    /* Runs `f` to its end. The results from number $n on keep their paths, if they have any. */
    "def _from($n; f): [f] as $values | [try path(f)] as $paths"
    "  | if ($paths | length) == ($values | length) then getpath($paths[$n:][])"
    "  else $values[$n:][] end;"
    /* In 1.6 a `try` also catches what fails further down the pipe, unless it has run to its end.
     */
    "def _whole(f): _from(0; f);"
    "def env: {};"
    "def _error(f): error(f);"
    "def error(f): _error(f | if . == null then \"null\" else . end);"
    "def abs: if type != \"number\" then error(\"abs needs a number\") else fabs end;"
    "def add(f): reduce f as $x (null; . + $x);"
    "def toboolean: if type == \"boolean\" then . elif . == \"true\" or . == \"false\""
    "  then . == \"true\" else error(\"toboolean needs true or false\") end;"
    "def pick(f): reduce (path(f) as $p | [$p, getpath($p)]) as $at (null; setpath($at[0]; "
    "$at[1]));"
    "def leaf_paths: paths(scalars);"
    "def _both_text($x): type == \"string\" and ($x | type) == \"string\";"
    "def ltrimstr($x): if _both_text($x) and startswith($x) then .[$x | length:] else . end;"
    "def rtrimstr($x): if _both_text($x) and endswith($x)"
    "  then .[:length - ($x | length)] else . end;"
    "def trimstr($x): ltrimstr($x) | rtrimstr($x);"
    "def ltrim: sub(\"\\\\A\\\\s+\"; \"\");"
    "def rtrim: sub(\"\\\\s+\\\\z\"; \"\");"
    "def trim: ltrim | rtrim;"
    /* 1.6 counts a string's bytes, and leaks memory as it searches a list. */
    "def _runs($run): [range(if $run == [] then 0 else length end) as $i"
    "  | select(.[$i:$i + ($run | length)] == $run) | $i];"
    "def _indices($x): indices($x);"
    "def indices($x): if _both_text($x) then explode | _runs($x | explode)"
    "  elif type != \"array\" then _indices($x)"
    "  else _runs($x | if type == \"array\" then . else [.] end) end;"
    "def index($x): indices($x)[0];"
    "def rindex($x): indices($x)[-1];"
    "def _count: if . < 0 then error(\"a count is negative\") else . end;"
    "def _limit($n; f): limit($n; f);"
    "def limit($n; f): if ($n | _count) == 0 then empty else _limit($n; f) end;"
    "def skip($n; f): _from($n | _count; f);"
    "def nth($n; f): skip($n; limit($n + 1; f));"
    /* gojq's flag m lets a dot match a newline. */
    "def _flags: if . == null then . else split(\"m\") | join(\"p\") end;"
    "def _test($re; $flags): test($re; $flags | _flags);"
    "def _match($re; $flags): match($re; $flags | _flags);"
    "def test($re; $flags): _test($re; $flags);"
    "def match($re; $flags): _match($re; $flags);"
    "def scan($re; $flags): match($re; \"g\" + $flags)"
    "  | if .captures[0] then .captures | map(.string) else .string end;";

static const char strict_definitions[] =
    "def _need($name): if type == $name then . else error(\"expected: \\($name)\") end;"
    "def _ltrimstr($x): ltrimstr($x);"
    "def _rtrimstr($x): rtrimstr($x);"
    "def _reverse: reverse;"
    "def ltrimstr($x): _need(\"string\") | _ltrimstr($x | _need(\"string\"));"
    "def rtrimstr($x): _need(\"string\") | _rtrimstr($x | _need(\"string\"));"
    "def trimstr($x): ltrimstr($x) | rtrimstr($x);"
    "def reverse: _need(\"array\") | _reverse;"
    "def _gim: if ((. // \"\") / \"\") - [\"g\", \"i\", \"m\"] == [] then ."
    "  else error(\"gojq has only the flags g, i and m\") end;"
    "def test($re; $flags): _test($re; $flags | _gim);"
    "def match($re; $flags): _match($re; $flags | _gim);";

const char *jq_dialect_definitions(JqDialect dialect) {
    return dialect == JQ_STRICT ? strict_definitions : lenient_definitions;
}

enum { MAX_NESTING = 100 };

typedef struct {
    Text rest;
    Buffer *out;
    JqDialect dialect;
    size_t depth;
    const char *problem;
} Rewriter;

typedef enum { SCOPE_TOP, SCOPE_ROUND, SCOPE_SQUARE, SCOPE_OBJECT, SCOPE_IF, SCOPE_TRY } ScopeKind;

/* The text between two brackets, between `if` and `end`, or of a `try` with its `catch`. */
typedef struct {
    ScopeKind kind;
    bool is_pattern;    /* it destructures, as in `. as {a: $x}` */
    bool expects_regex; /* its next token is a function's regular expression */
    bool after_as, after_term, has_else, in_member_value;
    Text function;     /* the name just read, if the last token was one */
    size_t term_start; /* in the output, of a last term that a `?` would cover whole */
    bool can_wrap;
} Scope;

static void rewrite_scope(Rewriter *rewriter, Scope scope);

static void skip(Rewriter *rewriter, size_t size) {
    rewriter->rest = text_from(rewriter->rest, size);
}

static void copy(Rewriter *rewriter, size_t size) {
    size = size < rewriter->rest.size ? size : rewriter->rest.size;
    buffer_add(rewriter->out, (Text){rewriter->rest.data, size});
    skip(rewriter, size);
}

static bool replace(Rewriter *rewriter, const char *from, const char *to) {
    if (!text_starts(rewriter->rest, from))
        return false;
    skip(rewriter, strlen(from));
    buffer_put(rewriter->out, to);
    return true;
}

static Text word_at(Text text) {
    Text word = {text.data, 0};
    while (word.size < text.size &&
           (isalnum((unsigned char)text.data[word.size]) || text.data[word.size] == '_'))
        word.size++;
    return word;
}

/* Go's regular expressions have no look-around and no back reference. */
static bool starts_beyond_go(Text text) {
    static const char *const groups[] = {"(?=", "(?!", "(?<=", "(?<!", "(?>", "\\\\k<"};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (text_starts(text, groups[i]))
            return true;
    return text_starts(text, "\\\\") && text.size > 3 && text.data[2] >= '1' &&
           text.data[2] <= '9' && !isdigit((unsigned char)text.data[3]);
}

/* One token of a regular expression, as a jq string spells it. False if it is an ordinary one. */
static bool rewrite_regex_token(Rewriter *rewriter, bool *in_class) {
    if (replace(rewriter, "\\\\\\\\", "\\\\\\\\") || replace(rewriter, "(?P<", "(?<"))
        return true;
    if (rewriter->dialect == JQ_LENIENT)
        return false;
    if (!*in_class && starts_beyond_go(rewriter->rest))
        buffer_put(rewriter->out, "\\(error(\"gojq has no look-around or back reference\"))");
    /* In Go a word is ASCII. */
    if (replace(rewriter, "\\\\w", *in_class ? "0-9A-Za-z_" : "[0-9A-Za-z_]") ||
        (!*in_class && replace(rewriter, "\\\\W", "[^0-9A-Za-z_]")))
        return true;
    if (text_starts(rewriter->rest, "\\\\[") || text_starts(rewriter->rest, "\\\\]") ||
        text_starts(rewriter->rest, "\\\\(")) {
        copy(rewriter, 3);
        return true;
    }
    if (*in_class && replace(rewriter, ":]", ":]"))
        return true;
    *in_class =
        text_starts(rewriter->rest, "[") || (*in_class && !text_starts(rewriter->rest, "]"));
    return false;
}

static void rewrite_string(Rewriter *rewriter, bool is_regex) {
    bool in_class = false;
    copy(rewriter, 1);
    while (rewriter->rest.size && !rewriter->problem) {
        if (replace(rewriter, "\"", "\""))
            return;
        if (replace(rewriter, "\\(", "\\("))
            rewrite_scope(rewriter, (Scope){.kind = SCOPE_ROUND});
        else if (!is_regex || !rewrite_regex_token(rewriter, &in_class))
            copy(rewriter, text_starts(rewriter->rest, "\\") ? 2 : 1);
    }
    if (!rewriter->problem)
        rewriter->problem = "a string is not closed";
}

/* Returns whether the word is a term, which a suffix may follow. */
static bool rewrite_word(Rewriter *rewriter, Scope *scope, Text word) {
    static const char *const keywords[] = {"and",   "or",     "then",    "elif", "else",  "as",
                                           "catch", "reduce", "foreach", "def",  "label", NULL};
    bool is_key = scope->kind == SCOPE_OBJECT && !scope->in_member_value;
    bool is_try = !is_key && text_is(word, "try");
    if (is_try)
        buffer_put(rewriter->out, "_whole(");
    copy(rewriter, word.size);
    if (is_key)
        return true;
    scope->has_else |= text_is(word, "else");
    scope->after_as |= text_is(word, "as");
    if (is_try || text_is(word, "if"))
        rewrite_scope(rewriter, (Scope){.kind = is_try ? SCOPE_TRY : SCOPE_IF});
    return !text_among(word, keywords);
}

static void rewrite_brackets(Rewriter *rewriter, Scope *scope, Text function) {
    static const char *const regex_functions[] = {"test",   "match", "capture", "scan",
                                                  "splits", "sub",   "gsub",    NULL};
    char bracket = rewriter->rest.data[0];
    Scope inner = {.kind = bracket == '[' ? SCOPE_SQUARE : SCOPE_OBJECT,
                   .is_pattern = scope->is_pattern || scope->after_as};
    if (bracket == '(') {
        inner =
            (Scope){.kind = SCOPE_ROUND, .expects_regex = text_among(function, regex_functions)};
        scope->after_as = false;
    }
    copy(rewriter, 1);
    rewrite_scope(rewriter, inner);
}

static void wrap_term(Rewriter *rewriter, size_t start) {
    static const char opening[] = "_whole(";
    Buffer *out = rewriter->out;
    size_t size = out->size - start;
    buffer_put(out, opening);
    memmove(out->data + start + strlen(opening), out->data + start, size);
    memcpy(out->data + start, opening, sizeof opening - 1);
    buffer_put(out, "?)");
    skip(rewriter, 1);
}

/* 1.6 takes an operator in a member's value only between parentheses. */
static void rewrite_operator(Rewriter *rewriter, Scope *scope) {
    char sign = rewriter->rest.data[0];
    bool builds_object = scope->kind == SCOPE_OBJECT && !scope->is_pattern;
    if (builds_object && sign == ',' && scope->in_member_value) {
        buffer_char(rewriter->out, ')');
        scope->in_member_value = false;
    }
    copy(rewriter, 1);
    if (builds_object && sign == ':' && !scope->in_member_value) {
        buffer_char(rewriter->out, '(');
        scope->in_member_value = true;
    }
    scope->after_as &= sign != '|';
    scope->after_term = sign == '?';
}

static void rewrite_token(Rewriter *rewriter, Scope *scope) {
    Scope before = *scope;
    char first = rewriter->rest.data[0];
    Text word = word_at(rewriter->rest);
    scope->expects_regex = scope->can_wrap = false;
    scope->function = text_of("");
    scope->after_term = true;
    if (first != '(' || !before.function.size)
        scope->term_start = rewriter->out->size;

    if (first == '"') {
        rewrite_string(rewriter, before.expects_regex);
    } else if (before.after_term && text_starts(rewriter->rest, ".[")) {
        skip(rewriter, 1);
    } else if (first == '.' || first == '$' || first == '@') {
        copy(rewriter, 1 + word_at(text_from(rewriter->rest, 1)).size);
    } else if (word.size) {
        scope->can_wrap = scope->after_term = rewrite_word(rewriter, scope, word);
        scope->function = scope->after_term ? word : text_of("");
    } else if (first == '(' || first == '[' || first == '{') {
        rewrite_brackets(rewriter, scope, before.function);
        scope->can_wrap = first == '(' && (!before.after_term || before.function.size);
    } else if (first == '?' && before.can_wrap) {
        wrap_term(rewriter, before.term_start);
    } else {
        rewrite_operator(rewriter, scope);
    }
}

static void skip_space(Rewriter *rewriter) {
    while (rewriter->rest.size) {
        if (rewriter->rest.data[0] == '#')
            text_split(&rewriter->rest, '\n');
        else if (isspace((unsigned char)rewriter->rest.data[0]))
            skip(rewriter, 1);
        else
            return;
        buffer_char(rewriter->out, ' ');
    }
}

static bool starts_with_one_of(Text text, const char *characters) {
    return text.size && text.data[0] && strchr(characters, text.data[0]);
}

/* If the scope ends here, writes its end. */
static bool close_scope(Rewriter *rewriter, const Scope *scope) {
    Text word = word_at(rewriter->rest);
    switch (scope->kind) {
    case SCOPE_TOP:
        return !rewriter->rest.size;
    case SCOPE_ROUND:
        return replace(rewriter, ")", ")");
    case SCOPE_SQUARE:
        return replace(rewriter, "]", "]");
    case SCOPE_OBJECT:
        return replace(rewriter, "}", scope->in_member_value ? ")}" : "}");
    case SCOPE_IF:
        return text_is(word, "end") &&
               replace(rewriter, "end", scope->has_else ? "end" : " else . end");
    case SCOPE_TRY:
        return scope->after_term && !text_is(word, "catch") &&
               !starts_with_one_of(rewriter->rest, ".[(?\"") && replace(rewriter, "", ")");
    }
    return true;
}

static void rewrite_scope(Rewriter *rewriter, Scope scope) {
    if (++rewriter->depth > MAX_NESTING)
        rewriter->problem = "it is nested too deeply";
    while (!rewriter->problem) {
        skip_space(rewriter);
        if (close_scope(rewriter, &scope))
            break;
        if (!rewriter->rest.size || starts_with_one_of(rewriter->rest, ")]}"))
            rewriter->problem =
                scope.kind == SCOPE_IF ? "an `if` has no `end`" : "its brackets do not match";
        else
            rewrite_token(rewriter, &scope);
    }
    rewriter->depth--;
}

const char *jq_dialect_rewrite(Buffer *out, Text expression, JqDialect dialect) {
    Rewriter rewriter = {.rest = expression, .out = out, .dialect = dialect};
    rewrite_scope(&rewriter, (Scope){.kind = SCOPE_TOP});
    return rewriter.problem;
}
