#include "normalizers/secrets/quotations.h"

#include "normalizers/secrets/substituted.h"
#include "src/read/parse.h"

/* A quotation starts after `before`. It may hold anything, so it ends at the last `after`, or with
 * the message if there is none. */
typedef struct {
    const char *before, *after;
    bool is_whole; /* a patch or an object: nothing else says which, so it goes only if it hints at
                      a Secret */
} Quotation;

static const Quotation quotations[] = {
    {"unknown anchor ", " referenced", false},
    {"invalid map key: ", NULL, false},
    {"cannot decode !!str ", " as a !!", false},
    {"literal sources ", ", expected key=value", false},
    {": line [", "] has invalid utf8 bytes", false},
    {"has invalid utf8 bytes : ", NULL, false},
    {"node contents:", NULL, false},
    {"is out of bounds for value ", NULL, false},
    {"unsupported map key of type: ", NULL, false},
    {"metadata.name in object ", "': ", true},
    {"map[string]interface {}{", "}: json: unsupported", true},
    {"with config: ", NULL, true},
    {"[patch: ", NULL, true},
    /* kubectl, and the API server through it */
    {"Invalid value: \"", "\": ", true},
    {"applying patch:", "\nfor: ", true},
    /* Inline YAML that cannot be parsed is taken for the name of a file. */
    {"kind: Secret", NULL, false},
    {"stringData: ", NULL, false},
};

static const char *find(Text text, const char *part) {
    return text.size ? memmem(text.data, text.size, part, strlen(part)) : NULL;
}

static bool text_mentions_secret(Text text) {
    return text_contains(text, "Secret") || text_contains(text, "stringData");
}

static bool hints_at_secret(Text quoted) {
    Text rest = quoted;
    for (const char *found; (found = find(rest, "data"));) {
        Text before = {rest.data, (size_t)(found - rest.data)};
        if (!text_ends(before, "meta"))
            return true;
        rest = text_from(rest, before.size + 1);
    }
    return text_mentions_secret(quoted);
}

/* What is left of `rest` after the quotation that it starts with. */
static Text skip_quotation(Text rest, const char *after) {
    for (size_t at = rest.size; after && at-- > 0;)
        if (text_starts(text_from(rest, at), after))
            return text_from(rest, at);
    return text_of("");
}

static void conceal(Buffer *said, const Quotation *quotation) {
    Text text = buffer_text(said);
    size_t size = strlen(quotation->before);
    const char *found = find(text, quotation->before);
    if (!found)
        return;
    Text head = {text.data, (size_t)(found - text.data) + size};
    Text rest = text_from(text, head.size);
    if (quotation->is_whole && !hints_at_secret(rest))
        return;
    Buffer concealed = {0};
    buffer_add(&concealed, head);
    buffer_put(&concealed, strchr(" [{\"", head.data[head.size - 1]) ? HIDDEN : " " HIDDEN);
    buffer_add(&concealed, skip_quotation(rest, quotation->after));
    if (text_ends(text, "\n") && !text_ends(buffer_text(&concealed), "\n"))
        buffer_char(&concealed, '\n');
    buffer_free(said);
    *said = concealed;
}

void quotations_conceal(Buffer *said) {
    for (size_t i = 0; i < COUNT_OF(quotations); i++)
        conceal(said, &quotations[i]);
}

static bool member_marks_secret(Text key, const Value *value) {
    return text_is(key, "stringData") ||
           (text_is(key, "kind") && text_contains(value_text(value), "ecret")); /* in either case */
}

static bool kind_is_secret(Text kind) {
    return text_is(kind, "Secret");
}

void quotations_guard_readers(void) {
    parse_discretion = (Discretion){member_marks_secret, text_mentions_secret, kind_is_secret};
}
