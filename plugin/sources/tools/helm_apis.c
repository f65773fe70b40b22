#include "plugin/sources/tools/helm_apis.h"

#include "plugin/sources/tools/chart_package.h"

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

/* Only Helm's own KubeVersion prints as a version, so a chart that prints it keeps Helm's APIs. */
static bool prints_version(Text text) {
    return text_contains(text, "Capabilities.KubeVersion }}") ||
           text_contains(text, "Capabilities.KubeVersion -}}") ||
           text_contains(text, "Capabilities.KubeVersion}}");
}

static bool is_package(Text path) {
    return text_is(path, PACKAGED_CHART) ||
           (text_ends(path, ".tgz") && text_contains(path, "/charts/"));
}

bool helm_apis_template(Workspace *workspace, const ToolFiles *files, Strings apis, Text *out,
                        Error *error) {
    *out = text_of("");
    for (size_t i = 0; i < files->list.count; i++) {
        Text text = files->list.items[i]->text;
        if (is_package(text_of(files->list.items[i]->path)) &&
            !package_unzip(workspace, text, &text, error))
            return false;
        if (prints_version(text))
            return true;
    }
    size_t count = apis.count;
    for (size_t i = 0; i < apis.count; i++)
        for (const char *at = apis.items[i]; *at; at++)
            count += *at == ',';
    *out = arena_format(files->arena, TEMPLATE_TEXT, count);
    return true;
}
