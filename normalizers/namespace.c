/* A kind that no schema knows counts as namespaced, as most custom resources are. */
#include "normalizers/list.h"

static void settle_namespace(Canon *canon) {
    const char *fallback = canon->policy->namespace;
    Site metadata = site_get(&canon->root, "metadata");
    Site namespace = site_get(&metadata, "namespace");
    if (canon->known && !canon->known->namespaced)
        canon_remove(canon, &namespace, "the kind is cluster-scoped");
    else if (fallback && !value_text(namespace.value).size)
        canon_set(canon, &namespace, value_new_string(canon->arena, text_of(fallback)),
                  "the object names none");
}

const Normalizer namespace_normalizer = {
    .name = "namespace",
    .summary = "supplies the namespace from -n, and drops a cluster-scoped object's",
    .shapes_apply_form = true,
    .prepare = settle_namespace,
};
