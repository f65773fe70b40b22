#include "plugin/sources/tools/kustomize_checks.h"

#include "plugin/sources/tools/kustomize_fields.h"

bool kustomize_check_plugin(Value *plugin, Error *error) {
    Text kind = map_text(plugin, "kind");
    if (!text_is(map_text(plugin, "apiVersion"), "builtin") || text_starts(kind, "Helm") ||
        kustomize_field_has(plugin, "items", NULL))
        return fail(error,
                    "the plugin %s would run a program, and kubecanon runs none for a repository",
                    kind.data);
    return true;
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

static bool is_unsafe_repository(Text url) {
    return url.size && !text_starts(url, "https://") && !text_starts(url, "http://") &&
           !text_starts(url, "oci://");
}

/* kustomize hands these to Helm as they are. */
bool kustomize_check_charts(Value *kustomization, Error *error) {
    static const char *const refused[] = {"helmGlobals.configHome", "helmChartInflationGenerator"};
    static const char *const words[] = {"helmCharts.name", "helmCharts.releaseName",
                                        "helmCharts.version"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (kustomize_field_has(kustomization, refused[i], NULL))
            return fail(error, "%s could run a program, and kubecanon runs none for a repository",
                        refused[i]);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (kustomize_field_has(kustomization, words[i], is_unsafe_word))
            return fail(error, "%s is a flag or a path, not a name", words[i]);
    return !kustomize_field_has(kustomization, "helmCharts.repo", is_unsafe_repository) ||
           fail(error, "helmCharts.repo is not an http, https or oci URL");
}
