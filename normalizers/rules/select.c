#include "normalizers/rules/select.h"

#include "normalizers/canon/list.h"
#include "normalizers/canon/roles.h"
#include "normalizers/deployers/deployers.h"
#include "normalizers/rules/pattern.h"
#include "normalizers/rules/rules.h"
#include "normalizers/rules/store.h"

typedef struct {
    const Clause *condition;
    const Canon *canon;
    bool met;
} Test;

static void test_value(void *context, const Site *site, bool picked) {
    Test *test = context;
    test->met |= picked && pattern_fits(test->condition->patterns, site->value, test->canon, site);
}

static bool each_is(bool wanted, const Clause *conditions, const Canon *canon) {
    FOR_EACH_CLAUSE (condition, conditions) {
        Test test = {condition, canon, false};
        path_visit(condition->path, &canon->root, (PathVisitor){test_value, &test}, canon->arena);
        if (test.met != wanted)
            return false;
    }
    return true;
}

static bool selects_kind(const Rule *rule, const Canon *canon) {
    return glob_matches(rule->kind, canon->kind) && glob_matches(rule->group, canon->group) &&
           (!rule->versions.choices || glob_matches(rule->versions, canon->version) ||
            (canon->written_version.size && glob_matches(rule->versions, canon->written_version)));
}

/* The user's own rules from a CRD count as that CRD. */
static bool has_crd(const Canon *canon) {
    return canon->known || (canon->stand_in && !canon->stand_in->is_from_pack);
}

static bool selects_object(const Rule *rule, const Canon *canon) {
    return !(rule->without_crd && has_crd(canon)) &&
           (!rule->name.size || text_equal(rule->name, canon_name(canon))) &&
           (!rule->namespace.size || text_equal(rule->namespace, canon_namespace(canon))) &&
           each_is(true, rule->when, canon) && each_is(false, rule->unless, canon);
}

bool rule_selects(const Rule *rule, const Canon *canon) {
    return selects_kind(rule, canon) && selects_object(rule, canon);
}

/* A profile that names its packs wants only what they said in the first hash version. */
static bool is_on(const Rule *rule, const Policy *policy) {
    const Profile *profile = policy->profile;
    return rule->hash_version <= (profile->only_packs ? 1 : policy->hash_version) &&
           !policy->rules->is_skipped[rule->pack - builtin_packs] &&
           profile_uses_pack(profile, rule->pack);
}

/* Gets each rule for an object's kind, until it returns true. */
typedef bool RuleTest(const Rule *rule, const Canon *canon, void *context);

static const Rule *find_own(const Rules *rules, const Canon *canon, RuleTest *test, void *context) {
    const Rule *found = rules->base ? find_own(rules->base, canon, test, context) : NULL;
    for (const Rule *rule = rules->own.first; rule && !found; rule = rule->next)
        if (rule->hash_version <= canon->policy->hash_version && selects_kind(rule, canon) &&
            test(rule, canon, context))
            found = rule;
    return found;
}

static const Rule *find(const Canon *canon, bool for_pair, RuleTest *test, void *context) {
    const Policy *policy = canon->policy;
    if (!policy->rules || !policy_runs(policy, &rules_normalizer))
        return NULL;
    const Rule *found = find_own(policy->rules, canon, test, context);
    for (const Rule *const *rule = pack_cache_rules(policy->rules->packs, canon, for_pair);
         *rule && !found; rule++)
        if (is_on(*rule, policy) && test(*rule, canon, context))
            found = *rule;
    return found;
}

static void note_selection(const Rule *rule) {
    if (rule->matches && !atomic_load(&rule->matches->object))
        atomic_store(&rule->matches->object, true);
}

typedef struct {
    Canon *canon;
    size_t capacity;
} Selection;

static bool add_if_selected(const Rule *rule, const Canon *object, void *context) {
    Selection *selection = context;
    Canon *canon = selection->canon;
    if (!selects_object(rule, object))
        return false;
    note_selection(rule);
    canon_note_correction(canon, rule->lacked_by);
    if (canon->rule_count == selection->capacity) {
        selection->capacity = 2 * selection->capacity + 8;
        const Rule **larger =
            (const Rule **)arena_array(canon->arena, selection->capacity, sizeof(Rule *));
        for (size_t i = 0; i < canon->rule_count; i++)
            larger[i] = canon->rules[i];
        canon->rules = larger;
    }
    canon->rules[canon->rule_count++] = rule;
    return false;
}

/* Only who records what was dropped goes on to ask about managers, excuses and refusals. */
void select_rules(Canon *canon) {
    canon->rule_count = 0;
    find(canon, canon->records_dropped, add_if_selected, &(Selection){canon, 0});
}

static bool stands_in(const Rule *rule, const Canon *canon, void *context) {
    (void)canon, (void)context;
    return rule->stand_in != NULL;
}

const Kind *rules_stand_in(const Canon *canon) {
    const Rule *rule = find(canon, false, stands_in, NULL);
    if (rule)
        rule_note_match(rule);
    return rule ? rule->stand_in : NULL;
}

static bool deploys(const Manager *manager) {
    static const char *const client_side[] = {"argocd-application-controller",
                                              "kubectl-client-side-apply", NULL};
    return !manager->through_subresource &&
           (deployers_sent_manifest(manager->name, true) || text_among(manager->name, client_side));
}

/* An operator may copy the last-applied annotation to what it creates, so managers go by name. One
 * that takes over a deployed object must at least have written to it. */
static bool has_fitting_author(const Rule *rule, const Canon *canon) {
    size_t count = list_count(canon->managed_fields);
    const Manager *managers = roles_read(canon->arena, canon->managed_fields);
    bool has_operator = !count || !rule->pack;
    for (const Manager *each = managers; each != END_OF(managers, count); each++) {
        bool is_named = glob_matches(rule->also_by, each->name);
        if (rule->unless_deployed && !is_named && deploys(each))
            return false;
        has_operator |= is_named || each->role == ROLE_CONTROLLER ||
                        (!rule->also_by.choices && !manager_is_editor(each) && !deploys(each));
    }
    return has_operator;
}

static bool calls_generated(const Rule *rule, const Canon *canon, void *context) {
    (void)context;
    return rule->generated && selects_object(rule, canon) && has_fitting_author(rule, canon);
}

bool rules_call_generated(const Canon *canon) {
    const Rule *rule = find(canon, true, calls_generated, NULL);
    if (rule)
        rule_note_match(rule);
    return rule != NULL;
}

static bool ignores_manager(const Rule *rule, Text manager) {
    return list_has_text(rule->ignored_managers, manager);
}

static bool names_controller(const Rule *rule, Text manager) {
    return glob_matches(rule->controllers, manager);
}

static bool selects_and_names(const Rule *rule, const Canon *canon, void *manager) {
    return names_controller(rule, *(const Text *)manager) && selects_object(rule, canon);
}

bool rules_would_name_controller(const Canon *canon, Text manager) {
    return find(canon, true, selects_and_names, &manager) != NULL;
}

static bool any_rule(const Canon *canon, bool (*names)(const Rule *, Text), Text manager) {
    bool named = false;
    for (size_t i = 0; i < canon->rule_count; i++) {
        if (names(canon->rules[i], manager)) {
            rule_note_match(canon->rules[i]);
            named = true;
        }
    }
    return named;
}

bool rules_ignore_manager(const Canon *canon, Text manager) {
    return any_rule(canon, ignores_manager, manager);
}

bool rules_name_controller(const Canon *canon, Text manager) {
    return any_rule(canon, names_controller, manager);
}
