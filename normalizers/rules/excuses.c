/* The keys that need both sides: `adjusted`, `resolved`, `filled`, `appended`, `overwritten`,
 * `omitted` and `authored`. */
#include "normalizers/canon/ownership.h"
#include "normalizers/rules/additions.h"
#include "normalizers/rules/adjustment.h"
#include "normalizers/rules/pattern.h"
#include "normalizers/rules/reference.h"
#include "normalizers/rules/rules.h"
#include "normalizers/rules/template.h"

typedef struct Excusing Excusing;
typedef void Judge(Excusing *excusing, const Site *site);

struct Excusing {
    Canon *live;
    Value *wanted;  /* NULL if there is only a stamp */
    Value *applied; /* the last-applied manifest, or NULL */
    RuleExcuseListener *listener;
    void *context;

    const Clause *clause;
    Judge *judge;
    Canon *visited;
    Value *other; /* the side that is not being visited */
    bool dropped_one;
};

static void announce(const Excusing *excusing, const Site *site, const char *reason) {
    rule_note_match(excusing->clause->rule);
    if (excusing->listener)
        excusing->listener(excusing->context, site, excusing->clause->rule->author, reason);
}

static void excuse(Excusing *excusing, const Site *site, const char *reason) {
    if (additions_guess_keeps(excusing->live) || !canon_drop(excusing->visited, site, reason))
        return;
    excusing->dropped_one = true;
    announce(excusing, site, reason);
}

static bool names_writers(const Excusing *excusing) {
    return excusing->clause->rule->written_by.choices != NULL;
}

static bool has_wrong_writer(const Excusing *excusing, const Value *holder) {
    const Rule *rule = excusing->clause->rule;
    const Manager *owner = ownership_manager(excusing->live, holder);
    return additions_wrong_writer(rule, owner) && !glob_matches(rule->written_by, owner->name);
}

static bool has_part_by_wrong_writer(const Excusing *excusing, const Site *site) {
    bool found = has_wrong_writer(excusing, site->value);
    for (size_t i = 0; !found && i < site_count(site); i++) {
        Site child = site_child(site, i);
        found = has_part_by_wrong_writer(excusing, &child);
    }
    return found;
}

/* Whether managedFields agrees with the rule's `writtenBy`. Without that, any writer but a person
 * will do. One who owns a whole list may have edited another part of it. */
static bool has_fitting_writer(const Excusing *excusing, const Site *site) {
    if (has_part_by_wrong_writer(excusing, site))
        return false;
    const Manager *owner = ownership_manager(excusing->live, ownership_holder(site));
    return !names_writers(excusing) ||
           (owner && glob_matches(excusing->clause->rule->written_by, owner->name));
}

/* What a webhook appends to a list that is owned as one piece belongs to whoever sent the list. */
static bool client_added(const Excusing *excusing, const Site *item) {
    const Value *holder = ownership_holder(item);
    const Manager *owner = ownership_manager(excusing->live, holder);
    bool is_deployed = holder == item->value && manager_is(owner, ROLE_DEPLOYER) &&
                       !glob_matches(excusing->clause->rule->also_by, owner->name);
    return is_deployed || has_wrong_writer(excusing, holder) ||
           has_part_by_wrong_writer(excusing, item);
}

/* A client-side apply is on record for the server's defaults too, so its last-applied annotation
 * speaks for it instead. */
static bool client_owns_part(const Excusing *excusing, const Site *site) {
    const Manager *owner = ownership_manager(excusing->live, site->value);
    if ((site->value->marks & MARK_CLIENT) &&
        !glob_matches(excusing->clause->rule->also_by, owner->name) &&
        (!excusing->applied || owner->applies || owner->role == ROLE_PERSON ||
         !manager_owns_annotation(owner, LAST_APPLIED)))
        return true;
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        if (client_owns_part(excusing, &child))
            return true;
    }
    return false;
}

/* Whether a person or the deploy tool is on record for this very value, or for a part of it. */
static bool is_by_client(const Excusing *excusing, const Site *site) {
    return value_is_set(additions_counterpart(excusing->applied, site)) ||
           client_owns_part(excusing, site);
}

/* To write into a list that is owned as one piece makes the controller the owner of git's items
 * too. They must not be excused as its own once git has dropped the list. */
static void disown_rest(const Site *inside) {
    const Value *holder = ownership_holder(inside);
    for (const Site *site = inside; site; site = site->parent)
        if (site->value == holder && !(holder->marks & MARK_GRANULAR))
            site->value->marks &= (uint16_t)~MARK_CONTROLLER;
}

/* Nor is anything a controller's that the last-applied manifest has, though it has since respelled
 * it or written into it. An autoscaler's replicas are its own. */
static void disown_applied(const Canon *canon, Value *live, const Value *applied) {
    if (!live || !value_is_set(applied))
        return;
    const Manager *owner = ownership_manager(canon, live);
    if (owner && !owner->through_subresource && !(live->marks & MARK_GRANULAR) &&
        (map_count(applied) || list_count(applied) ||
         (applied->type < VALUE_LIST && !value_is_zero(applied))))
        live->marks &= (uint16_t)~MARK_CONTROLLER;
    for (size_t i = 0; i < map_count(applied); i++)
        disown_applied(canon, map_find(live, applied->members[i].key), applied->members[i].value);
}

/* Where a rule takes any value, only managedFields can show that no person set it. */
static void judge_filled(Excusing *excusing, const Site *site) {
    const Pattern *patterns = excusing->clause->patterns;
    const Pattern *fitting = pattern_choose(patterns, excusing->live, site);
    bool takes_any = !patterns || (fitting && text_is(value_text(fitting->value), "*"));
    if (site->parent && (takes_any ? excusing->live->manager_count > 0 : fitting != NULL) &&
        !value_is_set(additions_counterpart(excusing->wanted, site)) &&
        (names_writers(excusing) ? has_fitting_writer(excusing, site)
                                 : !is_by_client(excusing, site)))
        excuse(excusing, site, "the cluster filled it in");
}

/* An amount that admission filled in earlier is sent to it again with each update, and then only
 * managedFields tells it from one that was set by hand. */
static void judge_adjusted(Excusing *excusing, const Site *site) {
    Canon *live = excusing->live;
    const Value *record = clause_value(excusing->clause, live, site);
    const Value *asked = NULL;
    if (!record || !adjustment_explains(live->arena, value_text(record), site, &asked))
        return;
    const Value *wanted = additions_counterpart(excusing->wanted, site);
    if (!value_is_set(wanted) && (!asked || live->manager_count) && !is_by_client(excusing, site)) {
        excuse(excusing, site, "admission filled it in");
    } else if (asked && !adjustment_same_amount(asked, site->value) &&
               (excusing->wanted ? adjustment_same_amount(asked, wanted)
                                 : !additions_guess_keeps(live))) {
        announce(excusing, site, "admission adjusted it");
        canon_set(live, site, value_copy(live->arena, asked), "admission adjusted it");
    }
}

static void judge_resolved(Excusing *excusing, const Site *site) {
    if (!site->key.data || !reference_resolves(site->parent->value, site->key))
        return;
    const Manager *owner = ownership_manager(excusing->live, ownership_holder(site));
    const Value *asking = excusing->wanted ? additions_counterpart(excusing->wanted, site->parent)
                                           : site->parent->value;
    if (manager_is(owner, ROLE_CONTROLLER) && reference_resolves(asking, site->key) &&
        !value_is_set(additions_counterpart(excusing->wanted, site)) &&
        !is_by_client(excusing, site))
        excuse(excusing, site, "a controller resolved it");
    disown_rest(site->parent);
}

static bool lists_one(const Excusing *excusing, Value *manifest, const Pattern *pattern,
                      const Site *item) {
    const Value *list = additions_counterpart(manifest, item->parent);
    for (size_t i = 0; i < list_count(list); i++)
        if (pattern_fits(pattern, list->items[i], excusing->live, item))
            return true;
    return false;
}

static void judge_appended(Excusing *excusing, const Site *list) {
    for (size_t i = 0; i < list_count(list->value); i++) {
        Site item = site_item(list, i);
        const Pattern *pattern = pattern_choose(excusing->clause->patterns, excusing->live, &item);
        if (pattern &&
            (names_writers(excusing) ? has_fitting_writer(excusing, &item)
                                     : !client_added(excusing, &item)) &&
            !lists_one(excusing, excusing->wanted, pattern, &item) &&
            !lists_one(excusing, excusing->applied, pattern, &item)) {
            excuse(excusing, &item, "a controller added it to the list");
            disown_rest(list);
        }
    }
}

/* A controller that writes one item of an atomic list owns them all, also those that were applied.
 */
static bool is_as_applied(const Excusing *excusing, const Site *site) {
    return names_writers(excusing) &&
           value_equal(additions_counterpart(excusing->applied, site), site->value);
}

/* What git had, if this is what the controller makes of it. A stamp allows only a guess. */
static const Value *before_overwriting(const Excusing *excusing, const Overwrite *overwrite,
                                       const Site *site) {
    const Canon *live = excusing->live;
    if (!pattern_fits_with_digits(overwrite->live, site->value, live, site) ||
        !has_fitting_writer(excusing, site) || is_as_applied(excusing, site))
        return NULL;
    if (!excusing->wanted)
        return glob_is_literal(value_text(overwrite->git->value)) && !additions_guess_keeps(live)
                   ? overwrite->git->value
                   : NULL;
    const Value *wanted = additions_counterpart(excusing->wanted, site);
    if (!value_is_set(wanted) && !value_is_set(overwrite->git->value))
        return overwrite->git->value;
    if (!value_is_set(wanted))
        wanted = site_default(live->arena, site);
    return pattern_fits(overwrite->git, wanted, live, site) ? wanted : NULL;
}

static void judge_overwritten(Excusing *excusing, const Site *site) {
    for (const Overwrite *each = excusing->clause->overwrites; each; each = each->next) {
        const Value *before = before_overwriting(excusing, each, site);
        if (!before || value_equal(before, site->value))
            continue;
        const char *reason = value_is_set(before)
                                 ? "a controller overwrote it"
                                 : "the cluster writes this where there is nothing";
        announce(excusing, site, reason);
        if (site->parent && !site->value->owner)
            disown_rest(site->parent);
        if (value_is_set(before))
            canon_set(excusing->live, site, value_copy(excusing->live->arena, before), reason);
        else
            canon_drop(excusing->live, site, reason);
        return;
    }
}

/* At a value of git's that a controller takes out. */
static void judge_removed(Excusing *excusing, const Site *site) {
    for (const Overwrite *each = excusing->clause->overwrites; each; each = each->next)
        if (!value_is_set(each->live->value) && value_is_set(site->value) &&
            pattern_fits(each->git, site->value, excusing->live, site) &&
            !value_is_set(additions_counterpart(excusing->other, site)))
            excuse(excusing, site, "a controller removed it");
}

/* Zero, or a map of what reducing will take out anyway. */
static bool is_blank(Arena *arena, const Site *site) {
    for (size_t i = 0; i < map_count(site->value); i++) {
        Site member = site_child(site, i);
        const Value *value = member.value;
        if (value_is_set(value) && !(value->type == VALUE_LIST && !value->count) &&
            !value_equal(value, site_default(arena, &member)))
            return false;
    }
    return site->value->type == VALUE_MAP || value_is_zero(site->value);
}

static void judge_omitted(Excusing *excusing, const Site *site) {
    if (site->key.data && is_blank(excusing->live->arena, site) &&
        !site_default(excusing->live->arena, site) && !additions_counterpart(excusing->other, site))
        excuse(excusing, site, "its controller writes it back as none");
}

/* A controller that writes an object back owns what it respelled, and all of a list that it wrote
 * a zero into. Only the zeros are its own work. */
static void judge_authored(Excusing *excusing, const Site *site) {
    if (!is_blank(excusing->live->arena, site))
        site->value->marks &= (uint16_t)~MARK_CONTROLLER;
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        judge_authored(excusing, &child);
    }
}

/* A map or list that only held what was excused goes too, unless the other side has it. In
 * free-form data a key may mean something by being there, so it stays. */
static void sweep(const Excusing *excusing, const Site *site) {
    size_t count = site_count(site);
    if (count)
        canon_sweep(excusing->visited, site);
    if (site_count(site) == count || !site->key.data ||
        value_is_set(additions_counterpart(excusing->other, site)) ||
        excusing->judge == judge_omitted ||
        (site->value->type == VALUE_MAP && site_is_inside_free_data(site)))
        return;
    site->value->marks |= MARK_SEARCHED;
    if (!site_count(site))
        canon_drop(excusing->visited, site, "empty but for what the cluster added");
}

static void visit(void *context, const Site *site, bool picked) {
    Excusing *excusing = context;
    if (picked)
        excusing->judge(excusing, site);
    sweep(excusing, site);
}

static void run(Excusing *excusing, const Clause *clause, Canon *side, Judge *judge) {
    excusing->clause = clause;
    excusing->judge = judge;
    excusing->visited = side;
    excusing->other = side == excusing->live ? excusing->wanted : excusing->live->root.value;
    side->author = clause->rule->author;
    path_visit(clause->path, &side->root, (PathVisitor){visit, excusing}, side->arena);
}

/* A map may be empty only once its own zeros are gone, and the paths come in any order. */
static void run_omitted(Excusing *excusing, const Rule *rule, Canon *desired) {
    do {
        excusing->dropped_one = false;
        FOR_EACH_CLAUSE (clause, rule->omitted) {
            run(excusing, clause, desired, judge_omitted);
            run(excusing, clause, excusing->live, judge_omitted);
        }
    } while (excusing->dropped_one);
}

static void run_rule(Excusing *excusing, const Rule *rule, Canon *desired) {
    Canon *live = excusing->live;
    FOR_EACH_CLAUSE (clause, rule->adjusted)
        run(excusing, clause, live, judge_adjusted);
    FOR_EACH_CLAUSE (clause, rule->resolved)
        run(excusing, clause, live, judge_resolved);
    FOR_EACH_CLAUSE (clause, rule->filled)
        run(excusing, clause, live, judge_filled);
    FOR_EACH_CLAUSE (clause, rule->appended)
        run(excusing, clause, live, judge_appended);
    FOR_EACH_CLAUSE (clause, rule->overwritten) {
        run(excusing, clause, live, judge_overwritten);
        if (desired)
            run(excusing, clause, desired, judge_removed);
    }
    if (desired)
        run_omitted(excusing, rule, desired);
    FOR_EACH_CLAUSE (clause, rule->authored)
        run(excusing, clause, live, judge_authored);
}

void rules_excuse(Canon *live, Canon *desired, RuleExcuseListener *listener, void *context) {
    Excusing excusing = {.live = live,
                         .wanted = desired ? desired->root.value : NULL,
                         .applied = canon_parse_last_applied(live),
                         .listener = listener,
                         .context = context};
    ownership_mark(live);
    disown_applied(live, live->root.value, excusing.applied);
    for (size_t i = 0; i < live->rule_count; i++)
        run_rule(&excusing, live->rules[i], desired);
}
