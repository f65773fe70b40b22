#include "normalizers/deployers/helm.h"

bool helm_is_hook(const Value *object) {
    return map_get(map_dig(object, "metadata.annotations"), HELM_HOOK);
}

const char *helm_spares(const Removal *removal) {
    Text policy = text_trim(annotation_of(removal->object, "helm.sh/resource-policy"));
    return text_is(policy, "keep") ? "helm.sh/resource-policy: keep" : NULL;
}

static void read_trackers(Trackers *trackers, const Value *live) {
    trackers_add(trackers, &helm_deployer, annotation_of(live, "meta.helm.sh/release-namespace"),
                 annotation_of(live, HELM_RELEASE_NAME), false);
}

const Deployer helm_deployer = {
    .managers = "helm*",
    .creator = "helm",
    .is_hook = helm_is_hook,
    .read_trackers = read_trackers,
    .selector = HELM_SELECTOR,
};
