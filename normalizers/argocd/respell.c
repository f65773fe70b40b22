#include "normalizers/argocd/respell.h"

#include "normalizers/argocd/apply.h"
#include "normalizers/argocd/settings.h"
#include "normalizers/argocd/stored.h"
#include "normalizers/canon/list.h"

typedef struct {
    Canon *canon;
    ArgoMode mode;
} Respeller;

static bool is_atomic_list(const Site *site) {
    return value_is(site->value, VALUE_LIST) && site_is(site, SCHEMA_LIST) && apply_replaces(site);
}

/* Whether the sync sets the value as one piece, so that how it is written inside can't matter.
 * Under a server-side diff the sync may be of either sort. */
static bool is_replaced(const Respeller *respeller, const Site *site) {
    if (respeller->mode == ARGO_MODE_LEGACY)
        return value_is(site->value, VALUE_LIST) && site_is(site, SCHEMA_LIST);
    return is_atomic_list(site) || (respeller->mode == ARGO_MODE_SERVER_SIDE_APPLY &&
                                    value_is(site->value, VALUE_MAP) && apply_replaces(site));
}

/* An empty value that a sync merges into the live one changes nothing. Any other takes back what
 * someone has set there by hand, and so has to stay. */
static bool has_no_effect(const Respeller *respeller, const Site *site) {
    const Schema *schema = site_schema(site);
    bool is_merged_map = (site_is(site, SCHEMA_MAP) || site_is(site, SCHEMA_STRUCT)) &&
                         !site_has_flag(site, APPLY_REPLACES) && !schema->atomic;
    if (site->value->type == VALUE_MAP)
        return is_merged_map;
    bool is_described = is_merged_map && (schema->field_count || schema->type == SCHEMA_MAP);
    return respeller->mode == ARGO_MODE_SERVER_SIDE_APPLY &&
           (is_described || site_has_flag(site, APPLY_MERGES));
}

/* Argo CD does not know the defaults of a CRD's list keys, and takes an item that leaves one out
 * for another item. */
static void write_default_keys(Canon *canon, const Site *item) {
    const Schema *list = item->parent && !item->key.data ? site_schema(item->parent) : NULL;
    if (!list || !list->custom || !value_is(item->value, VALUE_MAP))
        return;
    for (const char *const *name = list->keys; name && *name; name++) {
        Site key = site_get(item, *name);
        if (!key.value && site_default(canon->arena, &key))
            canon_set(canon, &key, value_copy(canon->arena, site_default(canon->arena, &key)),
                      "the server fills it in");
    }
}

static void fill_atomic_lists(Canon *canon, const Site *site) {
    if (is_atomic_list(site)) {
        fill_in(canon, site, FILL_DEFAULTS);
        return;
    }
    write_default_keys(canon, site);
    for (size_t i = 0; site->field && i < site_count(site); i++) {
        Site child = site_child(site, i);
        fill_atomic_lists(canon, &child);
    }
}

/* The legacy diff overlooks defaults. They are written all the same where that is safe in every
 * mode, because a plugin is not told which mode its application is in. */
static void respell_replaced(const Respeller *respeller, const Site *site) {
    Canon *canon = respeller->canon;
    if (canon->known)
        round_trip(canon, site, UNKNOWN_FIELDS_STAY);
    if (respeller->mode == ARGO_MODE_LEGACY)
        fill_atomic_lists(canon, site);
    else
        fill_in(canon, site, FILL_DEFAULTS);
}

/* A field that the schema lacks stays. It is a mistake, and being OutOfSync is its only sign. */
static void respell_untyped(const Respeller *respeller, const Site *site) {
    Canon *canon = respeller->canon;
    write_default_keys(canon, site);
    for (size_t i = 0; !site_is(site, SCHEMA_FREE) && i < site_count(site); i++) {
        Site child = site_child(site, i);
        if (is_left_out(&child) && has_no_effect(respeller, &child))
            canon_drop(canon, &child, "the server does not store it");
        else if (is_replaced(respeller, &child))
            respell_replaced(respeller, &child);
        else if (child.field)
            respell_untyped(respeller, &child);
    }
    if (site_count(site))
        canon_sweep(canon, site);
    else
        respell_scalar(canon, site);
}

/* Argo CD does the rest itself for a kind that it has a Go type for. */
static void respell_scalars(Canon *canon, const Site *site) {
    for (size_t i = 0; site->field && i < site_count(site); i++) {
        Site child = site_child(site, i);
        respell_scalars(canon, &child);
    }
    respell_scalar(canon, site);
}

/* Argo CD runs the defaulting functions, but does not add what Go writes for an unset field. */
static void fill_replaced(const Respeller *respeller, const Site *site) {
    bool is_set_whole = respeller->mode == ARGO_MODE_SERVER_SIDE_APPLY
                            ? apply_replaces(site)
                            : is_atomic_list(site) && !site_has_flag(site, PATCH_MERGES);
    if (is_set_whole)
        fill_always_written(respeller->canon, site);
    for (size_t i = 0; !is_set_whole && site->field && i < site_count(site); i++) {
        Site child = site_child(site, i);
        fill_replaced(respeller, &child);
    }
}

static void visit_if_blank(Canon *canon, const Site *parent, const char *key,
                           void (*visit)(Canon *, const Site *)) {
    Site site = site_get(parent, key);
    if (site.value && (site.value->type == VALUE_NULL || value_is_zero(site.value)))
        visit(canon, &site);
}

void visit_blanks(Canon *canon, void (*visit)(Canon *, const Site *)) {
    Site spec = site_get(&canon->root, "spec");
    if (canon_is(canon, "", "Service")) {
        Site ports = site_get(&spec, "ports");
        for (size_t i = 0; i < list_count(ports.value); i++) {
            Site port = site_item(&ports, i);
            visit_if_blank(canon, &port, "nodePort", visit);
        }
        visit_if_blank(canon, &spec, "clusterIP", visit);
        visit_if_blank(canon, &spec, "clusterIPs", visit);
        visit_if_blank(canon, &spec, "healthCheckNodePort", visit);
    } else if (canon_is(canon, "", "PersistentVolumeClaim")) {
        visit_if_blank(canon, &spec, "volumeName", visit);
    } else if (canon_is(canon, "rbac.authorization.k8s.io", "ClusterRole") &&
               value_is_set(map_get(canon->root.value, "aggregationRule"))) {
        visit_if_blank(canon, &canon->root, "rules", visit);
    }
}

static void remove_blank(Canon *canon, const Site *site) {
    canon_remove(canon, site, "the cluster fills it in, as it does when it is left out");
}

void respell_for_argocd(Canon *canon, ArgoMode mode) {
    Policy policy = *canon->policy;
    policy.profile = profile_get(PROFILE_COMPARE);
    Canon bare;
    open_as_written(&bare, &policy, canon->arena, canon->root.value, canon->error);
    bare.shows_secrets = canon->shows_secrets;
    bare.listener = canon->listener;
    bare.listener_context = canon->listener_context;
    bare.author = "argocd";
    Respeller respeller = {&bare, settings_mode_for(mode, canon->root.value)};
    if (has_go_type(&bare))
        respell_scalars(&bare, &bare.root);
    else
        respell_untyped(&respeller, &bare.root);
    visit_blanks(&bare, remove_blank);
    if (respeller.mode == ARGO_MODE_SERVER_SIDE_DIFF)
        return;
    name_claim_templates(&bare);
    if (has_go_type(&bare))
        fill_replaced(&respeller, &bare.root);
}
