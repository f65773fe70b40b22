#include "normalizers/admission/facts.h"

#include "normalizers/rules/rules.h"
#include "normalizers/secrets/conceal.h"
#include "src/diff/tree.h"
#include "src/match/path.h"

#include <stdlib.h>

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

Value *facts_exact_pattern(Arena *arena, const Value *value) {
    if (!value)
        return value_new(arena, VALUE_NULL);
    return value->type == VALUE_STRING
               ? value_new_string(arena, facts_escape(arena, value_text(value)))
               : value_copy(arena, value);
}

/* A key with a star in it would be read back as a glob. */
bool facts_path_is_exact(Text path, Arena *arena) {
    Path parsed;
    Error unparsed;
    bool is_exact = path_parse(&parsed, path, arena, &unparsed);
    for (size_t i = 0; is_exact && i < parsed.count; i++)
        is_exact = parsed.steps[i].type == PATH_KEY || parsed.steps[i].type == PATH_ITEM ||
                   parsed.steps[i].type == PATH_INDEX;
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
    if (value_is(difference.b->value, VALUE_NULL) || !facts_path_is_exact(path, finder->arena))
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
            facts_exact_pattern(arena, value_is_set(as_written) ? as_written : wanted));
    map_put(arena, pair, text_of("live"),
            facts_exact_pattern(arena, as_stored ? as_stored : stored));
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

static bool compare(Policy policy, Finder *finder, Error *error) {
    const Answer *answer = finder->answer;
    Canon desired;
    Canon stored;
    if (!answer_normalize(answer, answer->desired, &desired, &policy, finder->arena, error) ||
        !answer_normalize(answer, answer->stored, &stored, &policy, finder->arena, error))
        return false;
    tree_diff(finder->arena, &desired.root, &stored.root, add_fact, finder);
    return true;
}

/* A list with one rule, for any object, that has the defaults among the facts. */
static Value *rule_of_defaults(const Facts *facts, Arena *arena) {
    Value *entries = value_new(arena, VALUE_LIST);
    Value *rule = value_new(arena, VALUE_MAP);
    list_append(arena, entries, rule);
    map_put_text(arena, rule, "group", text_of("*"));
    map_put_text(arena, rule, "kind", text_of("*"));
    for (size_t i = 0; i < facts->count; i++)
        if (facts->items[i].kind == FACT_DEFAULT)
            map_put(arena, map_ensure(arena, rule, "defaults"), facts->items[i].path,
                    value_copy(arena, facts->items[i].value));
    return entries;
}

/* A learnt default may be what made another value a default, as a Pod's limit does its request.
 * That value shows only once the first is a rule. */
static bool add_dependent_defaults(Policy policy, Finder finder, Error *error) {
    Facts *facts = finder.facts;
    const Value *entries = rule_of_defaults(facts, finder.arena);
    if (!map_get(entries->items[0], "defaults"))
        return true;
    Facts more = {0};
    finder.facts = &more;
    policy.rules = rules_new(policy.rules);
    bool ok = rules_add_entries(policy.rules, entries, "the learnt defaults", error) &&
              compare(policy, &finder, error);
    for (size_t i = 0; ok && i < more.count; i++)
        if (more.items[i].kind == FACT_DEFAULT)
            VECTOR_PUSH(*facts) = more.items[i];
    free(more.items);
    rules_free(policy.rules);
    return ok;
}

bool facts_find(const Engine *engine, const Answer *answer, Facts *facts, Arena *arena,
                Error *error) {
    Policy policy = engine_policy(engine, PROFILE_AS_WRITTEN);
    Finder finder = {answer, facts, arena};
    return compare(policy, &finder, error) && add_dependent_defaults(policy, finder, error);
}
