#include "normalizers/rules/implied.h"

#include "normalizers/canon/list.h"
#include "normalizers/schema/computed_defaults.h"

struct Implied {
    Site site;
    Implied *next;
};

/* A copy that outlives the walk. */
static const Site *lasting(Arena *arena, const Site *site) {
    if (!site->parent)
        return site;
    Site *copy = ARENA_NEW(arena, Site);
    *copy = *site;
    copy->parent = lasting(arena, site->parent);
    return copy;
}

/* A Service's lists of addresses and families only restate its clusterIP. */
static bool is_worth_keeping(const Field *field) {
    return field->computed && field->computed != default_cluster_ips &&
           field->computed != default_ip_families;
}

static void find_in_struct(Arena *arena, const Site *site, Implied **found) {
    const Schema *schema = site_schema(site);
    for (size_t i = 0; i < schema->field_count; i++) {
        if (!is_worth_keeping(&schema->fields[i]))
            continue;
        Site member = site_get(site, schema->fields[i].name);
        bool was_ignored = map_find(site->value->dropped, member.key);
        const Value *default_value =
            value_is_set(member.value) || was_ignored ? NULL : site_default(arena, &member);
        if (!default_value)
            continue;
        member.parent = lasting(arena, site);
        member.value = value_copy(arena, default_value);
        Implied *implied = ARENA_NEW(arena, Implied);
        *implied = (Implied){member, *found};
        *found = implied;
    }
}

static void find(Canon *canon, const Site *site, Implied **found) {
    if (!site_schema(site) || site_is(site, SCHEMA_FREE))
        return;
    if (site->value->type == VALUE_MAP && site_is(site, SCHEMA_STRUCT)) {
        /* An ignored field would otherwise live on under its other name. */
        canon->author = aliases_normalizer.name;
        if (policy_runs(canon->policy, &aliases_normalizer))
            aliases_normalizer.visit(canon, site);
        find_in_struct(canon->arena, site, found);
    }
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        if (child.value->type >= VALUE_LIST)
            find(canon, &child, found);
    }
}

Implied *implied_write(Canon *canon) {
    Implied *found = NULL;
    if (canon->builtin && policy_runs(canon->policy, &defaults_normalizer))
        find(canon, &canon->root, &found);
    for (const Implied *each = found; each; each = each->next)
        map_put(canon->arena, each->site.parent->value, each->site.key, each->site.value);
    return found;
}

static bool is_gone(const Site *site) {
    return site && ((site->value->marks & MARK_GONE) || is_gone(site->parent));
}

void implied_withdraw(Canon *canon, Implied *written) {
    /* All go first, since one default may depend on another being left out. */
    for (Implied *each = written; each; each = each->next) {
        if (is_gone(&each->site)) {
            each->site.value = NULL;
            continue;
        }
        each->site.value->marks |= MARK_GONE;
        value_sweep(each->site.parent->value);
        each->site.value->marks = 0;
    }
    canon->author = defaults_normalizer.name;
    for (const Implied *each = written; each; each = each->next) {
        Site absent = each->site;
        absent.value = NULL;
        if (each->site.value && !value_equal(each->site.value, site_default(canon->arena, &absent)))
            canon_set(canon, &absent, each->site.value, "its default went with an ignored field");
    }
}
