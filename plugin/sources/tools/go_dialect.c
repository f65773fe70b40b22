#include "plugin/sources/tools/go_dialect.h"

#include "plugin/sources/tools/template_parts.h"

#include <ctype.h>

static const char argocd_definitions[] =
    "{{ define \"prepare\" }}{{ end }}"
    "{{ define \"normalize\" }}"
    "{{ regexReplaceAll \"[^-a-z0-9.]\" (lower .) \"-\" | trunc 253 | trimAll \"-.\" }}"
    "{{ end }}"
    /* Its arguments are [LENGTH [CUTS_AT_A_DASH]] TEXT. */
    "{{ define \"slugify\" }}"
    "{{ $most := 50 }}{{ if gt (len .) 1 }}{{ $most = int (index . 0) }}{{ end }}"
    "{{ $at_dash := or (lt (len .) 3) (index . 1) }}"
    "{{ $slug := include \"normalize\" (last .) }}"
    "{{ if not $at_dash }}{{ $slug = trunc $most $slug }}{{ end }}"
    "{{ $slug = regexReplaceAll \"[-.]+\" $slug \"-\" | trimAll \"-\" }}"
    "{{ if and $at_dash (gt $most 0) (gt (len $slug) $most) }}"
    "{{ $slug = regexReplaceAll \"-[^-]*$\" (trunc (int (add1 $most)) $slug) \"\" | trunc $most }}"
    "{{ end }}{{ $slug }}{{ end }}";

static const char operator_definitions[] =
    /* The operator reads a whole number as an integer, and Helm as a float. */
    "{{ define \"prepare\" }}{{ $value := .value }}"
    "{{ if kindIs \"float64\" $value }}"
    "{{ if eq $value (floor $value) }}{{ $value = int64 $value }}{{ end }}"
    "{{ else if or (kindIs \"map\" $value) (kindIs \"slice\" $value) }}"
    "{{ $items := list }}{{ range $key, $item := $value }}"
    "{{ $inner := dict \"value\" $item }}{{ include \"prepare\" $inner }}"
    "{{ if kindIs \"map\" $value }}{{ set $value $key $inner.value | empty }}"
    "{{ else }}{{ $items = append $items $inner.value }}{{ end }}{{ end }}"
    "{{ if $items }}{{ $value = $items }}{{ end }}"
    "{{ end }}{{ set . \"value\" $value | empty }}{{ end }}"
    "{{ define \"toYaml\" }}{{ toYaml . }}\n{{ end }}"
    "{{ define \"slugify\" }}"
    "{{ if regexMatch \"[^[:ascii:]]\" . }}{{ fail \"kubecanon slugifies only ASCII\" }}{{ end }}"
    "{{ $slug := regexReplaceAll `[\"']` (lower .) \"\" }}"
    "{{ $slug = $slug | replace \"&\" \"and\" | replace \"@\" \"at\" }}"
    "{{ $slug = regexReplaceAll \"[^a-z0-9_]+\" $slug \"-\" | trimAll \"-_\" }}"
    "{{ if gt (len $slug) 63 }}"
    "{{ $slug = regexReplaceAll \"-[^-]*$\" (trunc 64 $slug) \"\" | trunc 63 }}"
    "{{ end }}{{ $slug }}{{ end }}";

const char *go_dialect_definitions(GoDialect dialect) {
    return dialect == GO_OF_FLUX_OPERATOR ? operator_definitions : argocd_definitions;
}

typedef struct {
    Text rest;
    Buffer *out;
    GoDialect dialect;
    const Value *parameters; /* if set, `lacks_key` is kept up to date */
    bool lacks_key, dot_has_moved;
    uint64_t open_slugify; /* a bit for each depth of parentheses, the innermost lowest */
} Rewriter;

static void copy(Rewriter *rewriter, size_t size) {
    size = size < rewriter->rest.size ? size : rewriter->rest.size;
    buffer_add(rewriter->out, (Text){rewriter->rest.data, size});
    rewriter->rest = text_from(rewriter->rest, size);
}

/* Copies up to and including `end`, or all that is left. */
static void copy_through(Rewriter *rewriter, const char *end) {
    Text rest = rewriter->rest;
    const char *found = memmem(rest.data, rest.size, end, strlen(end));
    copy(rewriter, found ? (size_t)(found - rest.data) + strlen(end) : rest.size);
}

static void check_keys(Rewriter *rewriter, Text root, Text fields) {
    if (!rewriter->parameters || (root.size ? !text_is(root, "$") : rewriter->dot_has_moved))
        return;
    const Value *value = rewriter->parameters;
    while (value && fields.size)
        value = map_find(value, text_split(&fields, '.'));
    rewriter->lacks_key |= !value;
}

/* `.a.b` becomes `(and (or (not (typeIs MAP .)) (hasKey . "a") (fail ...)) (...) .a.b)`. */
static void write_checked(Buffer *out, Text word, Text fields) {
    buffer_put(out, "(and");
    while (fields.size) {
        size_t before = word.size - fields.size - 1;
        Text parent = before ? (Text){word.data, before} : text_of(".");
        Text key = text_split(&fields, '.');
        buffer_format(out,
                      " (or (not (typeIs \"map[string]interface {}\" %.*s)) (hasKey %.*s \"%.*s\")"
                      " (fail `map has no entry for key \"%.*s\"`))",
                      TEXT_ARGS(parent), TEXT_ARGS(parent), TEXT_ARGS(key), TEXT_ARGS(key));
    }
    buffer_format(out, " %.*s)", TEXT_ARGS(word));
}

/* `.a.b` becomes `(.a).b`, which Helm lets pass where `a` is missing. */
static void write_lenient(Buffer *out, Text root, Text fields) {
    for (size_t i = 0; i < fields.size; i++)
        buffer_repeat(out, '(', fields.data[i] == '.');
    buffer_add(out, root);
    while (fields.size) {
        Text key = text_split(&fields, '.');
        buffer_format(out, ".%.*s%s", TEXT_ARGS(key), fields.size ? ")" : "");
    }
}

static void rewrite_fields(Rewriter *rewriter, Text word) {
    Text fields = word;
    Text root = text_split(&fields, '.');
    check_keys(rewriter, root, fields);
    /* A capital may start a method, whose arguments would end up outside the parentheses. */
    const char *last_dot = text_last(word, '.');
    if (!fields.size || text_ends(word, ".") || isupper((unsigned char)last_dot[1]))
        buffer_add(rewriter->out, word);
    else if (rewriter->dialect != GO_OF_ARGOCD)
        write_checked(rewriter->out, word, fields);
    else
        write_lenient(rewriter->out, root, fields);
}

/* A cluster's labels and annotations are maps of strings, in which a missing key gives "". */
static bool starts_with_string_map(Text text) {
    Text word = template_name_at(text_trim(text));
    return text_ends(word, ".metadata.labels") || text_ends(word, ".metadata.annotations");
}

static void rewrite_operator_word(Rewriter *rewriter, Text word) {
    Text fields = word;
    if (text_is(text_split(&fields, '.'), "inputs")) {
        Buffer respelled = {0};
        buffer_format(&respelled, "$%s%.*s", fields.size ? "." : "", TEXT_ARGS(fields));
        write_checked(rewriter->out, buffer_text(&respelled), fields);
        buffer_free(&respelled);
    } else if (text_is(word, "slugify")) {
        buffer_put(rewriter->out, "include \"slugify\"");
    } else if (text_is(word, "toYaml") || text_is(word, "mustToYaml")) {
        buffer_put(rewriter->out, "include \"toYaml\"");
    } else {
        buffer_add(rewriter->out, word);
    }
}

static void rewrite_word(Rewriter *rewriter, Text word) {
    Buffer *out = rewriter->out;
    bool follows_result = text_ends(buffer_text(out), ")");
    rewriter->rest = text_from(rewriter->rest, word.size);
    rewriter->dot_has_moved |= text_is(word, "range") || text_is(word, "with");
    bool is_number = word.size > 1 && word.data[0] == '.' && isdigit((unsigned char)word.data[1]);
    if ((word.data[0] == '.' || word.data[0] == '$') && !follows_result && !is_number) {
        rewrite_fields(rewriter, word);
    } else if (rewriter->dialect == GO_OF_FLUX_OPERATOR) {
        rewrite_operator_word(rewriter, word);
    } else if (text_is(word, "normalize")) {
        buffer_put(out, "include \"normalize\"");
    } else if (text_is(word, "slugify")) {
        buffer_put(out, "list");
        rewriter->open_slugify |= 1;
    } else if (text_is(word, "index") && starts_with_string_map(rewriter->rest)) {
        buffer_put(out, "get");
    } else {
        buffer_add(out, word);
    }
}

static void end_command(Rewriter *rewriter) {
    if (rewriter->open_slugify & 1)
        buffer_put(rewriter->out, " | include \"slugify\"");
    rewriter->open_slugify &= ~(uint64_t)1;
}

static void rewrite_action(Rewriter *rewriter, const char *end) {
    while (rewriter->rest.size && !text_starts(rewriter->rest, end)) {
        char first = rewriter->rest.data[0];
        Text word = template_name_at(rewriter->rest);
        if (first == '|' || first == ')' ||
            (isspace((unsigned char)first) && text_starts(text_from(rewriter->rest, 1), "-}}")))
            end_command(rewriter);
        if (first == '(' || first == ')')
            rewriter->open_slugify =
                first == '(' ? rewriter->open_slugify << 1U : rewriter->open_slugify >> 1U;

        if (first == '"' || first == '`' || first == '\'')
            copy(rewriter, template_string_size(rewriter->rest));
        else if (text_starts(rewriter->rest, "/*"))
            copy_through(rewriter, "*/");
        else if (word.size)
            rewrite_word(rewriter, word);
        else
            copy(rewriter, 1);
    }
    end_command(rewriter);
}

static void rewrite(Rewriter *rewriter) {
    while (rewriter->rest.size) {
        copy_through(rewriter, "{{");
        rewrite_action(rewriter, "}}");
    }
}

/* A brace in the operator's text is only text. */
static void rewrite_for_operator(Rewriter *rewriter) {
    while (rewriter->rest.size) {
        if (text_starts(rewriter->rest, "<<")) {
            buffer_put(rewriter->out, "{{");
            rewriter->rest = text_from(rewriter->rest, strlen("<<"));
            rewrite_action(rewriter, ">>");
            buffer_put(rewriter->out, rewriter->rest.size ? "}}" : "");
            rewriter->rest = text_from(rewriter->rest, strlen(">>"));
        } else if (text_starts(rewriter->rest, "{")) {
            buffer_put(rewriter->out, "{{\"{\"}}");
            rewriter->rest = text_from(rewriter->rest, 1);
        } else {
            copy(rewriter, 1);
        }
    }
}

void go_dialect_rewrite(Buffer *out, Text text, GoDialect dialect) {
    Rewriter rewriter = {.rest = text, .out = out, .dialect = dialect};
    (dialect == GO_OF_FLUX_OPERATOR ? rewrite_for_operator : rewrite)(&rewriter);
}

bool go_dialect_can_resolve(Text text, const Value *parameters) {
    Buffer unused = {0};
    Rewriter rewriter = {.rest = text, .out = &unused, .parameters = parameters};
    rewrite(&rewriter);
    buffer_free(&unused);
    return !rewriter.lacks_key;
}
