#include "plugin/sources/argocd/clusters.h"

#include "plugin/sources/argocd/argocd.h"
#include "plugin/sources/argocd/generator.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/scalar/base64.h"

#include <stdlib.h>

#define TYPE_LABEL "argocd.argoproj.io/secret-type"
#define LOCAL_NAME "in-cluster"
#define LOCAL_SERVER "https://kubernetes.default.svc"

static bool is_cluster_secret(const Value *object) {
    const Value *labels = map_dig(object, "metadata.labels");
    return manifest_is_core(object, "Secret") && text_is(map_text(labels, TYPE_LABEL), "cluster");
}

static bool add_secrets(const File *file, Arena *arena, Value *all, Error *error) {
    Value *list = NULL;
    if (!documents_of_file(file, arena, &list, error))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        if (!is_cluster_secret(list->items[i]))
            return fail_at(error, location_of(list->items[i], (Location){file->path, 0, 0}),
                           "this is not a cluster Secret, with the label " TYPE_LABEL "=cluster");
        list_append(arena, all, list->items[i]);
    }
    return true;
}

bool clusters_load(Strings paths, const FileList *held, Arena *arena, const Value **secrets,
                   Error *error) {
    Value *all = paths.count ? value_new(arena, VALUE_LIST) : NULL;
    FileList files = {0};
    bool ok = true;
    *secrets = all;
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = files_expand_held(&files, held, paths.items[i], error);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = add_secrets(&files.items[i], arena, all, error);
    files_free(&files);
    return ok;
}

/* NULL if the Secret has the key only in a form that cannot be read. */
static Value *secret_value(Arena *arena, const Value *secret, const char *key) {
    const Value *plain = map_get(map_get(secret, "stringData"), key);
    Buffer text = {0};
    buffer_add(&text, value_text(plain));
    bool ok = (plain || base64_decode(&text, map_text(map_get(secret, "data"), key))) &&
              text_is_utf8(buffer_text(&text)) && !text_starts(buffer_text(&text), "ENC[");
    Value *value = value_new_borrowed(arena, arena_take(arena, &text));
    return ok ? value : NULL;
}

static Value *new_cluster(Arena *arena, Value *name, Value *server, Value *project) {
    Value *cluster = value_new(arena, VALUE_MAP);
    map_put(arena, cluster, text_of("name"), name);
    map_put(arena, cluster, text_of("nameNormalized"),
            parameter_normalized(arena, value_text(name)));
    map_put(arena, cluster, text_of("server"), server);
    map_put(arena, cluster, text_of("project"), project);
    return cluster;
}

/* The parameters that a Secret gives, as Go templates see them, or NULL if it is encrypted. */
static Value *read_cluster(Arena *arena, const Value *secret) {
    static const char *const maps[] = {"labels", "annotations"};
    Value *name = secret_value(arena, secret, "name");
    Value *server = secret_value(arena, secret, "server");
    Value *project = secret_value(arena, secret, "project");
    if (!name || !server || !project)
        return NULL;
    Value *cluster = new_cluster(arena, name, server, project);
    Value *metadata = map_ensure(arena, cluster, "metadata");
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const Value *map = map_get(map_get(secret, "metadata"), maps[i]);
        if (map_count(map))
            map_put(arena, metadata, text_of(maps[i]), value_copy(arena, map));
    }
    return cluster;
}

/* Gives a map from each cluster's name to its parameters. Those of --clusters stand in for all that
 * the repository has. `*unreadable` is NULL, or the name of a Secret that was left out. */
static Value *list_clusters(Job *job, const char **unreadable) {
    const Value *secrets = job->options->cluster_secrets;
    secrets = secrets ? secrets : job_list(job, "", "Secret");
    Value *clusters = value_new(job->arena, VALUE_MAP);
    for (size_t i = 0; i < list_count(secrets); i++) {
        if (!is_cluster_secret(secrets->items[i]))
            continue;
        Value *cluster = read_cluster(job->arena, secrets->items[i]);
        if (cluster)
            map_put(job->arena, clusters, map_text(cluster, "name"), cluster);
        else
            *unreadable = value_text(map_dig(secrets->items[i], "metadata.name")).data;
    }
    return clusters;
}

bool clusters_set_destination(Job *job, const Value *destination) {
    Text name = map_text(destination, "name");
    Text server = path_without_slash(map_text(destination, "server"));
    Text namespace = map_text(destination, "namespace");
    job->namespace = namespace.size ? namespace.data : NULL;
    if (!name.size == !server.size)
        return fail(job->error, "its destination must have either a `server` or a `name`");
    if (text_is(name, LOCAL_NAME) || text_is(server, LOCAL_SERVER))
        return true;

    const char *local = job->cluster;
    const char *unreadable = NULL;
    job->cluster = name.size ? name.data : arena_text(job->arena, server).data;
    const Value *clusters = list_clusters(job, &unreadable);
    for (size_t i = 0; i < map_count(clusters); i++) {
        Text its_name = clusters->members[i].key;
        Text its_server = path_without_slash(map_text(clusters->members[i].value, "server"));
        if (its_name.size &&
            (name.size ? text_equal(name, its_name) : text_equal(server, its_server)))
            job->cluster = text_is(its_server, LOCAL_SERVER) ? local : its_name.data;
    }
    return true;
}

static bool select_clusters(Job *job, const Value *selector, ParameterSets *out) {
    const char *unreadable = NULL;
    const Value *clusters = list_clusters(job, &unreadable);
    if (unreadable)
        return fail(job->error,
                    "the generator `clusters` cannot read the Secret %s; give a "
                    "readable copy of each cluster's with --clusters",
                    unreadable);
    if (!map_count(clusters) && !job->options->cluster_secrets)
        return job_wait(job) && fail(job->error, "the generator `clusters` needs Argo CD's cluster "
                                                 "Secrets; give them with --clusters");
    bool adds_local = !map_count(map_get(selector, "matchLabels")) &&
                      !list_count(map_get(selector, "matchExpressions"));
    for (size_t i = 0; i < map_count(clusters); i++) {
        Value *cluster = clusters->members[i].value;
        bool admits = false;
        if (!selector_admits(selector, map_dig(cluster, "metadata.labels"), &admits, job->error))
            return false;
        if (admits)
            VECTOR_PUSH(*out) = cluster;
        adds_local &= !text_is(path_without_slash(map_text(cluster, "server")), LOCAL_SERVER);
    }
    if (adds_local)
        VECTOR_PUSH(*out) =
            new_cluster(job->arena, value_new_string(job->arena, text_of(LOCAL_NAME)),
                        value_new_string(job->arena, text_of(LOCAL_SERVER)),
                        value_new(job->arena, VALUE_STRING));
    return true;
}

bool generate_from_clusters(const Templates *templates, const Value *clusters, ParameterSets *out) {
    Arena *arena = templates->job->arena;
    if (!select_clusters(templates->job, map_get(clusters, "selector"), out))
        return false;
    for (size_t i = 0; !templates->is_go && i < out->count; i++) {
        Value *flat = value_new(arena, VALUE_MAP);
        parameters_flatten(arena, flat, text_of(""), out->items[i]);
        out->items[i] = flat;
    }
    if (!parameter_sets_add_values(templates, clusters, *out))
        return false;
    if (!value_is_true(map_get(clusters, "flatList")))
        return true;
    Value *list = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < out->count; i++)
        list_append(arena, list, out->items[i]);
    out->count = 0;
    Value *only = VECTOR_PUSH(*out) = value_new(arena, VALUE_MAP);
    map_put(arena, only, text_of("clusters"), list);
    return true;
}
