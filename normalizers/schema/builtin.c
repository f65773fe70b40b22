#include "normalizers/schema/builtin.h"

#include "normalizers/schema/table.h"

#include <stdlib.h>

typedef struct {
    Text api_version, name;
} KindKey;

static int compare_to_kind(const void *wanted, const void *entry) {
    const KindKey *key = wanted;
    const Kind *kind = entry;
    int order = text_compare(key->name, text_of(kind->name));
    return order ? order : text_compare(key->api_version, text_of(kind->api_version));
}

const Kind *builtin_kind(Text api_version, Text name) {
    KindKey key = {api_version, name};
    return bsearch(&key, table_kinds, table_kind_count, sizeof(Kind), compare_to_kind);
}

static int compare_to_struct(const void *name, const void *entry) {
    const Schema *const *schema = entry;
    return text_compare(*(const Text *)name, text_of((*schema)->name));
}

const Schema *builtin_type(Text name) {
    const Schema *const *found = bsearch(&name, table_structs, table_struct_count,
                                         sizeof(const Schema *), compare_to_struct);
    return found ? *found : NULL;
}
