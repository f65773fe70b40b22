#include "normalizers/admission/facts.h"

#include "normalizers/secrets/conceal.h"
#include "src/diff/tree.h"
#include "src/match/path.h"

typedef struct {
    const Answer *answer;
    Facts *facts;
    Arena *arena;
} Finder;

Text facts_escape(Arena *arena, Text text) {
    Buffer out = {0};
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] && strchr("*?[]{}\\", text.data[i]))
            buffer_char(&out, '\\');
        buffer_char(&out, text.data[i]);
    }
    text = arena_text(arena, buffer_text(&out));
    buffer_free(&out);
    return text;
}

static Value *exact_pattern(Arena *arena, const Value *value) {
    if (!value)
        return value_new(arena, VALUE_NULL);
    return value->type == VALUE_STRING
               ? value_new_string(arena, facts_escape(arena, value_text(value)))
               : value_copy(arena, value);
}

/* A key with a star in it would be read back as a glob. */
static bool names_one_place(Text path, Arena *arena) {
    Path parsed;
    Error unparsed;
    bool is_exact = path_parse(&parsed, path, arena, &unparsed);
    for (size_t i = 0; is_exact && i < parsed.count; i++)
        is_exact = parsed.steps[i].type == PATH_KEY || parsed.steps[i].type == PATH_ITEM;
    return is_exact;
}

static const char *obstacle(const Finder *finder, Difference difference, Text path) {
    if (answer_is_unstable(finder->answer, path))
        return "the server gives another value each time";
    if (answer_is_secret(finder->answer, difference.a) ||
        answer_is_secret(finder->answer, difference.b))
        return "its value is secret";
    if (difference.is_reorder)
        return "the server puts its items in another order";
    if (value_is(difference.b->value, VALUE_NULL) || !names_one_place(path, finder->arena))
        return "no rule can say exactly what the server does to it";
    return NULL;
}

/* An index names another item as soon as git's list changes, so such a list is taken whole. */
static Difference widen(Difference difference) {
    for (const Site *a = difference.a, *b = difference.b; a->parent; a = a->parent, b = b->parent)
        if (a->by_index)
            difference = (Difference){a->parent, b->parent, false};
    return difference;
}

/* `overwritten` sees values as they are written, before they are respelled. */
static Value *overwrite(const Finder *finder, Text path, const Value *wanted, const Value *stored) {
    Arena *arena = finder->arena;
    const Value *as_written = answer_find(finder->answer->desired, path, arena);
    const Value *as_stored = answer_find(finder->answer->stored, path, arena);
    Value *pair = value_new(arena, VALUE_MAP);
    map_put(arena, pair, text_of("git"),
            exact_pattern(arena, value_is_set(as_written) ? as_written : wanted));
    map_put(arena, pair, text_of("live"), exact_pattern(arena, as_stored ? as_stored : stored));
    return pair;
}

/* Where the schema has a default of its own, a rule's does not count. */
static void add_fact(void *context, const Difference *found) {
    const Finder *finder = context;
    Arena *arena = finder->arena;
    Difference difference = widen(*found);
    const Site *desired = difference.a;
    const Site *stored = difference.b;
    Fact fact = {.path = conceal_path(arena, stored->value ? stored : desired, NULL)};
    const Value *wanted = desired->value ? desired->value : site_default(arena, desired);
    const char *reason = obstacle(finder, difference, fact.path);
    if (reason) {
        fact.kind = FACT_UNSAID;
        fact.value = value_new_string(arena, text_of(reason));
    } else if (wanted) {
        fact.kind = FACT_OVERWRITTEN;
        fact.value = overwrite(finder, fact.path, wanted, stored->value);
    } else {
        fact.kind = FACT_DEFAULT;
        fact.value = stored->value;
    }
    VECTOR_PUSH(*finder->facts) = fact;
}

bool facts_find(const Engine *engine, const Answer *answer, Facts *facts, Arena *arena,
                Error *error) {
    Policy policy = engine_policy(engine, PROFILE_AS_WRITTEN);
    Canon desired;
    Canon stored;
    if (!answer_normalize(answer, answer->desired, &desired, &policy, arena, error) ||
        !answer_normalize(answer, answer->stored, &stored, &policy, arena, error))
        return false;
    Finder finder = {answer, facts, arena};
    tree_diff(arena, &desired.root, &stored.root, add_fact, &finder);
    return true;
}
