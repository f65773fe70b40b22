/* The small parsers, each given the same bytes: scalars, paths, globs and hash lists. */
#include "src/diff/hash_list.h"
#include "src/jq/dialect.h"
#include "src/match/ignore_list.h"
#include "src/match/path.h"
#include "src/read/documents.h"
#include "src/scalar/base64.h"
#include "src/scalar/duration.h"
#include "src/scalar/number.h"
#include "src/scalar/plain.h"
#include "src/scalar/semver.h"
#include "src/scalar/timestamp.h"
#include "src/tests/oracle.h"
#include "src/value/quantity.h"

#include <math.h>
#include <stdlib.h>

typedef bool Respell(Buffer *out, Text text);

static Value string_of(Text text) {
    return (Value){.type = VALUE_STRING, .count = (uint32_t)text.size, .string = text.data};
}

static bool respell_nanos(Buffer *out, Text text) {
    Value value = string_of(text);
    return quantity_respell(out, &value, false);
}

static bool respell_millis(Buffer *out, Text text) {
    Value value = string_of(text);
    return quantity_respell(out, &value, true);
}

static bool respell_seconds(Buffer *out, Text text) {
    return timestamp_respell(out, text, false);
}

static bool respell_microseconds(Buffer *out, Text text) {
    return timestamp_respell(out, text, true);
}

static void check_respelling(Respell *respell, Text text) {
    Buffer once = {0};
    Buffer twice = {0};
    if (respell(&once, text)) {
        require(respell(&twice, text_of(buffer_string(&once))), "a canonical spelling is valid");
        require_same_text(buffer_text(&once), buffer_text(&twice), "respelling is idempotent");
    } else {
        require(!once.size, "a refusal appends nothing");
    }
    buffer_free(&once);
    buffer_free(&twice);
}

static void check_base64(Text text) {
    Buffer encoded = {0};
    Buffer decoded = {0};
    if (base64_decode(&decoded, text))
        require(decoded.size <= text.size / 4 * 3, "four digits make at most three bytes");
    decoded.size = 0;
    base64_encode(&encoded, text);
    require(base64_decode(&decoded, buffer_text(&encoded)), "our base64 is valid");
    require_same_text(text, buffer_text(&decoded), "base64 reads back");
    buffer_free(&encoded);
    buffer_free(&decoded);
}

static void check_number(Text text) {
    Plain plain = plain_resolve(text);
    if (plain.type != PLAIN_FLOAT || !isfinite(plain.real))
        return;
    Buffer spelled = {0};
    int64_t integer = 0;
    number_write(&spelled, plain.real);
    require(strtod(buffer_string(&spelled), NULL) == plain.real, "a number reads back");
    if (number_to_integer(plain.real, &integer))
        require((double)integer == plain.real, "a whole number keeps its value");
    number_write_key(&spelled, plain.real);
    buffer_free(&spelled);
}

/* The first line is the pattern, and the rest is tried against it. */
static void check_glob(Text text, Arena *arena) {
    Text pattern = text_split(&text, '\n');
    for (GlobSyntax syntax = GLOB_TEXT; syntax <= GLOB_PATHS; syntax++) {
        Glob glob = {0};
        Error error;
        if (!glob_add_as(&glob, syntax, pattern, arena, &error))
            continue;
        bool matches = glob_matches(glob, text);
        if (glob_is_literal(pattern))
            require(matches == text_equal(pattern, text), "a literal matches only itself");
    }
}

/* The first line is a path, and the rest is an ignore file. */
static void check_ignore_list(Text text, Arena *arena) {
    Text path = text_split(&text, '\n');
    IgnoreList list = {0};
    ignore_list_add(&list, text_of(""), text, arena);
    require(!ignore_list_matches(list, path, false) || text.size, "no lines ignore nothing");
    ignore_list_add(&list, text_of(""), text_of("!*"), arena);
    require(!ignore_list_matches(list, path, false), "the last line decides");
}

typedef struct {
    Path path;
    Arena *arena;
} Search;

static void check_pick(void *context, const Site *site, bool picked) {
    const Search *search = context;
    require(!picked || path_leads_to(search->path, search->path.count, site, search->arena),
            "a path leads to what it picks");
}

static void check_path(Text text, Arena *arena) {
    static const char tree[] = "a: {b: [{name: web, port: 80}, [1, 2]], c/d~: true}\n'0': x\n";
    Search search = {.arena = arena};
    Error error;
    Value *documents = NULL;
    if (!path_parse(&search.path, text, arena, &error))
        return;
    require(search.path.count > 0, "a path has a step");
    require(documents_parse(text_of(tree), "tree", arena, &documents, &error), "the tree is YAML");
    path_visit(search.path, &(Site){.value = documents->items[0]},
               (PathVisitor){check_pick, &search}, arena);
}

static void refuse_difference(void *context, const char *state, Text identity) {
    (void)context;
    (void)state;
    (void)identity;
    require(false, "a hash list equals itself in any order");
}

static void check_hash_list(Text text) {
    HashList one = {0};
    HashList other = {0};
    Error error;
    if (hash_list_parse(&one, text, "list", &error) &&
        hash_list_parse(&other, text, "list", &error)) {
        Hash total = hash_list_total(&one);
        hash_list_compare(&one, &other, refuse_difference, NULL);
        Hash again = hash_list_total(&other);
        require(hash_equal(&total, &again), "a total ignores order");
    }
    hash_list_free(&one);
    hash_list_free(&other);
}

static void check_jq(Text text) {
    Buffer lenient = {0};
    Buffer strict = {0};
    if (!jq_dialect_rewrite(&lenient, text, JQ_LENIENT))
        require(lenient.size >= text_trim(text).size || memchr(text.data, '#', text.size) ||
                    text_contains(text, ".[") || text_contains(text, "(?P<"),
                "rewriting jq drops only comments and needless marks");
    jq_dialect_rewrite(&strict, text, JQ_STRICT);
    buffer_free(&lenient);
    buffer_free(&strict);
}

static void check_semver(Text versions) {
    Text range = text_split(&versions, '\n');
    Text highest = semver_highest(versions, range);
    require_same_text(semver_highest(highest, range), highest, "the highest version is in range");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Respell *const respellers[] = {respell_nanos, respell_millis, duration_respell,
                                          respell_seconds, respell_microseconds};
    Arena arena = {0};
    Text text = arena_text(&arena, (Text){(const char *)data, size});
    for (size_t i = 0; i < COUNT_OF(respellers); i++)
        check_respelling(respellers[i], text);
    check_base64(text);
    check_number(text);
    check_glob(text, &arena);
    check_ignore_list(text, &arena);
    check_path(text, &arena);
    check_hash_list(text);
    check_semver(text);
    check_jq(text);
    arena_free(&arena);
    return 0;
}
