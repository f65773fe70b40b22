/* A kind that no schema knows counts as namespaced, as most custom resources are. */
#include "normalizers/canon/list.h"

static void normalize_namespace(Canon *canon) {
    const char *default_namespace = canon->policy->namespace;
    Site metadata = site_get(&canon->root, "metadata");
    Site namespace = site_get(&metadata, "namespace");
    if (canon_kind(canon) && !canon_kind(canon)->namespaced)
        canon_remove(canon, &namespace, "the kind is cluster-scoped");
    else if (default_namespace && !value_text(namespace.value).size)
        canon_set(canon, &namespace, value_new_string(canon->arena, text_of(default_namespace)),
                  "the object names none");
}

const Normalizer namespace_normalizer = {
    .name = "namespace",
    .summary = "supplies the namespace from -n, and drops a cluster-scoped object's",
    .shapes_apply_form = true,
    .prepare = normalize_namespace,
};
