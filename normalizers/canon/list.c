#include "normalizers/canon/list.h"

const Normalizer *const normalizers[] = {
    /* Up to the rules: what gives them the object as Argo CD would see it. */
    &server_metadata_normalizer,
    &unsent_nulls_normalizer,
    &crd_conversion_normalizer,
    &hpa_conversion_normalizer,
    &string_data_normalizer,
    &namespace_normalizer,
    &rules_normalizer,
    /* What the cluster writes. A rule's `keep` holds from here on. */
    &status_normalizer,
    &assigned_normalizer,
    &cluster_marks_normalizer,
    &discarded_normalizer,
    &ip_families_normalizer,
    &job_normalizer,
    &pod_label_keys_normalizer,
    &template_labels_normalizer,
    /* At each value: first what is inside it, then its spelling, then whether it is empty. */
    &aliases_normalizer,
    &defaults_normalizer,
    &list_order_normalizer,
    &quantities_normalizer,
    &spelling_normalizer,
    &zero_values_normalizer,
    &empty_lists_normalizer,
    &nulls_normalizer,
    &unknown_fields_normalizer,
    /* Defaults that are told by comparing values, which must be canonical first. */
    &limit_range_normalizer,
    &pod_defaults_normalizer,
    &pod_admission_normalizer,
    NULL,
};
