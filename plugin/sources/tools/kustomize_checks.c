#include "plugin/sources/tools/kustomize_checks.h"

#include "plugin/sources/tools/kustomize_fields.h"

#include <stdlib.h>

bool kustomize_is_builtin(Value *plugin) {
    Text kind = map_text(plugin, "kind");
    return text_is(map_text(plugin, "apiVersion"), "builtin") &&
           (!text_starts(kind, "Helm") || text_is(kind, HELM_GENERATOR)) &&
           !kustomize_field_has(plugin, "items", NULL);
}

/* Anything more could change a plugin's paths after they were checked. */
bool kustomize_check_plugin_folder(const Value *kustomization, Error *error) {
    static const char *const plain[] = {"apiVersion", "kind",      "metadata",
                                        "resources",  "bases",     "namePrefix",
                                        "nameSuffix", "namespace", NULL};
    for (size_t i = 0; i < map_count(kustomization); i++)
        if (!text_among(kustomization->members[i].key, plain))
            return fail(
                error,
                "it yields transformers or generators, so it may list resources but not have %s",
                kustomization->members[i].key.data);
    return true;
}

static bool is_unsafe_word(Text text) {
    return text_starts(text, "-") || text_starts(text, "/") || text_contains(text, "..");
}

/* kustomize would download the chart itself if it read another place from the fields. */
static bool check_spelling(Value *map, const char *key, Error *error) {
    FieldValues found = {0};
    kustomize_field_values(map, text_of(key), &found);
    bool is_plain = found.count == value_is(map_get(map, key), VALUE_STRING);
    free(found.items);
    return is_plain || fail(error, "a chart's `%s` must be one string, under just that key", key);
}

/* kustomize hands these to Helm as they are. */
bool kustomize_check_chart(Value *chart, Value *globals, Error *error) {
    static const char *const words[] = {"name", "releaseName", "version"};
    if (kustomize_field_has(globals, "configHome", NULL))
        return fail(error,
                    "configHome could run a program, and kubecanon runs none for a repository");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (kustomize_field_has(chart, words[i], is_unsafe_word))
            return fail(error, "a chart's %s is a flag or a path, not a name", words[i]);
    return check_spelling(chart, "name", error) && check_spelling(chart, "version", error) &&
           check_spelling(chart, "repo", error) && check_spelling(globals, "chartHome", error);
}

bool kustomize_check_globals(Value *kustomization, Error *error) {
    static const char *const refused[] = {"helmGlobals.configHome", "helmChartInflationGenerator"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (kustomize_field_has(kustomization, refused[i], NULL))
            return fail(error, "%s could run a program, and kubecanon runs none for a repository",
                        refused[i]);
    return true;
}
