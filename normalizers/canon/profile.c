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
#define SIDE_OF_A_PAIR                                                                             \
    .except_normalizer = &unsent_nulls_normalizer, .keeps_assigned = true, .finds_crds = true

static const Profile profiles[] = {
    [PROFILE_COMPARE] = {.form = FORM_COMPARE},
    [PROFILE_APPLY] = {.form = FORM_APPLY},
    [PROFILE_ARGOCD] = {.form = FORM_APPLY},
    [PROFILE_EXPORT] = {.only_packs = bookkeeping_packs,
                        .except_normalizer = &list_order_normalizer,
                        .keeps_assigned = true,
                        .keeps_empty_lists = true},
    [PROFILE_AS_WRITTEN] = {.keeps_assigned = true},
    [PROFILE_PATCH] = {.only_normalizers = no_normalizers},
    [PROFILE_PAIR] = {SIDE_OF_A_PAIR, .excuses = true},
    [PROFILE_STRICT_PAIR] = {SIDE_OF_A_PAIR, .keeps_empty_lists = true},
    [PROFILE_SERVER_PAIR] = {SIDE_OF_A_PAIR, .only_normalizers = bookkeeping_normalizers,
                             .only_packs = no_packs, .keeps_empty_lists = true,
                             .keeps_unknown_status = true},
};

const Profile *profile_get(ProfileId id) {
    return &profiles[id];
}

bool profile_runs(const Profile *profile, const Normalizer *normalizer) {
    const Normalizer *const *only = profile->only_normalizers;
    while (only && *only && *only != normalizer)
        only++;
    return (!only || *only) && normalizer != profile->except_normalizer &&
           (profile->form == FORM_COMPARE || normalizer->shapes_apply_form);
}

bool profile_uses_pack(const Profile *profile, const Pack *pack) {
    return !profile->only_packs || text_among(text_of(pack->name), profile->only_packs);
}
