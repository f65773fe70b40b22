/* Every normalizer. list.c puts them in order. */
#ifndef KUBECANON_NORMALIZER_LIST_H
#define KUBECANON_NORMALIZER_LIST_H

#include "normalizers/normalizer.h"

extern const Normalizer assigned_normalizer;
extern const Normalizer defaults_normalizer;
extern const Normalizer empty_lists_normalizer;
extern const Normalizer list_order_normalizer;
extern const Normalizer namespace_normalizer;
extern const Normalizer nulls_normalizer;
extern const Normalizer quantities_normalizer;
extern const Normalizer rules_normalizer;
extern const Normalizer server_metadata_normalizer;
extern const Normalizer spelling_normalizer;
extern const Normalizer status_normalizer;
extern const Normalizer unknown_fields_normalizer;
extern const Normalizer zero_values_normalizer;

/* Whether the status normalizer drops the status of objects of this kind, which may be NULL. */
bool status_is_the_servers(const Policy *policy, const Kind *known, bool builtin);

#endif
