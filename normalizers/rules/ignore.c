#include "normalizers/rules/ignore.h"

#include "normalizers/secrets/conceal.h"

static const char left_empty[] = "empty but for what a rule ignores";

static bool key_is(const Site *site, const char *key) {
    return site && site->key.data && text_is(site->key, key);
}

/* An empty label selector picks everything, and one that is absent often picks nothing. A custom
 * resource has no types to go by, so names must do. */
static bool is_label_selector(const Site *site) {
    return site_is_type(site, "meta/v1/LabelSelector") || key_is(site, "selector") ||
           (text_ends(site->key, "Selector") && !key_is(site, "nodeSelector"));
}

/* A member that says something just by being there, such as `emptyDir: {}`. */
static bool is_switch(const Site *site) {
    const Site *parent = site->parent;
    bool in_volume = !parent->key.data && key_is(parent->parent, "volumes");
    bool in_projection = !parent->key.data && key_is(parent->parent, "sources") &&
                         key_is(parent->parent->parent, "projected");
    bool has_no_fields = site_is(site, SCHEMA_STRUCT) && !site_schema(site)->field_count &&
                         !site_schema(site)->element.schema;
    return in_volume || in_projection || has_no_fields || key_is(site, "emptyDir") ||
           key_is(site, "aggregationRule") || key_is(parent, "subresources");
}

bool ignore_empty_has_meaning(const Canon *canon, const Site *site) {
    if (!site->key.data) /* the object itself, or an item of a list */
        return true;
    if (site_has_flag(site, ZERO_IS_ABSENT))
        return false;
    if (site_default(canon->arena, site) || site_is(site->parent, SCHEMA_MAP))
        return true;
    return site->value->type == VALUE_MAP && (is_label_selector(site) || is_switch(site));
}

static bool is_empty(const Value *value) {
    return (value->type == VALUE_MAP || value->type == VALUE_LIST) && value->count == 0;
}

static bool drop_if_empty(Canon *canon, const Site *site) {
    return is_empty(site->value) && !site_is(site, SCHEMA_FREE) &&
           !ignore_empty_has_meaning(canon, site) && canon_drop(canon, site, left_empty);
}

/* A struct loses its defaults only after this hook has seen it, so its parent looks again. */
void drop_if_emptied(Canon *canon, const Site *site) {
    if (!(site->value->marks & MARK_SEARCHED))
        return;
    bool lost_any = false;
    for (size_t i = 0; site_is(site, SCHEMA_STRUCT) && i < map_count(site->value); i++) {
        if (!(site->value->members[i].value->marks & MARK_SEARCHED))
            continue;
        Site member = site_child(site, i);
        lost_any |= drop_if_empty(canon, &member);
    }
    if (lost_any)
        canon_sweep(canon, site);
    drop_if_empty(canon, site);
}

/* Sweeps along the ways that the paths took. Returns whether anything went. The walk does not enter
 * free-form data, so what was really emptied goes at once. */
static bool sweep(Canon *canon, const Site *site) {
    size_t count = site_count(site);
    for (size_t i = 0; i < count; i++) {
        const Value *value = site->value;
        value = value->type == VALUE_LIST ? value->items[i] : value->members[i].value;
        if ((value->marks & (MARK_SEARCHED | MARK_GONE)) != MARK_SEARCHED)
            continue;
        Site child = site_child(site, i);
        if (sweep(canon, &child) && is_empty(value) && !ignore_empty_has_meaning(canon, &child))
            canon_drop(canon, &child, left_empty);
    }
    canon_sweep(canon, site);
    return site_count(site) < count;
}

typedef struct {
    Canon *canon;
    const Rule *rule;
    bool dropped;
    const Clause *clause; /* with `test` */
    IgnoreTest *test;     /* or NULL */
} IgnoreWalk;

/* Without its identity an object could be neither paired nor read again. */
static bool bears_identity(const Site *site) {
    const Site *parent = site->parent;
    if (!parent)
        return true;
    if (!parent->parent)
        return key_is(site, "apiVersion") || key_is(site, "kind") || key_is(site, "metadata");
    return !parent->parent->parent && key_is(parent, "metadata") &&
           (key_is(site, "name") || key_is(site, "namespace"));
}

static void drop_picked(void *context, const Site *site, bool picked) {
    IgnoreWalk *walk = context;
    site->value->marks |= MARK_SEARCHED;
    if (!picked || (site->value->marks & MARK_GONE))
        return;
    if (bears_identity(site)) {
        for (size_t i = 0; i < site_count(site); i++) {
            Site child = site_child(site, i);
            drop_picked(walk, &child, true);
        }
        return;
    }
    rule_note_match(walk->rule);
    const char *reason = walk->test ? walk->test(walk->canon, walk->clause, site) : "ignored";
    walk->dropped |= reason && canon_drop(walk->canon, site, reason);
}

static void remove_dropped(IgnoreWalk *walk) {
    if (walk->dropped)
        sweep(walk->canon, &walk->canon->root);
    walk->dropped = false;
}

/* As in Argo CD, each pointer and expression sees what the one before it left. */
void rule_ignore(const Rule *rule, Canon *canon) {
    IgnoreWalk walk = {.canon = canon, .rule = rule};
    PathVisitor visitor = {drop_picked, &walk};
    FOR_EACH_CLAUSE (clause, rule->pointers) {
        path_visit(clause->path, &canon->root, visitor, canon->arena);
        remove_dropped(&walk);
    }
    FOR_EACH_CLAUSE (clause, rule->queries) {
        if (!queries_visit(clause->queries, clause->query, &canon->root,
                           conceal_touches(&canon->root), visitor, canon->error)) {
            canon->failed = true;
            return;
        }
        remove_dropped(&walk);
    }
    FOR_EACH_CLAUSE (clause, rule->ignore)
        path_visit(clause->path, &canon->root, visitor, canon->arena);
    remove_dropped(&walk);
}

void ignore_clauses(const Clause *first, Canon *canon, IgnoreTest *test) {
    IgnoreWalk walk = {.canon = canon, .test = test};
    FOR_EACH_CLAUSE (clause, first) {
        walk.rule = clause->rule;
        walk.clause = clause;
        path_visit(clause->path, &canon->root, (PathVisitor){drop_picked, &walk}, canon->arena);
    }
    remove_dropped(&walk);
}

static bool names_namespace(Path path) {
    return path.count == 2 && path_is_single(path) && text_is(path.steps[0].key, "metadata") &&
           text_is(path.steps[1].key, "namespace");
}

void rule_ignore_namespace(const Rule *rule, Canon *canon) {
    FOR_EACH_CLAUSE (clause, rule->ignore)
        if (names_namespace(clause->path) && canon_remove_namespace(canon, "ignored"))
            rule_note_match(rule);
}
