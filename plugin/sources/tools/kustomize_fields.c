#include "plugin/sources/tools/kustomize_fields.h"

#include <stdlib.h>

const ReferenceField kustomization_fields[] = {
    {"resources", REFERENCE_RESOURCE},
    {"bases", REFERENCE_RESOURCE},
    {"components", REFERENCE_COMPONENT},
    {"generators", REFERENCE_PLUGIN},
    {"transformers", REFERENCE_PLUGIN},
    {"validators", REFERENCE_PLUGIN},
    {"crds", REFERENCE_FILE},
    {"configurations", REFERENCE_FILE},
    {"openapi.path", REFERENCE_FILE},
    {"patches.path", REFERENCE_FILE},
    {"patchesJson6902.path", REFERENCE_FILE},
    {"patchesStrategicMerge", REFERENCE_PATCH},
    {"replacements.path", REFERENCE_FILE},
    {"configMapGenerator.files", REFERENCE_KEYED_FILE},
    {"configMapGenerator.envs", REFERENCE_ENV_FILE},
    {"configMapGenerator.env", REFERENCE_ENV_FILE},
    {"secretGenerator.files", REFERENCE_KEYED_FILE},
    {"secretGenerator.envs", REFERENCE_ENV_FILE},
    {"secretGenerator.env", REFERENCE_ENV_FILE},
    {"helmCharts.valuesFile", REFERENCE_FILE},
    {"helmCharts.additionalValuesFiles", REFERENCE_FILE},
    {0},
};

const ReferenceField kustomize_plugin_fields[] = {
    {"path", REFERENCE_FILE},           {"paths", REFERENCE_PATCH},
    {"targetFilePath", REFERENCE_FILE}, {"replacements.path", REFERENCE_FILE},
    {"files", REFERENCE_KEYED_FILE},    {"envs", REFERENCE_ENV_FILE},
    {"valuesFile", REFERENCE_FILE},     {"additionalValuesFiles", REFERENCE_FILE},
    {"env", REFERENCE_ENV_FILE},        {0},
};

/* Go matches the key of a field in any case, and takes a long s and a Kelvin sign for letters. */
static bool is_key(Text key, Text name) {
    size_t matched = 0;
    for (; key.size && matched < name.size; matched++) {
        bool is_s = text_starts(key, "\xC5\xBF");
        bool is_k = text_starts(key, "\xE2\x84\xAA");
        const char *other = is_s ? "s" : "k";
        if (strncasecmp(is_s || is_k ? other : key.data, name.data + matched, 1) != 0)
            return false;
        key = text_from(key, 1U + is_s + 2U * is_k);
    }
    return !key.size && matched == name.size;
}

void kustomize_field_values(Value *value, Text keys, FieldValues *found) {
    for (size_t i = 0; i < list_count(value); i++)
        kustomize_field_values(value->items[i], keys, found);
    if (!keys.size && value_is_set(value) && value->type != VALUE_LIST)
        VECTOR_PUSH(*found) = value;
    Text name = text_split(&keys, '.');
    for (size_t i = 0; name.size && i < map_count(value); i++)
        if (is_key(value->members[i].key, name))
            kustomize_field_values(value->members[i].value, keys, found);
}

bool kustomize_field_has(Value *document, const char *keys, bool (*test)(Text text)) {
    FieldValues found = {0};
    kustomize_field_values(document, text_of(keys), &found);
    bool has = false;
    for (size_t i = 0; i < found.count; i++)
        has |= !test || test(value_text(found.items[i]));
    free(found.items);
    return has;
}
