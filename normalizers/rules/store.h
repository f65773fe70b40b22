/* What a Rules holds. */
#ifndef KUBECANON_RULES_STORE_H
#define KUBECANON_RULES_STORE_H

#include "normalizers/rules/pack_cache.h"
#include "normalizers/rules/parse.h"

struct Rules {
    Rules *base; /* or NULL; its rules come first */
    Arena arena;
    Queries *queries;
    RuleList own;
    Value *manifests; /* a list of the Kubernetes objects that were given as rules */
    Value *settings;  /* the merged `data` of the ConfigMaps among those and the base's, or NULL */
    bool *is_skipped; /* for each of builtin_packs */
    PackCache *packs; /* the base's, if there is one */
};

#endif
