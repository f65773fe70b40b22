#include "plugin/sources/tools/kustomize_schema.h"

#include "src/read/manifest.h"

#include <ctype.h>

/* A target's fields are regular expressions. */
static bool is_literal(Text text) {
    for (size_t i = 0; i < text.size; i++)
        if (!isalnum((unsigned char)text.data[i]) && text.data[i] != '.' && text.data[i] != '-')
            return false;
    return text.size > 0;
}

static bool is_custom_group(Text group) {
    return is_literal(group) && text_contains(group, ".") && !text_contains(group, "..") &&
           (!text_ends(group, ".k8s.io") || text_is(group, "gateway.networking.k8s.io"));
}

static bool is_custom(const Value *object) {
    return is_custom_group(manifest_group(map_text(object, "apiVersion")));
}

void patch_survey_add(PatchSurvey *survey, const Value *target, const Value *patch) {
    Text kind = map_text(target, "kind");
    survey->needs_schema |= !patch;
    for (size_t i = 0; i < list_count(patch); i++) {
        if (patch->items[i]->type == VALUE_LIST) /* a JSON patch */
            continue;
        survey->merges = true;
        if (is_custom(patch->items[i]) && (!target || is_custom_group(map_text(target, "group"))))
            continue;
        if (is_custom(patch->items[i]) && is_literal(kind) && !text_contains(kind, "."))
            VECTOR_PUSH(survey->kinds) = kind.data;
        else
            survey->needs_schema = true;
    }
}

/* kustomize also looks up a mapping inside a custom resource, if that has an apiVersion and a kind.
 * What it finds matters only to lists. */
static bool has_known_list(const Value *value, bool is_known) {
    is_known |= map_get(value, "kind") && map_get(value, "apiVersion") && !is_custom(value);
    for (size_t i = 0; i < map_count(value); i++)
        if (has_known_list(value->members[i].value, is_known))
            return true;
    return is_known && value->type == VALUE_LIST;
}

bool patch_survey_is_refuted(const PatchSurvey *survey, const Documents *documents, size_t first) {
    for (size_t i = first; i < documents->count; i++) {
        const Value *object = documents->items[i].object;
        if (is_custom(object) && has_known_list(object, false))
            return true;
        for (size_t j = 0; !is_custom(object) && j < survey->kinds.count; j++)
            if (text_is(map_text(object, "kind"), survey->kinds.items[j]))
                return true;
    }
    return false;
}
