#include "normalizers/argocd/apply.h"

#include "normalizers/argocd/field_sets.h"
#include "normalizers/argocd/settings.h"
#include "normalizers/argocd/stored.h"
#include "normalizers/canon/release.h"
#include "normalizers/secrets/conceal.h"
#include "src/base/table.h"
#include "src/diff/align.h"

/* A pack's schema has no APPLY_MERGES, but in a CRD only such a list has keys or no order. */
static bool is_merged_list(const Site *site) {
    const Schema *schema = site_schema(site);
    return site_has_flag(site, APPLY_MERGES) ||
           (schema && schema->custom && (schema->keys || site_has_flag(site, UNORDERED)));
}

/* A volume's claimRef is the one built-in field that is granular though its type is atomic. */
static bool has_atomic_type(const Site *site) {
    return site->field && site_schema(site)->atomic &&
           !(text_is(site->key, "claimRef") &&
             site_is_type(site->parent, "core/v1/PersistentVolumeSpec"));
}

bool apply_replaces(const Site *site) {
    if (site->value->type == VALUE_LIST)
        return !is_merged_list(site);
    return site->value->type != VALUE_MAP || site_has_flag(site, APPLY_REPLACES) ||
           has_atomic_type(site);
}

static void publish(Arena *arena, Field *field) {
    const Schema *schema = field->schema;
    field->default_value = NULL;
    if (!schema || !schema->custom || schema->element.schema == schema)
        return;
    if ((field->flags & NULLABLE) || (field->name && schema->element.schema == &free_schema)) {
        *field = (Field){.name = field->name, .schema = &free_schema};
        return;
    }
    Schema *copy = ARENA_NEW(arena, Schema);
    Field *fields = arena_array(arena, schema->field_count, sizeof(Field));
    *copy = *schema;
    for (size_t i = 0; i < schema->field_count; i++) {
        fields[i] = schema->fields[i];
        publish(arena, &fields[i]);
    }
    copy->fields = fields;
    publish(arena, &copy->element);
    field->schema = copy;
}

const Field *apply_published_schema(Arena *arena, const Field *root) {
    Field *copy = ARENA_NEW(arena, Field);
    *copy = *root;
    publish(arena, copy);
    return copy;
}

/* The same place in another tree. */
static Site with_value(const Site *site, Value *value) {
    Site other = *site;
    other.value = value;
    return other;
}

static Sequence name_children(Arena *arena, const Site *site) {
    Text *names = arena_array(arena, site_count(site), sizeof(Text));
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        names[i] = field_set_name(arena, &child);
    }
    return (Sequence){names, site_count(site)};
}

/* For each child of `site`, the one of the same name in `other`, or NULL. */
static Value **partners_in(Arena *arena, const Site *site, Value *other) {
    Value **partners = (Value **)arena_array(arena, site_count(site), sizeof(Value *));
    for (size_t i = 0; i < map_count(site->value); i++)
        partners[i] = map_find(other, site->value->members[i].key);
    if (!list_count(site->value) || !list_count(other))
        return partners;
    Site there = with_value(site, other);
    size_t *indexes =
        align_unordered(arena, name_children(arena, site), name_children(arena, &there));
    for (size_t i = 0; i < site->value->count; i++)
        partners[i] = indexes[i] == NO_PARTNER ? NULL : other->items[indexes[i]];
    return partners;
}

static Text refuse(Arena *arena, const Site *site, const char *fault) {
    return arena_format(arena, "%s %s", conceal_path(arena, site, NULL).data, fault);
}

static Text check_keys(Arena *arena, const Site *list) {
    Sequence names = name_children(arena, list);
    Table seen = {0};
    Text fault = text_of("");
    for (size_t i = 0; i < names.count && !fault.size; i++) {
        Site item = site_item(list, i);
        if (!names.items[i].size || item.value->type == VALUE_NULL)
            fault = refuse(arena, &item, "lacks the key of its list");
        else if (table_get(&seen, names.items[i]))
            fault = refuse(arena, &item, "is in its list twice");
        table_put(&seen, names.items[i], item.value);
    }
    table_free(&seen);
    return fault;
}

Text apply_check(Arena *arena, const Policy *policy, const Site *site, const Site *live) {
    if (!site->field)
        return site_is_unknown(site) && !live->value && !is_builtin_status(site) &&
                       !release_may_have(policy, site)
                   ? refuse(arena, site, "is not in the schema")
                   : text_of("");
    if (!has_its_type(site))
        return refuse(arena, site, "has a value of the wrong type");
    bool is_keyed = site->value->type == VALUE_LIST && !apply_replaces(site);
    Text fault = is_keyed ? check_keys(arena, site) : text_of("");
    for (size_t i = 0; !site_is(site, SCHEMA_FREE) && !fault.size && i < site_count(site); i++) {
        Site child = site_child(site, i);
        Site partner = child.key.data ? site_member(live, child.key) : site_item(live, i);
        fault = apply_check(arena, policy, &child, &partner);
    }
    return fault;
}

typedef struct {
    Arena *arena;
    bool is_inferred; /* the schema comes from managedFields, and has no defaults */
    bool is_on_server;
} Merger;

static Value *merge(const Merger *merger, const Site *live, Value *config);

/* The manifest's items come in its order. One that only the cluster has comes once all that stood
 * before it are placed, or are known to move. */
static void merge_items(const Merger *merger, const Site *live, Value *config) {
    Arena *arena = merger->arena;
    Site wanted = with_value(live, config);
    Value **in_config = partners_in(arena, live, config);
    Value **in_live = partners_in(arena, &wanted, live->value);
    Value *list = live->value;
    Value **items = (Value **)arena_array(arena, list->count + config->count, sizeof(Value *));
    size_t count = 0;
    for (size_t next = 0, i = 0, shared = 0; next < list->count || i < config->count;) {
        while (shared < config->count && (shared < i || !in_live[shared]))
            shared++;
        bool has_live = next < list->count;
        if (has_live && !in_config[next]) {
            items[count++] = list->items[next++];
        } else if (has_live && (i == config->count ||
                                (shared < config->count && in_live[shared] != list->items[next]))) {
            next++;
        } else {
            Site item = site_item(live, i);
            item.value = in_live[i];
            next += has_live && item.value == list->items[next];
            items[count++] = merge(merger, &item, config->items[i++]);
        }
    }
    list->items = items;
    list->count = (uint32_t)count;
}

/* Without the CRD, a key that an item leaves to its default is taken from the live item that has
 * its other keys. */
static void complete_keys(Arena *arena, const Site *live, Value *item) {
    const char *const *keys = site_list_keys(live);
    for (size_t i = 0; item->type == VALUE_MAP && i < live->value->count; i++) {
        const Value *candidate = live->value->items[i];
        bool agrees = true;
        for (const char *const *key = keys; *key; key++)
            agrees &=
                !map_get(item, *key) || value_equal(map_get(item, *key), map_get(candidate, *key));
        for (const char *const *key = keys; agrees && *key; key++)
            if (map_get(candidate, *key))
                map_put(arena, item, text_of(*key), value_copy(arena, map_get(candidate, *key)));
    }
}

static Value *merge(const Merger *merger, const Site *live, Value *config) {
    if (!site_count(live))
        return config;
    /* The owner of an empty map looks like the owner of an atomic one. */
    bool is_empty_map = config->type == VALUE_MAP && !config->count;
    if (apply_replaces(live) && !(merger->is_inferred && is_empty_map))
        return config;
    if (config->type != live->value->type)
        return config->type == VALUE_NULL ? live->value : config;
    for (size_t i = 0; merger->is_inferred && merger->is_on_server && i < list_count(config); i++)
        complete_keys(merger->arena, live, config->items[i]);
    if (config->type == VALUE_LIST)
        merge_items(merger, live, config);
    for (size_t i = 0; i < map_count(config); i++) {
        Site member = site_member(live, config->members[i].key);
        map_put(merger->arena, live->value, member.key,
                merge(merger, &member, config->members[i].value));
    }
    return live->value;
}

/* A member counts as owned if any part of it is, and an item only if it is itself. */
static bool owns(const Value *set, const Site *site) {
    return site->key.data ? set != NULL : field_set_has_itself(set);
}

/* Removes what Argo CD applied last time, no longer applies, and shares with nobody. */
static void prune(Arena *arena, const Site *site, Value *config, const Value *last,
                  const Value *others) {
    if (!last || apply_replaces(site))
        return;
    Value **wanted = partners_in(arena, site, config);
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        Text name = field_set_name(arena, &child);
        bool is_empty_list = value_is(wanted[i], VALUE_LIST) && !wanted[i]->count;
        bool is_wanted = wanted[i] && !(is_empty_list && !apply_replaces(&child));
        if (!is_wanted && owns(map_find(last, name), &child) &&
            !owns(map_find(others, name), &child))
            child.value->marks |= MARK_GONE;
        else if (child.value != wanted[i])
            prune(arena, &child, wanted[i], map_find(last, name), map_find(others, name));
    }
    value_sweep(site->value);
}

void apply_merge(Canon *live, Value *config, unsigned flags) {
    Arena *arena = live->arena;
    Value *last = value_new(arena, VALUE_MAP);
    Value *others = value_new(arena, VALUE_MAP);
    for (size_t i = 0; i < list_count(live->managed_fields); i++) {
        const Value *entry = live->managed_fields->items[i];
        bool is_own = text_is(map_text(entry, "manager"), ARGOCD_MANAGER) &&
                      text_is(map_text(entry, "operation"), "Apply") &&
                      !map_text(entry, "subresource").size;
        field_set_add(arena, is_own ? last : others, entry);
    }
    merge(&(Merger){arena, !live->known, flags & APPLY_ON_SERVER}, &live->root, config);
    if (flags & APPLY_PRUNES)
        prune(arena, &live->root, config, last, others);
}

void apply_keep_own(Arena *arena, const Site *stored, Value *config, Value *live) {
    Value **wanted = partners_in(arena, stored, config);
    Value **current = partners_in(arena, stored, live);
    for (size_t i = 0; i < site_count(stored); i++) {
        Site child = site_child(stored, i);
        if (!wanted[i] && !current[i])
            child.value->marks |= MARK_GONE;
        else if (!apply_replaces(&child))
            apply_keep_own(arena, &child, wanted[i], current[i]);
        else if (!wanted[i])
            *child.value = *value_copy(arena, current[i]);
    }
    value_sweep(stored->value);
}

void apply_drop_conflicts(Arena *arena, const Site *live, Value *config, const Value *set) {
    Value **wanted = partners_in(arena, live, config);
    for (size_t i = 0; i < site_count(live); i++) {
        Site child = site_child(live, i);
        const Value *owned = wanted[i] ? map_find(set, field_set_name(arena, &child)) : NULL;
        if (owned && !apply_replaces(&child) && wanted[i]->type == child.value->type) {
            apply_drop_conflicts(arena, &child, wanted[i], owned);
        } else if (owned && field_set_has_itself(owned) && !value_equal(wanted[i], child.value)) {
            child.value->marks |= MARK_GONE;
            wanted[i]->marks |= MARK_GONE;
        }
    }
    value_sweep(live->value);
    value_sweep(config);
}
