#include "plugin/cluster/deployed.h"

#include "src/read/documents.h"
#include "src/read/manifest.h"

static bool check_one(const Value *found, const char *name, Error *error) {
    if (!list_count(found))
        return name ? fail(error, "the cluster has no Application named '%s'", name)
                    : fail(error, "the cluster has no Application");
    return !name || found->count == 1 ||
           fail(error, "both %s and %s have an Application named '%s'; pass -n to say which",
                manifest_namespace(found->items[0]).data, manifest_namespace(found->items[1]).data,
                name);
}

bool deployed_list_applications(Cluster *cluster, const char *namespace, const char *name,
                                Value **applications, Error *error) {
    Arena *arena = &cluster->arena;
    const char *slash = name ? strchr(name, '/') : NULL;
    if (slash) { /* as `argocd app list` prints it */
        namespace = arena_text(arena, (Text){name, (size_t)(slash - name)}).data;
        name = slash + 1;
    }
    const char *arguments[] = {
        "get",
        "applications.argoproj.io",
        "--output=json",
        namespace ? arena_format(arena, "--namespace=%s", namespace).data : "--all-namespaces",
        name ? arena_format(arena, "--field-selector=metadata.name=%s", name).data : NULL,
        NULL,
    };
    Buffer out = {0};
    bool ok = cluster_call(cluster, "list Argo CD's Applications", arguments, NULL, &out, error) &&
              documents_parse(buffer_text(&out), KUBECTL_OUTPUT, arena, applications, error) &&
              check_one(*applications, name, error);
    buffer_free(&out);
    return ok;
}

const Value *deployed_settings(Cluster *cluster, const Value *application,
                               void (*warn)(const char *message)) {
    const char *const *names = argocd_deployer.config_maps;
    Arena *arena = &cluster->arena;
    Text controllers = value_text(map_dig(application, "status.controllerNamespace"));
    Text namespace = controllers.size ? controllers : manifest_namespace(application);
    Value *settings = value_new(arena, VALUE_LIST);
    for (size_t i = 0; names[i]; i++) {
        Error error;
        Value *found = NULL;
        const Value *name = object_reference(arena, text_of("v1"), text_of("ConfigMap"), namespace,
                                             text_of(names[i]));
        bool is_read = live_get(cluster, name, arena, &found, &error);
        if (found)
            list_append(arena, settings, found);
        else if (!is_read || i == 0)
            warn(arena_format(arena,
                              "warning: %s/%s was not read, so the verdict assumes Argo CD's "
                              "defaults; pass it with --rules",
                              namespace.data, names[i])
                     .data);
    }
    return settings;
}

/* An Application may live outside Argo CD's namespace, and plain manifests name none. */
const Value *deployed_tracking(Cluster *cluster, const Origin *application,
                               void (*warn)(const char *message)) {
    Arena *arena = &cluster->arena;
    Text own = manifest_namespace(application ? application->declaration : NULL);
    if (!own.size && application && application->parent && application->parent->namespace)
        own = text_of(application->parent->namespace);
    Text namespaces[] = {own, text_of("argocd")};
    Value *found = NULL;
    Error error;
    bool is_refused = false;
    for (size_t i = !own.size; !found && i < COUNT_OF(namespaces); i++) {
        const Value *name =
            object_reference(arena, text_of("v1"), text_of("ConfigMap"), namespaces[i],
                             text_of(argocd_deployer.config_maps[0]));
        is_refused |= !live_get(cluster, name, arena, &found, &error);
    }
    if (application && is_refused && !found)
        warn("warning: argocd-cm was not read, so Argo CD's usual tracking is assumed; pass it "
             "with --rules");
    return found;
}

bool deployed_fetch_rest(LiveObjects *live, const Value *application, Error *error) {
    Arena *arena = &live->cluster->arena;
    const Value *resources = map_dig(application, "status.resources");
    Value *names = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < list_count(resources); i++) {
        const Value *resource = resources->items[i];
        Text group = map_text(resource, "group");
        Text api_version = arena_format(arena, "%s%s%s", group.data, group.size ? "/" : "",
                                        map_text(resource, "version").data);
        Value *name = object_reference(arena, api_version, map_text(resource, "kind"),
                                       map_text(resource, "namespace"), map_text(resource, "name"));
        if (!table_get(&live->origins, live_key(arena, name)))
            list_append(arena, names, name);
    }
    return live_fetch(live, live->cluster, names, &live->json, error);
}
