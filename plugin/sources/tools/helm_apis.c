#include "plugin/sources/tools/helm_apis.h"

/* Helm appends --api-versions to its own list, and a slice of that list keeps its method Has. A
 * copy of KubeVersion would lose its methods, so those become members. */
#define TEMPLATE_TEXT                                                                              \
    "{{- define \"kubecanon.capabilities\" }}\n"                                                   \
    "{{- $_ := set .chart \"Capabilities\" .seen }}\n"                                             \
    "{{- range .chart.Subcharts }}\n"                                                              \
    "{{- template \"kubecanon.capabilities\" dict \"chart\" . \"seen\" $.seen }}\n"                \
    "{{- end }}{{ end }}\n"                                                                        \
    "{{- $all := .Capabilities.APIVersions }}{{ $k := .Capabilities.KubeVersion }}\n"              \
    "{{- $version := dict \"Version\" $k.Version \"GitVersion\" $k.Version"                        \
    " \"String\" $k.Version \"Major\" $k.Major \"Minor\" $k.Minor }}\n"                            \
    "{{- $seen := dict \"APIVersions\" (slice $all (sub (len $all) %zu))"                          \
    " \"KubeVersion\" $version \"HelmVersion\" .Capabilities.HelmVersion }}\n"                     \
    "{{- template \"kubecanon.capabilities\" dict \"chart\" . \"seen\" $seen -}}\n"

static bool mentions(const ToolFiles *files, const char *words) {
    for (size_t i = 0; i < files->list.count; i++)
        if (text_contains(files->list.items[i]->text, words))
            return true;
    return false;
}

/* Only Helm's own KubeVersion prints as a version, so a chart that prints it keeps Helm's APIs. */
static bool prints_version(const ToolFiles *files) {
    return mentions(files, "Capabilities.KubeVersion }}") ||
           mentions(files, "Capabilities.KubeVersion -}}") ||
           mentions(files, "Capabilities.KubeVersion}}");
}

const char *helm_apis_template(const ToolFiles *files, Strings apis) {
    size_t count = apis.count;
    for (size_t i = 0; i < apis.count; i++)
        for (const char *at = apis.items[i]; *at; at++)
            count += *at == ',';
    return prints_version(files) ? "" : arena_format(files->arena, TEMPLATE_TEXT, count).data;
}
