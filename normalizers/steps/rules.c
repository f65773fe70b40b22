/* The order in which rules act on an object. */
#include "normalizers/rules/rules.h"
#include "normalizers/rules/additions.h"
#include "normalizers/rules/ignore.h"
#include "normalizers/rules/implied.h"
#include "normalizers/rules/reduce.h"
#include "normalizers/rules/rewrite.h"
#include "normalizers/rules/select.h"

/* One conversion may lead to another, and a user's may lead in a circle. */
enum { MAX_CONVERSIONS = 8 };

static void for_each_rule(Canon *canon, void (*apply)(const Rule *, Canon *)) {
    for (size_t i = 0; i < canon->rule_count && !canon->failed; i++) {
        canon->author = canon->rules[i]->author;
        if (rule_edits(canon->rules[i], canon))
            apply(canon->rules[i], canon);
    }
}

static bool convert_once(Canon *canon) {
    for (size_t i = 0; i < canon->rule_count; i++) {
        canon->author = canon->rules[i]->author;
        if (rule_edits(canon->rules[i], canon) && rule_convert(canon->rules[i], canon))
            return true;
    }
    return false;
}

static void convert(Canon *canon) {
    for (int count = 0; convert_once(canon); count++) {
        if (count == MAX_CONVERSIONS) {
            fail(canon->error, "%s: `convertTo` leads in a circle", canon->author);
            canon->failed = true;
            return;
        }
        select_rules(canon);
    }
}

static void note_match(void *clause, const Site *site, bool picked) {
    (void)site;
    if (picked)
        rule_note_match(((const Clause *)clause)->rule);
}

static void mark_kept(void *clause, const Site *site, bool picked) {
    note_match(clause, site, picked);
    if (picked)
        site->value->marks |= MARK_KEEP;
}

static void visit_clauses(Canon *canon, const Clause *first,
                          void (*visit)(void *, const Site *, bool)) {
    FOR_EACH_CLAUSE (clause, first)
        path_visit(clause->path, &canon->root, (PathVisitor){visit, (void *)clause}, canon->arena);
}

static void keep_for_user(const Rule *rule, Canon *canon) {
    if (rule->matches)
        visit_clauses(canon, rule->keep, mark_kept);
}

static void keep_for_pack(const Rule *rule, Canon *canon) {
    if (!rule->matches)
        visit_clauses(canon, rule->keep, mark_kept);
}

typedef struct {
    Canon *canon;
    const Rule *rule;
} Keeper;

static void mark_if_empty(void *context, const Site *site, bool picked) {
    const Keeper *keeper = context;
    if (picked)
        rule_note_match(keeper->rule);
    if (!picked || !value_is(site->value, VALUE_LIST) || site->value->count)
        return;
    site->value->marks |= MARK_KEEP;
    if (keeper->rule->pack)
        canon_note_correction(keeper->canon, LACKED_BY_0_2_0);
}

static void keep_empty_lists(const Rule *rule, Canon *canon) {
    FOR_EACH_CLAUSE (clause, rule->keep_empty)
        path_visit(clause->path, &canon->root, (PathVisitor){mark_if_empty, &(Keeper){canon, rule}},
                   canon->arena);
}

/* A warning is not stale while its field exists, even if it never changes. */
static void note_guarded_fields(const Rule *rule, Canon *canon) {
    if (!rule->matches)
        return;
    visit_clauses(canon, rule->refusals, note_match);
    for (Meaning meaning = 0; meaning < MEANING_COUNT; meaning++)
        visit_clauses(canon, rule->meanings[meaning], note_match);
    if (rule->loss.size || rule->is_guard)
        rule_note_match(rule);
}

/* Nor is a rule stale while a manager that it names is on record, even if the sides agree. */
static void note_named_managers(const Canon *canon) {
    for (size_t i = 0; i < list_count(canon->managed_fields); i++) {
        Text manager = map_text(canon->managed_fields->items[i], "manager");
        rules_ignore_manager(canon, manager);
        rules_name_controller(canon, manager);
    }
}

/* No default depends on what a pack ignores. */
static bool user_ignores(const Canon *canon) {
    for (size_t i = 0; i < canon->rule_count; i++)
        if (canon->rules[i]->matches && rule_ignores(canon->rules[i]))
            return true;
    return false;
}

/* What an exported file holds is git's, though the file looks live. */
static void drop_additions(Canon *canon) {
    bool is_live = canon->live;
    canon->live &= !canon->may_be_export;
    for_each_rule(canon, rule_drop_additions);
    canon->live = is_live;
}

static void ignore(Canon *canon) {
    Implied *implied = user_ignores(canon) ? implied_write(canon) : NULL;
    for_each_rule(canon, rule_ignore);
    drop_additions(canon);
    implied_withdraw(canon, implied);
}

static void prepare(Canon *canon) {
    select_rules(canon);
    convert(canon);
    for_each_rule(canon, keep_for_user);
    for_each_rule(canon, note_guarded_fields);
    note_named_managers(canon);
    for_each_rule(canon, rule_write);
    ignore(canon);
    for_each_rule(canon, keep_for_pack); /* last, so that a user may still ignore those fields */
    for_each_rule(canon, keep_empty_lists);
}

static void finish(Canon *canon) {
    reduce_by_rules(canon);
    for_each_rule(canon, rule_ignore_namespace);
}

const Normalizer rules_normalizer = {
    .name = "rules",
    .summary = "applies the user's rules and the built-in packs",
    .prepare = prepare,
    .visit = drop_if_emptied,
    .finish = finish,
};
