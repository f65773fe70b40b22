#include "normalizers/argocd/preparation.h"

#include "normalizers/argocd/apply.h"
#include "normalizers/argocd/field_sets.h"
#include "normalizers/argocd/stored.h"
#include "normalizers/canon/list.h"

void prepare_remarshal(Canon *canon, Value *live) {
    Site partner = {.value = live, .field = canon->root.field};
    if (!has_go_type(canon) || !is_decodable(&canon->root, &partner))
        return;
    bool had_rules = is_role(canon) && map_get(canon->root.value, "rules");
    round_trip(canon, &canon->root, UNKNOWN_FIELDS_STAY);
    if (had_rules && !map_get(canon->root.value, "rules"))
        map_put(canon->arena, canon->root.value, text_of("rules"),
                value_new(canon->arena, VALUE_NULL));
}

static void sort_lists(Value *value) {
    for (size_t i = 0; i < list_count(value); i++)
        sort_lists(value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        sort_lists(value->members[i].value);
    if (list_count(value))
        list_sort(value);
}

void prepare_kind(Canon *canon, const Settings *settings) {
    Value *object = canon->root.value;
    map_take(map_get(object, "metadata"), "creationTimestamp");
    if (canon_is(canon, "", "Secret")) {
        string_data_normalizer.prepare(canon);
        Site data = site_get(&canon->root, "data");
        round_trip(canon, &data, UNKNOWN_FIELDS_STAY);
    } else if (is_role(canon)) {
        const Value *rules = map_get(object, "rules");
        bool is_aggregated = value_is(map_get(object, "aggregationRule"), VALUE_MAP);
        if ((is_aggregated && settings->ignores_aggregated_roles) ||
            (value_is(rules, VALUE_LIST) && !rules->count))
            map_put(canon->arena, object, text_of("rules"), value_new(canon->arena, VALUE_NULL));
    } else if (canon_is(canon, "", "Endpoints")) {
        apply_defaults(canon);
        sort_lists(map_get(object, "subsets"));
    }
}

void prepare_trusted(Canon *live, Canon *config, const Settings *settings) {
    Value *set = value_new(live->arena, VALUE_MAP);
    for (size_t i = 0; i < settings->terms.count; i++) {
        const Term *term = &settings->terms.items[i];
        if (term->kind != TERM_MANAGER || !term_selects(term, config))
            continue;
        for (size_t j = 0; j < list_count(live->managed_fields); j++)
            if (value_equal(map_get(live->managed_fields->items[j], "manager"), term->item))
                field_set_add(live->arena, set, live->managed_fields->items[j]);
    }
    if (set->count)
        apply_drop_conflicts(live->arena, &live->root, config->root.value, set);
}

/* Unlike `diff`, Argo CD keeps a map or list that a rule has emptied. */
static void mark_ignored(void *context, const Site *site, bool picked) {
    (void)context;
    if (picked && site->parent)
        site->value->marks |= MARK_GONE;
}

static void sweep_all(Value *value) {
    if (list_count(value) + map_count(value))
        value_sweep(value);
    for (size_t i = 0; i < list_count(value); i++)
        sweep_all(value->items[i]);
    for (size_t i = 0; i < map_count(value); i++)
        sweep_all(value->members[i].value);
}

static const Schema *known_type(Text name) {
    static const Schema quantity = {.type = SCHEMA_QUANTITY};
    static const Schema duration = {.type = SCHEMA_DURATION};
    static const Schema resources = {.type = SCHEMA_MAP, .element = {.schema = &quantity}};
    if (text_is(name, "core/Quantity"))
        return &quantity;
    if (text_is(name, "meta/v1/Duration"))
        return &duration;
    if (text_is(name, "core/v1/ResourceList"))
        return &resources;
    return text_starts(name, "core/v1/") ? builtin_type(name) : NULL;
}

/* The dotted path leads through any list on its way. */
static void remarshal_as(Canon *canon, const Site *site, Text path, const Schema *type) {
    for (size_t i = 0; i < list_count(site->value); i++) {
        Site item = site_item(site, i);
        if (item.value->type == VALUE_MAP)
            remarshal_as(canon, &item, path, type);
    }
    if (!site->value || site->value->type == VALUE_LIST)
        return;
    if (path.size) {
        Site member = site_member(site, text_split(&path, '.'));
        remarshal_as(canon, &member, path, type);
        return;
    }
    Site typed = *site;
    typed.field = &(Field){.schema = type};
    round_trip(canon, &typed, UNKNOWN_FIELDS_GO);
    fill_in(canon, &typed, FILL_ZEROS);
}

static void remarshal_known_types(Canon *canon, const Settings *settings) {
    bool has_any = false;
    for (size_t i = 0; i < settings->terms.count; i++) {
        const Term *term = &settings->terms.items[i];
        const Schema *type = known_type(map_text(term->item, "type"));
        if (term->kind != TERM_KNOWN_TYPE || !type || !term_selects(term, canon))
            continue;
        remarshal_as(canon, &canon->root, map_text(term->item, "field"), type);
        has_any = true;
    }
    if (!has_any && canon_is(canon, "argoproj.io", "Rollout"))
        remarshal_as(canon, &canon->root, text_of("spec.template.spec"),
                     known_type(text_of("core/v1/PodSpec")));
}

bool prepare_by_rules(Canon *canon, const Settings *settings) {
    /* Which rules apply is settled before any of them can take the object's name away. */
    bool *selects = arena_array(canon->arena, settings->terms.count, sizeof(bool));
    for (size_t i = 0; i < settings->terms.count; i++)
        selects[i] =
            settings->terms.items[i].clause && term_selects(&settings->terms.items[i], canon);
    for (size_t i = 0; i < settings->terms.count; i++) {
        if (!selects[i])
            continue;
        if (!term_visit(&settings->terms.items[i], canon, (PathVisitor){mark_ignored, NULL}))
            return false;
        sweep_all(canon->root.value);
    }
    bool is_crd = canon_is(canon, "apiextensions.k8s.io", "CustomResourceDefinition");
    if (settings->status == STATUS_IGNORED ||
        (is_crd && settings->status == STATUS_IGNORED_IN_CRDS))
        map_take(canon->root.value, "status");
    remarshal_known_types(canon, settings);
    return true;
}

typedef struct {
    bool has_go_type, is_found;
} ListSearch;

static void note_replaced_list(void *context, const Site *site, bool picked) {
    ListSearch *search = context;
    bool is_in_list = false;
    for (; site->parent && site->parent->parent; site = site->parent)
        is_in_list |= value_is(site->parent->value, VALUE_LIST) &&
                      !(search->has_go_type && site_has_flag(site->parent, PATCH_MERGES));
    search->is_found |= picked && is_in_list && !text_is(site->key, "status");
}

bool rules_pick_in_replaced_list(const Canon *canon, const Settings *settings, bool *picks) {
    ListSearch search = {has_go_type(canon), false};
    for (size_t i = 0; i < settings->terms.count; i++) {
        const Term *term = &settings->terms.items[i];
        if (term->clause && term_selects(term, canon) &&
            !term_visit(term, canon, (PathVisitor){note_replaced_list, &search}))
            return false;
    }
    *picks = search.is_found;
    return true;
}
