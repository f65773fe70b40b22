/* What a controller added to a live object and diff still calls drift. No dry run shows it. */
#include "normalizers/admission/facts.h"
#include "normalizers/compare/inspect.h"

/* The path of the list whose item a path leads to, or "". A key may itself hold a bracket. */
static Text list_path(const Value *live, Text path, Arena *arena) {
    for (size_t size = text_ends(path, "]") ? path.size : 0; size--;) {
        if (path.data[size] != '[')
            continue;
        Text above = arena_text(arena, (Text){path.data, size});
        const Value *found = answer_find(live, above, arena);
        if (found)
            return found->type == VALUE_LIST ? above : text_of("");
    }
    return text_of("");
}

static bool is_addition(const Change *change) {
    const Shown *wanted = &change->sides[SIDE_TO];
    return change->is_by_controller && !change->is_reorder &&
           !change->sides[SIDE_FROM].is_default && (wanted->is_default || !shows_something(wanted));
}

static Fact unsaid(Text path, const char *reason, Arena *arena) {
    return (Fact){FACT_UNSAID, path, value_new_string(arena, text_of(reason))};
}

/* Rules see a value as it is written. Only a scalar is taken from the report, since the sorting of
 * a set has moved it. */
static Fact fact_of(const Change *change, const Value *live, Arena *arena) {
    const Shown *shown = &change->sides[SIDE_FROM];
    Text path = arena_text(arena, change->path);
    if (shown->is_hidden || shown->is_masked)
        return unsaid(path, "its value is secret", arena);
    Text list = list_path(live, path, arena);
    const Value *value = list.size && shown->value->type < VALUE_LIST
                             ? shown->value
                             : answer_find(live, path, arena);
    if (!value_is_set(value) || !facts_path_is_exact(path, arena))
        return unsaid(path, "no rule can say exactly what a controller added", arena);
    Value *pattern = facts_exact_pattern(arena, value);
    if (!list.size)
        return (Fact){FACT_FILLED, path, pattern};
    if (value->type < VALUE_LIST)
        return (Fact){FACT_APPENDED, list, pattern};
    Value *whole = value_new(arena, VALUE_MAP);
    map_put(arena, whole, text_of("="), pattern);
    return (Fact){FACT_APPENDED, list, whole};
}

bool facts_find_added(const Engine *engine, const Answer *answer, const Value *live, Facts *facts,
                      Arena *arena, Error *error) {
    Policy policy = engine_policy(engine, PROFILE_PAIR);
    policy.namespace = answer->namespace;
    ObjectPair pair = {.desired = answer->stored ? answer->stored : answer->desired,
                       .live = live,
                       .secrets = answer->origin ? answer->origin->secrets : NULL};
    Report report;
    bool ok = inspect_objects(&policy, pair, &report, error);
    for (size_t i = 0; ok && report.drifts.count && i < report.drifts.items->change_count; i++)
        if (is_addition(&report.drifts.items->changes[i]))
            VECTOR_PUSH(*facts) = fact_of(&report.drifts.items->changes[i], live, arena);
    report_free(&report);
    return ok;
}
