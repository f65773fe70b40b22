#include "plugin/cluster/cluster.h"

#include "src/write/json.h"

#include <stdlib.h>

void cluster_open(Cluster *cluster, Words flags) {
    *cluster = (Cluster){.flags = flags};
}

void cluster_close(Cluster *cluster) {
    free(cluster->flags.items);
    table_free(&cluster->kinds);
    table_free(&cluster->versions);
    arena_free(&cluster->arena);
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

/* Names travel on standard input, where none of them can be taken for a flag. */
void cluster_write_request(Buffer *requests, Text api_version, Text kind, Text namespace,
                           Text name) {
    json_begin_record(requests);
    json_add_string(requests, "apiVersion", api_version);
    json_add_string(requests, "kind", kind);
    json_open_object(requests, "metadata");
    json_add_string(requests, "name", name);
    json_add_text(requests, "namespace", namespace);
    json_close_object(requests);
    json_end_record(requests);
}

bool cluster_get(const Cluster *cluster, const char *purpose, Text requests, Buffer *out,
                 Error *error) {
    static const char *const get[] = {
        "get", "--filename=-", "--output=json", "--show-managed-fields", "--ignore-not-found", NULL,
    };
    return !requests.size || cluster_call(cluster, purpose, get, &requests, out, error);
}
