#include "normalizers/rules/additions.h"

#include "normalizers/canon/ownership.h"
#include "normalizers/rules/ignore.h"
#include "normalizers/rules/pattern.h"

static bool has_same_keys(const Value *other, const Site *item) {
    for (const char *const *key = site_list_keys(item->parent); *key; key++) {
        const Value *own = map_get(item->value, *key);
        const Value *theirs = map_get(other, *key);
        bool may_be_default = key != site_list_keys(item->parent) && !theirs;
        if (!may_be_default && !value_equal(own, theirs))
            return false;
    }
    return true;
}

static Value *find_item(const Value *list, const Site *item) {
    bool is_scalar = item->value->type < VALUE_LIST;
    if (!is_scalar && !map_get(item->value, *site_list_keys(item->parent)))
        return item->index < list_count(list) ? list->items[item->index] : NULL;
    for (size_t i = 0; i < list_count(list); i++)
        if (is_scalar ? value_equal(list->items[i], item->value)
                      : has_same_keys(list->items[i], item))
            return list->items[i];
    return NULL;
}

Value *additions_counterpart(Value *other, const Site *site) {
    return site_counterpart(other, site, find_item);
}

bool additions_guess_keeps(const Canon *live) {
    AdditionGuess *guess = live->guess;
    if (!guess)
        return false;
    unsigned bit = guess->count < MOST_GUESSED_ADDITIONS ? guess->count++ : guess->count - 1;
    return guess->kept >> bit & 1U;
}

/* A pack knows its operator's managers. A user's rule need not name them, and then only a known
 * editor is a person to it. Without `alsoBy` the writer may be a webhook, whose addition to an
 * atomic value belongs to the deploy tool. */
bool additions_wrong_writer(const Rule *rule, const Manager *owner) {
    if (!owner || owner->role == ROLE_CONTROLLER || glob_matches(rule->also_by, owner->name))
        return false;
    return rule->also_by.choices ||
           (rule->pack ? owner->role == ROLE_PERSON : manager_is_editor(owner));
}

static void count_by_owner(const Value *value, size_t *counts) {
    counts[value->owner]++;
    for (size_t i = 0; i < list_count(value); i++)
        count_by_owner(value->items[i], counts);
    for (size_t i = 0; i < map_count(value); i++)
        if (!text_is(value->members[i].key, "status"))
            count_by_owner(value->members[i].value, counts);
}

/* With no manifest at hand, the deploy tool is taken to be the client that wrote the most. */
static bool deploy_tool_wrote(Canon *live, const Site *site) {
    if (value_is_set(additions_counterpart(canon_parse_last_applied(live), site)))
        return true;
    ownership_mark(live);
    const Manager *owner = ownership_manager(live, site->value);
    if (!owner || owner->role == ROLE_CONTROLLER)
        return false;
    size_t *counts = arena_array(live->arena, live->manager_count + 1, sizeof *counts);
    count_by_owner(live->root.value, counts);
    for (size_t i = 0; i < live->manager_count; i++)
        if (live->managers[i].role != ROLE_CONTROLLER && counts[i + 1] > counts[site->value->owner])
            return false;
    return true;
}

static bool may_come_from_git(Canon *canon, const Clause *clause, const Site *site) {
    if (!canon->live)
        return true;
    if (canon->other && canon->is_desired)
        return clause->addition == ADDED_LATER;
    if (canon->other && value_is_set(additions_counterpart(canon->other->root.value, site)))
        return true;
    if (clause->addition == ADDED_LATER && (canon->may_be_export || deploy_tool_wrote(canon, site)))
        return true;
    return additions_guess_keeps(canon);
}

/* A client-side apply that changes an atomic map comes to own what others put there, too. */
static bool only_kept(const Canon *live, const Manager *owner, const Site *site) {
    return owner->role == ROLE_DEPLOYER && !site->value->owner && !owner->applies &&
           manager_owns_annotation(owner, LAST_APPLIED) &&
           !additions_counterpart(canon_parse_last_applied(live), site);
}

/* The hashes of version 1 took no notice of an edit under a user's rule, and are fixed. */
static bool was_edited(Canon *canon, const Rule *rule, const Site *site) {
    bool minds = rule->pack || rule->also_by.choices ||
                 (rule->unless_edited && canon->policy->hash_version > 1);
    if (!minds || !canon->live ||
        !(rule->also_by.choices || roles_may_include_person(canon->managed_fields)))
        return false;
    const Manager *owner = ownership_find(canon, site);
    /* Git's manifest may yet show that this manager is no deploy tool. */
    canon->lost_later_addition |= owner && owner->basis == BASIS_VALUES;
    if (!additions_wrong_writer(rule, owner) || only_kept(canon, owner, site))
        return false;
    canon_note_correction(canon, rule->unless_edited && manager_is_editor(owner) ? LACKED_BY_0_1_0
                                                                                 : LACKED_BY_0_2_0);
    return true;
}

static const char *why_dropped(Canon *canon, const Clause *clause, const Site *site) {
    bool fits = !clause->patterns || pattern_choose(clause->patterns, canon, site);
    if (clause->addition == ADDED_OVER_PLACEHOLDER && fits)
        return "a placeholder for what the cluster writes";
    if ((clause->addition != ADDED_OVER_PLACEHOLDER && !fits) ||
        was_edited(canon, clause->rule, site))
        return NULL;
    if (value_is_set(site->value) && may_come_from_git(canon, clause, site)) {
        if (clause->rule->pack && clause->rule->hash_version == 1)
            canon_note_correction(canon, LACKED_BY_0_1_0);
        return NULL;
    }
    canon->lost_later_addition |= clause->addition == ADDED_LATER;
    return "the cluster added it";
}

void rule_drop_additions(const Rule *rule, Canon *canon) {
    ignore_clauses(rule->additions, canon, why_dropped);
}
