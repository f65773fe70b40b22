/* The edits that normalizers make. */
#include "normalizers/canon/normalizer.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/substituted.h"

static bool holds_kept(const Value *value) {
    for (size_t i = 0; i < list_count(value); i++)
        if (holds_kept(value->items[i]))
            return true;
    for (size_t i = 0; i < map_count(value); i++)
        if (holds_kept(value->members[i].value))
            return true;
    return value && (value->marks & MARK_KEEP);
}

static bool is_kept(const Site *site) {
    for (const Site *above = site->parent; above; above = above->parent)
        if (above->value && (above->value->marks & MARK_KEEP))
            return true;
    return holds_kept(site->value);
}

static void notify(const Canon *canon, Step step) {
    if (!canon->listener)
        return;
    step.author = canon->author;
    if (canon->shows_secrets) {
        step.path = site_path(canon->arena, step.site);
    } else {
        step.is_secret = conceal_touches(step.site) ||
                         substituted_are_in(canon->secrets, step.site->value) ||
                         substituted_are_in(canon->secrets, step.after);
        step.path = substituted_hide(canon->arena, canon->secrets,
                                     conceal_path(canon->arena, step.site, NULL));
    }
    canon->listener(canon->listener_context, &step);
}

bool canon_may_drop_empty(const Canon *canon, const Site *site) {
    if (canon->policy->profile->form == FORM_COMPARE)
        return true;
    while (site->parent && site->parent->parent)
        site = site->parent;
    return text_is(site->key, "spec") &&
           canon_is(canon, "apiextensions.k8s.io", "CustomResourceDefinition");
}

bool canon_drop(Canon *canon, const Site *site, const char *reason) {
    if (!site->value || (site->value->marks & MARK_GONE) || is_kept(site))
        return false;
    notify(canon, (Step){.action = STEP_DROPPED, .reason = reason, .site = site});
    site->value->marks |= MARK_GONE;
    return true;
}

static void remember_dropped(Arena *arena, Value *map) {
    Value gone = {.type = VALUE_MAP};
    for (size_t i = 0; i < map->count; i++) {
        if (!(map->members[i].value->marks & MARK_GONE))
            continue;
        if (!gone.count)
            gone.members = arena_alloc(arena, (map->count - i) * sizeof(Member));
        gone.members[gone.count++] = map->members[i];
    }
    if (gone.count && !map->dropped)
        map->dropped = value_new(arena, VALUE_MAP);
    if (gone.count)
        map_merge(arena, map->dropped, &gone);
}

void canon_sweep(Canon *canon, const Site *parent) {
    if (canon->records_dropped && value_is(parent->value, VALUE_MAP))
        remember_dropped(canon->arena, parent->value);
    value_sweep(parent->value);
}

bool canon_remove(Canon *canon, const Site *site, const char *reason) {
    if (!canon_drop(canon, site, reason))
        return false;
    canon_sweep(canon, site->parent);
    return true;
}

bool canon_remove_namespace(Canon *canon, const char *reason) {
    Site metadata = site_get(&canon->root, "metadata");
    Site namespace = site_get(&metadata, "namespace");
    return canon_remove(canon, &namespace, reason);
}

void canon_set(Canon *canon, const Site *site, Value *value, const char *reason) {
    if (is_kept(site) || (!site->value && !value_is(site->parent->value, VALUE_MAP)))
        return;
    notify(canon, (Step){.action = STEP_SET, .reason = reason, .site = site, .after = value});
    if (!site->value) {
        map_put(canon->arena, site->parent->value, site->key, value);
        return;
    }
    Value old = *site->value;
    *site->value = *value;
    site->value->marks = old.marks;
    site->value->owner = old.owner;
}

void canon_sort(Canon *canon, const Site *list, const char *reason) {
    if (list_count(list->value) > 1 && !is_kept(list) && list_sort(list->value))
        notify(canon, (Step){.action = STEP_REORDERED, .reason = reason, .site = list});
}

void canon_remark(Canon *canon, const Site *site, const char *reason) {
    notify(canon, (Step){.action = STEP_KEPT, .reason = reason, .site = site});
}
