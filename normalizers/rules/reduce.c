#include "normalizers/rules/reduce.h"

#include "normalizers/rules/template.h"
#include "normalizers/rules/types.h"

#include <stdlib.h>

/* A clause, and how many steps of its path the descent has taken. */
typedef struct {
    const Clause *clause;
    size_t steps;
} Cursor;

/* The cursors of every level of the descent share one stack. */
typedef struct {
    Canon *canon;
    VECTOR(Cursor) stack;
} Reducer;

/* The part of the stack whose paths lead to one site, or through it. */
typedef struct {
    size_t first, end;
} Level;

static bool passes_through(Cursor cursor, const Value *value) {
    return cursor.clause->through_lists && value->type == VALUE_LIST;
}

/* The clause at `index` of the stack, if its path ends at this site. */
static const Clause *clause_at(const Reducer *reducer, size_t index, const Site *site) {
    Cursor cursor = reducer->stack.items[index];
    if (cursor.steps < cursor.clause->path.count || passes_through(cursor, site->value))
        return NULL;
    rule_note_match(cursor.clause->rule);
    reducer->canon->author = cursor.clause->rule->author;
    return cursor.clause;
}

/* After a `..`, two cursors of a clause may arrive at the same step. They are then neighbours. */
static void push_cursor(Reducer *reducer, size_t first, Cursor cursor) {
    size_t count = reducer->stack.count;
    const Cursor *last = count > first ? &reducer->stack.items[count - 1] : NULL;
    if (!last || last->clause != cursor.clause || last->steps != cursor.steps)
        VECTOR_PUSH(reducer->stack) = cursor;
}

static Level push_level(Reducer *reducer, Level parent, const Site *child) {
    size_t first = reducer->stack.count;
    for (size_t i = parent.first; i < parent.end; i++) {
        Cursor cursor = reducer->stack.items[i];
        Path rest = path_from(cursor.clause->path, cursor.steps);
        Arena *arena = reducer->canon->arena;
        bool passes = passes_through(cursor, child->parent->value);
        if (passes ||
            (rest.count && rest.steps->at_any_depth && path_picks_any(rest, child, arena)))
            push_cursor(reducer, first, cursor);
        if (!passes && rest.count && path_step_admits(rest.steps, child, arena))
            push_cursor(reducer, first, (Cursor){cursor.clause, cursor.steps + 1});
    }
    return (Level){first, reducer->stack.count};
}

static void reduce(Reducer *reducer, Level level, const Site *site);

static void reduce_children(Reducer *reducer, Level level, const Site *site) {
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        Level inner = push_level(reducer, level, &child);
        if (inner.first < inner.end)
            reduce(reducer, inner, &child);
        reducer->stack.count = inner.first;
    }
    canon_sweep(reducer->canon, site);
}

/* A value that a CRD has a default for, and that is still here, differs from that default. A
 * built-in type must not drop it for matching a default of its own. */
static void shield_overrides(Canon *canon, const Site *site) {
    for (size_t i = 0; site_schema(site) && i < site_count(site); i++) {
        Site child = site_child(site, i);
        if (site_count(&child))
            shield_overrides(canon, &child);
        else if (site_default(canon->arena, &child))
            child.value->marks |= MARK_KEEP;
    }
}

/* The site as a rule's built-in type has it, once the walker has been through it as such. */
static Site walk_as_builtin(Reducer *reducer, Level level, const Site *site) {
    Site typed = *site;
    for (size_t i = level.first; i < level.end; i++) {
        const Clause *clause = clause_at(reducer, i, site);
        if (clause && clause->type && clause->type->field.schema) {
            if (site_schema(site) && site_schema(site)->custom)
                shield_overrides(reducer->canon, site);
            typed.field = &clause->type->field;
            canon_walk(reducer->canon, &typed);
            break;
        }
    }
    return typed;
}

/* Everything short of dropping the value itself. */
static void respell(Reducer *reducer, Level level, const Site *site) {
    Site typed = walk_as_builtin(reducer, level, site);
    reduce_children(reducer, level, &typed);
    for (size_t i = level.first; i < level.end; i++) {
        const Clause *clause = clause_at(reducer, i, site);
        if (clause && clause->type && clause->type->respell)
            clause->type->respell(reducer->canon, site);
    }
}

/* Whether `other`, had it stood at this site, would have come out as the value there did. */
static bool reduces_alike(Reducer *reducer, Level level, const Site *site, const Value *other) {
    Canon *canon = reducer->canon;
    if (!other)
        return false;
    Site trial = *site;
    trial.value = value_copy(canon->arena, other);
    StepListener *listener = canon->listener;
    const char *author = canon->author;
    canon->listener = NULL;
    canon_walk(canon, &trial);
    respell(reducer, level, &trial);
    canon->listener = listener;
    canon->author = author;
    return value_equal(site->value, trial.value);
}

/* Where the schema has a default, absent means that value and no other, whatever a rule says. */
static bool is_default(Reducer *reducer, Level level, const Site *site) {
    Canon *canon = reducer->canon;
    const Value *from_schema = site_default(canon->arena, site);
    canon->author = reducer->stack.items[level.first].clause->rule->author;
    if (from_schema)
        return reduces_alike(reducer, level, site, from_schema);
    for (size_t i = level.first; i < level.end; i++) {
        const Clause *clause = clause_at(reducer, i, site);
        if (clause && !clause->type &&
            reduces_alike(reducer, level, site, clause_value(clause, canon, site)))
            return true;
    }
    return false;
}

static void reduce(Reducer *reducer, Level level, const Site *site) {
    if (site->value->marks & MARK_KEEP)
        return;
    respell(reducer, level, site);
    /* The other normalizers may have more to do with what is left, such as an empty map. */
    canon_visit(reducer->canon, site);
    bool may_go = site->key.data || reducer->canon->policy->hash_version > 1;
    if (may_go && !(site->value->marks & MARK_GONE) && is_default(reducer, level, site))
        canon_drop(reducer->canon, site, "the default");
}

void reduce_by_rules(Canon *canon) {
    Reducer reducer = {.canon = canon};
    for (size_t i = 0; i < canon->rule_count; i++) {
        if (!rule_edits(canon->rules[i], canon))
            continue;
        FOR_EACH_CLAUSE (clause, canon->rules[i]->types)
            VECTOR_PUSH(reducer.stack) = (Cursor){clause, 0};
        FOR_EACH_CLAUSE (clause, canon->rules[i]->defaults)
            VECTOR_PUSH(reducer.stack) = (Cursor){clause, 0};
    }
    if (reducer.stack.count)
        reduce_children(&reducer, (Level){0, reducer.stack.count}, &canon->root);
    free(reducer.stack.items);
}
