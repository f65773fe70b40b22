#include "plugin/cluster/cluster.h"

#include <stdlib.h>

void cluster_open(Cluster *cluster, Words flags) {
    *cluster = (Cluster){.flags = flags};
}

void cluster_close(Cluster *cluster) {
    proxy_stop(cluster->proxy);
    free(cluster->flags.items);
    free(cluster->versions.items);
    free((void *)cluster->down_apis.items);
    free((void *)cluster->resources.items);
    table_free(&cluster->kinds);
    table_free(&cluster->lookups);
    arena_free(&cluster->arena);
}

const char *cluster_flag(const Cluster *cluster, const char *flag, const char *otherwise) {
    const Words *words = &cluster->flags;
    for (size_t i = 0; i < words->count; i++) {
        if (!text_starts(text_of(words->items[i]), flag))
            continue;
        const char *rest = words->items[i] + strlen(flag);
        if (!*rest && i + 1 < words->count)
            otherwise = words->items[++i];
        else if (*rest == '=' || flag[1] != '-')
            otherwise = rest + (*rest == '=');
    }
    return otherwise;
}

bool cluster_run(const Cluster *cluster, Child kubectl, int *status, Error *error) {
    Words argv = {0};
    VECTOR_PUSH(argv) = "kubectl";
    words_append(&argv, kubectl.argv);
    for (size_t i = 0; i < cluster->flags.count; i++)
        VECTOR_PUSH(argv) = cluster->flags.items[i];
    VECTOR_PUSH(argv) = NULL;
    kubectl.argv = argv.items;
    bool ok = status ? child_status(&kubectl, status, error) : child_run(&kubectl, error);
    free(argv.items);
    return ok;
}

bool cluster_call(const Cluster *cluster, const char *purpose, const char *const *arguments,
                  const Text *input, Buffer *out, Error *error) {
    return cluster_run(cluster, (Child){.argv = arguments, .input = input, .out = out}, NULL,
                       error) ||
           fail(error, "cannot %s: %s", purpose, error->message);
}

bool cluster_namespace(Cluster *cluster, const char **namespace, Error *error) {
    static const char *const view[] = {"config", "view", "--minify",
                                       "--output=jsonpath={.contexts[0].context.namespace}", NULL};
    Buffer name = {0};
    bool ok = cluster_call(cluster, "tell the namespace of objects that name none, without -n",
                           view, NULL, &name, error);
    *namespace = name.size ? arena_text(&cluster->arena, buffer_text(&name)).data : "default";
    buffer_free(&name);
    return ok;
}
