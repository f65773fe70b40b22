#include "normalizers/list.h"

const Normalizer *const normalizers[] = {
    /* Up to the rules: what gives them the object as Argo CD would see it. */
    &server_metadata_normalizer,
    &namespace_normalizer,
    &rules_normalizer,
    /* What the cluster writes. A rule's `keep` holds from here on. */
    &status_normalizer,
    &assigned_normalizer,
    /* At each value: first what is inside it, then its spelling, then whether it is empty. */
    &defaults_normalizer,
    &list_order_normalizer,
    &quantities_normalizer,
    &spelling_normalizer,
    &zero_values_normalizer,
    &empty_lists_normalizer,
    &nulls_normalizer,
    &unknown_fields_normalizer,
    NULL,
};
