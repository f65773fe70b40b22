/* What an Engine holds, and the Policy that it gives to the walker. */
#ifndef KUBECANON_CONTEXT_H
#define KUBECANON_CONTEXT_H

#include "normalizers/canon/profile.h"
#include "normalizers/schema/builtin.h"

typedef struct Crds Crds;
typedef struct Rules Rules;

/* An engine under one profile. It borrows everything, so a caller may copy it and change a member.
 */
typedef struct {
    const Profile *profile;
    unsigned hash_version;
    unsigned release; /* the server's minor version of Kubernetes, or 0 */
    ArgoMode argo_mode;
    const char *namespace; /* for namespaced objects that name none, or NULL */
    uint64_t skipped;      /* by --skip: a bit for each normalizer, by its place in the list */
    bool keeps_replicas;   /* even the default, which would override an autoscaler */
    const Crds *crds;
    Rules *rules;
} Policy;

struct Engine {
    Policy policy; /* under PROFILE_COMPARE */
    Crds *crds;
    /* Hears of the jq expressions that were skipped, when the engine is freed. */
    void (*warn)(const char *message);
};

static inline Policy engine_policy(const Engine *engine, ProfileId profile) {
    Policy policy = engine->policy;
    policy.profile = profile_get(profile);
    return policy;
}

/* The last release of Kubernetes whose kinds and fields count. A hash version pins it, and the
 * apply form is the same in every version. */
static inline uint8_t policy_edition(const Policy *policy) {
    static const uint8_t editions[NEWEST_HASH_VERSION + 1] = {[1] = 34, [2] = 34, [3] = 36};
    return editions[policy->profile->form == FORM_APPLY ? OLDEST_HASH_VERSION
                                                        : policy->hash_version];
}

/* NULL for a kind that is not built in, or is of a later edition. */
static inline const Kind *policy_builtin_kind(const Policy *policy, Text api_version, Text name) {
    const Kind *kind = builtin_kind(api_version, name);
    return kind && kind->root.since <= policy_edition(policy) ? kind : NULL;
}

#endif
