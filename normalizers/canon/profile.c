#include "normalizers/canon/profile.h"

#include "normalizers/canon/list.h"

static const Normalizer *const no_normalizers[] = {NULL};
static const char *const no_packs[] = {NULL};

/* Where both sides have been through the server, whatever differs is something that the apply would
 * store. Even a new order or spelling is: it restarts a StatefulSet's Pods. That leaves only the
 * server's bookkeeping to hide, and what the user's own rules name. */
static const Normalizer *const bookkeeping_normalizers[] = {
    &server_metadata_normalizer, &status_normalizer, &rules_normalizer, NULL};

/* The other packs convert objects and rely on webhooks, which the next cluster may lack. */
static const char *const bookkeeping_packs[] = {"argo-cd", "cert-manager",    "flux",
                                                "helm",    "rollout-restart", NULL};

/* A pair runs unsent-nulls itself, since it knows which nulls git still has. */
static const Normalizer *const not_in_a_pair[] = {&unsent_nulls_normalizer, NULL};
static const Normalizer *const not_in_an_export[] = {&list_order_normalizer, NULL};

/* A cluster may not serve the new API version, and it stores a list in the order that it got. */
static const Normalizer *const not_in_a_revision[] = {
    &unsent_nulls_normalizer, &crd_conversion_normalizer, &hpa_conversion_normalizer,
    &list_order_normalizer, NULL};

/* In a patch, a default overrides the base and a null deletes from it. */
static const Normalizer *const spelling_normalizers[] = {&server_metadata_normalizer,
                                                         &rules_normalizer, &quantities_normalizer,
                                                         &spelling_normalizer, NULL};

#define SIDE_OF_A_PAIR                                                                             \
    .except_normalizers = not_in_a_pair, .keeps_assigned = true, .finds_crds = true

static const Profile profiles[] = {
    [PROFILE_COMPARE] = {.form = FORM_COMPARE},
    [PROFILE_APPLY] = {.form = FORM_APPLY},
    [PROFILE_ARGOCD] = {.form = FORM_APPLY},
    [PROFILE_EXPORT] = {.only_packs = bookkeeping_packs,
                        .except_normalizers = not_in_an_export,
                        .keeps_assigned = true,
                        .keeps_empty_lists = true},
    [PROFILE_AS_WRITTEN] = {.keeps_assigned = true},
    [PROFILE_PATCH] = {.only_normalizers = no_normalizers},
    [PROFILE_PAIR] = {SIDE_OF_A_PAIR, .excuses = true},
    [PROFILE_STRICT_PAIR] = {SIDE_OF_A_PAIR, .keeps_empty_lists = true},
    [PROFILE_SERVER_PAIR] = {SIDE_OF_A_PAIR, .only_normalizers = bookkeeping_normalizers,
                             .only_packs = no_packs, .keeps_empty_lists = true,
                             .keeps_unknown_status = true},
    [PROFILE_REVISION] = {.except_normalizers = not_in_a_revision,
                          .keeps_assigned = true,
                          .keeps_empty_lists = true,
                          .keeps_unknown_status = true,
                          .is_as_stored = true},
    [PROFILE_SOURCE] = {.only_normalizers = spelling_normalizers,
                        .only_packs = no_packs,
                        .is_as_stored = true},
};

const Profile *profile_get(ProfileId id) {
    return &profiles[id];
}

static bool is_listed(const Normalizer *normalizer, const Normalizer *const *list) {
    while (list && *list && *list != normalizer)
        list++;
    return list && *list;
}

bool profile_runs(const Profile *profile, const Normalizer *normalizer) {
    return (!profile->only_normalizers || is_listed(normalizer, profile->only_normalizers)) &&
           !is_listed(normalizer, profile->except_normalizers) &&
           (profile->form == FORM_COMPARE || normalizer->shapes_apply_form);
}

bool profile_uses_pack(const Profile *profile, const Pack *pack) {
    return !profile->only_packs || text_among(text_of(pack->name), profile->only_packs);
}
