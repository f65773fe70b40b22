#include "plugin/cluster/deployed.h"

#include "plugin/cluster/api.h"
#include "plugin/cluster/discovery.h"
#include "src/read/manifest.h"

#include <ctype.h>

#define SOURCE_GROUP "source.toolkit.fluxcd.io"

typedef struct {
    Cluster *cluster;
    const char *name; /* or NULL for any */
    Value *found;
    Error *error;
    const DeployedQuery *query;
} Search;

static void keep_object(void *context, const Value *object) {
    const Search *search = context;
    Arena *arena = &search->cluster->arena;
    const DeployedQuery *query = search->query;
    if ((search->name && !text_is(manifest_name(object), search->name)) ||
        (query->set && !text_is(argocd_owning_set(object), query->set)))
        return;
    Value *copy = value_copy(arena, object);
    map_take(map_get(copy, "metadata"), "managedFields");
    if (query->rewrite)
        query->rewrite(query->context, copy, arena);
    list_append(arena, search->found, copy);
}

/* Stands for all objects of a kind, in whichever version the cluster prefers. */
static const Value *all_of(Arena *arena, const char *group, const char *kind) {
    return object_reference(arena, arena_format(arena, "%s/*", group), text_of(kind), text_of(""),
                            text_of("*"));
}

/* A kind that the cluster does not serve has no objects. Someone who may read one Application need
 * not be allowed to list them all. */
static Answer search_kind(Search *search, const Value *kind, const char *namespace) {
    Listing listing = {
        .namespace = text_of(namespace ? namespace : ""), .visit = keep_object, .context = search};
    bool is_whole = false;
    if (!discovery_find(search->cluster, kind, &listing.resource, search->error))
        return search->cluster->failure ? ANSWER_NONE : ANSWER_UNAVAILABLE;
    if (!listing.resource)
        return ANSWER_OK;
    if (!search->name || !namespace)
        return api_list(search->cluster, &listing, &is_whole, search->error);
    Value *object = NULL;
    Answer answer =
        api_get_object(search->cluster, listing.resource, listing.namespace, text_of(search->name),
                       &search->cluster->arena, &object, search->error);
    if (answer == ANSWER_OK)
        keep_object(search, object);
    return answer == ANSWER_NOT_FOUND ? ANSWER_OK : answer;
}

/* A source may stand in another namespace than its application. One that cannot be listed fails
 * only the applications that need it. */
static bool search_sources(Search *search, const char *namespace) {
    static const char *const kinds[][2] = {
        {SOURCE_GROUP, "GitRepository"},  {SOURCE_GROUP, "OCIRepository"},
        {SOURCE_GROUP, "HelmRepository"}, {SOURCE_GROUP, "HelmChart"},
        {SOURCE_GROUP, "Bucket"},         {"source.extensions.fluxcd.io", "ArtifactGenerator"}};
    Answer answer = ANSWER_OK;
    for (size_t i = 0; answer != ANSWER_NONE && i < COUNT_OF(kinds); i++) {
        const Value *kind = all_of(&search->cluster->arena, kinds[i][0], kinds[i][1]);
        answer = search_kind(search, kind, NULL);
        if (answer == ANSWER_FORBIDDEN && namespace)
            answer = search_kind(search, kind, namespace);
    }
    return answer != ANSWER_NONE;
}

bool deployed_list(LiveObjects *live, DeployedQuery query, Value **definitions, Error *error) {
    static const Deployer *const tools[] = {&argocd_deployer, &flux_kustomization_deployer,
                                            &flux_helm_release_deployer};
    Arena *arena = &live->cluster->arena;
    const char *slash = query.name ? strchr(query.name, '/') : NULL;
    if (slash) /* as `argocd app list` prints it */
        query.namespace = arena_text(arena, (Text){query.name, (size_t)(slash - query.name)}).data;
    Value *found = *definitions = value_new(arena, VALUE_LIST);
    Search search = {live->cluster, slash ? slash + 1 : query.name, found, error, &query};
    for (size_t i = 0; i < (query.only_argocd ? 1 : COUNT_OF(tools)); i++) {
        const Value *kind = all_of(arena, tools[i]->group, tools[i]->kind);
        Answer answer = search_kind(&search, kind, query.namespace);
        if (answer == ANSWER_OK)
            continue;
        fail_within(error, "cannot read the %ss%s", tools[i]->kind,
                    query.namespace || answer != ANSWER_FORBIDDEN
                        ? ""
                        : " of all namespaces, which -n narrows");
        if (answer == ANSWER_NONE || query.only_argocd || !live_pass_over(live, kind, error))
            return false;
    }
    if (query.name && found->count > 1)
        return fail(error, "both %s and %s have an Application named '%s'; pass -n to say which",
                    manifest_namespace(found->items[0]).data,
                    manifest_namespace(found->items[1]).data, query.name);
    bool has_flux = found->count && deployer_of(found->items[found->count - 1]) != &argocd_deployer;
    return !has_flux || search_sources(&search, query.namespace);
}

/* Gives the tag of the image that runs Argo CD's controller, or "" if that is no version or may not
 * be read. */
static Text controller_version(Cluster *cluster, Text namespace) {
    Arena *arena = &cluster->arena;
    const Value *name = object_reference(arena, text_of("apps/v1"), text_of("StatefulSet"),
                                         namespace, text_of("argocd-application-controller"));
    Value *found = NULL;
    Error unused;
    live_get(cluster, name, arena, &found, &unused);
    const Value *containers = map_dig(found, "spec.template.spec.containers");
    for (size_t i = 0; i < list_count(containers); i++) {
        Text image = map_text(containers->items[i], "image");
        const char *colon = strrchr(arena_text(arena, text_split(&image, '@')).data, ':');
        if (text_ends(map_text(containers->items[i], "name"), "application-controller") && colon &&
            !strchr(colon, '/') && isdigit((unsigned char)colon[1 + (colon[1] == 'v')]))
            return text_of(colon + 1);
    }
    return text_of("");
}

/* Argo CD's chart labels its settings with the version, and its plain manifests do not. */
static void label_with_version(Cluster *cluster, Value *settings) {
    Arena *arena = &cluster->arena;
    Value *labels = map_ensure(arena, map_get(settings, "metadata"), "labels");
    if (!map_get(labels, VERSION_LABEL))
        map_put_text(arena, labels, VERSION_LABEL,
                     controller_version(cluster, manifest_namespace(settings)));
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
        if (found && i == 0)
            label_with_version(cluster, found);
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
