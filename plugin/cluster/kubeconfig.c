#include "plugin/cluster/kubeconfig.h"

#include "src/read/documents.h"

#include <stdlib.h>

static const char *server_of(const Cluster *cluster, const Value *config, const Value *context) {
    const char *name = cluster_flag(cluster, "--cluster", map_text(context, "cluster").data);
    const Value *clusters = map_get(config, "clusters");
    const char *server = "";
    for (size_t i = 0; i < list_count(clusters); i++)
        if (text_is(map_text(clusters->items[i], "name"), name))
            server = value_text(map_dig(clusters->items[i], "cluster.server")).data;
    return cluster_flag(cluster, "--server", cluster_flag(cluster, "-s", server));
}

bool kubeconfig_contexts(Cluster *cluster, KubeContexts *contexts, Error *error) {
    static const char *const view[] = {"config", "view", "--output=json", NULL};
    Buffer out = {0};
    Value *documents = NULL;
    bool ok =
        cluster_call(cluster, "read the kubeconfig", view, NULL, &out, error) &&
        documents_parse(buffer_text(&out), KUBECTL_OUTPUT, &cluster->arena, &documents, error);
    buffer_free(&out);
    const Value *config = list_count(documents) ? documents->items[0] : NULL;
    const Value *list = map_get(config, "contexts");
    const char *current =
        cluster_flag(cluster, "--context", map_text(config, "current-context").data);
    for (size_t i = 0; i < list_count(list); i++) {
        Text name = map_text(list->items[i], "name");
        const Value *context = map_get(list->items[i], "context");
        Text namespace = map_text(context, "namespace");
        VECTOR_PUSH(*contexts) = (KubeContext){
            .name = name.data,
            .server = server_of(cluster, config, context),
            .namespace = namespace.size ? namespace.data : "default",
            .is_current = text_is(name, current),
        };
    }
    return ok;
}

bool kubeconfig_current(Cluster *cluster, KubeContext *context, Error *error) {
    KubeContexts contexts = {0};
    bool ok = kubeconfig_contexts(cluster, &contexts, error);
    *context = (KubeContext){"", server_of(cluster, NULL, NULL), "default", true};
    for (size_t i = 0; i < contexts.count; i++)
        if (contexts.items[i].is_current)
            *context = contexts.items[i];
    free(contexts.items);
    return ok;
}
