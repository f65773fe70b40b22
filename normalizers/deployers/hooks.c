#include "normalizers/deployers/hooks.h"

#include <strings.h>

static Text annotation(const Value *object, const char *key) {
    return map_text(map_dig(object, "metadata.annotations"), key);
}

bool is_hook(const Value *object) {
    Text argo_cd = text_trim(annotation(object, "argocd.argoproj.io/hook"));
    Text helm = text_trim(annotation(object, "helm.sh/hook"));
    return argo_cd.size ? !text_is(argo_cd, "Skip") : helm.size && !text_is(helm, "crd-install");
}

bool is_hook_or_skipped(const Value *object) {
    return is_hook(object) || text_trim(annotation(object, "argocd.argoproj.io/hook")).size;
}

bool is_recreated_on_change(const Value *object) {
    static const char flux_force[] = "kustomize.toolkit.fluxcd.io/force";
    Text label = map_text(map_dig(object, "metadata.labels"), flux_force);
    return is_hook(object) ||
           text_contains(annotation(object, "argocd.argoproj.io/sync-options"), "Force=true") ||
           strcasecmp(annotation(object, flux_force).data, "enabled") == 0 ||
           strcasecmp(label.data, "enabled") == 0;
}
