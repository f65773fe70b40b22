/* Every normalizer. list.c puts them in order. */
#ifndef KUBECANON_NORMALIZER_LIST_H
#define KUBECANON_NORMALIZER_LIST_H

#include "normalizers/canon/normalizer.h"

extern const Normalizer aliases_normalizer;
extern const Normalizer assigned_normalizer;
extern const Normalizer cluster_marks_normalizer;
extern const Normalizer crd_conversion_normalizer;
extern const Normalizer defaults_normalizer;
extern const Normalizer discarded_normalizer;
extern const Normalizer empty_lists_normalizer;
extern const Normalizer hpa_conversion_normalizer;
extern const Normalizer ip_families_normalizer;
extern const Normalizer job_normalizer;
extern const Normalizer limit_range_normalizer;
extern const Normalizer list_order_normalizer;
extern const Normalizer namespace_normalizer;
extern const Normalizer nulls_normalizer;
extern const Normalizer pod_admission_normalizer;
extern const Normalizer pod_defaults_normalizer;
extern const Normalizer pod_label_keys_normalizer;
extern const Normalizer quantities_normalizer;
extern const Normalizer rules_normalizer;
extern const Normalizer server_metadata_normalizer;
extern const Normalizer spelling_normalizer;
extern const Normalizer status_normalizer;
extern const Normalizer string_data_normalizer;
extern const Normalizer template_labels_normalizer;
extern const Normalizer unknown_fields_normalizer;
extern const Normalizer unsent_nulls_normalizer;
extern const Normalizer zero_values_normalizer;

/* Whether the status normalizer drops the status of objects of this kind, which may be NULL. */
bool status_is_the_servers(const Policy *policy, const Kind *known, bool builtin);

/* Whether the server stores something for a null at this site. */
bool null_would_be_stored(const Site *site);

/* What unsent-nulls does, but only for the nulls that the raw manifest `wanted` still has, unless
 * that is NULL. It goes before canon_prepare. */
void unsent_nulls_restore(Canon *live, const Value *wanted);

#endif
