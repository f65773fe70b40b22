/* Flux lists an application's objects in its status. Argo CD and Helm only mark the objects, so for
 * them the metadata of the whole cluster is searched. */
#include "plugin/cluster/prune.h"

#include "plugin/cluster/api.h"
#include "plugin/cluster/discovery.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/stream/parallel.h"
#include "src/write/json.h"

#include <stdlib.h>

/* An application, or what stands for one. */
typedef struct {
    const Origin *origin;
    const Deployer *tool;
    Cluster *home;            /* set until its inventory has been read there */
    const Value *declaration; /* or NULL; it has its namespace */
    bool is_searched;         /* its objects are yet to be found by their trackers */
    bool has_strong_tracker;  /* one of its objects does, so a weak one proves nothing */
} Owner;

typedef struct {
    LiveObjects *live;
    Arena *arena;
    VECTOR(Owner *) owners;
    Trackers trackers; /* of the object at hand */
    Table by_tracker;
    Table left_over; /* each object's Owner, by live_key */
    Value *names;    /* a list of those objects */
    Error *error;
} Pruner;

static Owner *add_owner(Pruner *pruner, Owner owner) {
    Owner *kept = ARENA_NEW(pruner->arena, Owner);
    *kept = owner;
    return VECTOR_PUSH(pruner->owners) = kept;
}

static void add_application(Pruner *pruner, const RoutedApplication *application) {
    const Origin *parent = application->origin->parent;
    Value *declaration = value_copy(pruner->arena, application->origin->declaration);
    const char *namespace =
        parent && parent->namespace ? parent->namespace : pruner->live->namespace;
    if (!manifest_namespace(declaration).size && namespace)
        map_put(pruner->arena, map_ensure(pruner->arena, declaration, "metadata"),
                text_of("namespace"), value_new_string(pruner->arena, text_of(namespace)));
    const Deployer *tool = deployer_of(declaration);
    Owner *owner = add_owner(
        pruner,
        (Owner){.origin = application->origin,
                .tool = tool,
                .home = application->is_rendered && tool->inventory ? application->home : NULL,
                .declaration = declaration,
                .is_searched = application->is_rendered && !tool->declaration_named_by});
    pruner->trackers.found.count = 0;
    if (tool->declare_trackers)
        tool->declare_trackers(&pruner->trackers, declaration);
    for (size_t i = 0; i < pruner->trackers.found.count; i++)
        table_put(&pruner->by_tracker, pruner->trackers.found.items[i].id, owner);
}

/* Makes an owner of a tracker on the counterpart of a manifest that has no application. */
static void follow_tracker(Pruner *pruner, const Value *object, const Tracker *tracker) {
    const Origin *origin = table_get(&pruner->live->origins, live_key(pruner->arena, object));
    if (!origin || origin->declaration || table_get(&pruner->by_tracker, tracker->id))
        return;
    Owner owner = {origin, tracker->tool, .is_searched = !tracker->tool->declaration_named_by};
    if (!owner.is_searched) {
        owner.home = pruner->live->cluster;
        owner.declaration = tracker->tool->declaration_named_by(pruner->arena, object);
    }
    table_put(&pruner->by_tracker, tracker->id, add_owner(pruner, owner));
}

static bool read_counterparts(Pruner *pruner, bool follows_trackers) {
    Arena arena = {0};
    Value *objects = NULL;
    bool ok = documents_parse(buffer_text(&pruner->live->json), KUBECTL_OUTPUT, &arena, &objects,
                              pruner->error);
    for (size_t i = 0; i < list_count(objects); i++) {
        trackers_read(&pruner->trackers, objects->items[i]);
        for (size_t j = 0; j < pruner->trackers.found.count; j++) {
            const Tracker *tracker = &pruner->trackers.found.items[j];
            if (follows_trackers && !tracker->is_weak)
                follow_tracker(pruner, objects->items[i], tracker);
            Owner *owner = table_get(&pruner->by_tracker, tracker->id);
            if (owner)
                owner->has_strong_tracker |= !tracker->is_weak;
        }
    }
    arena_free(&arena);
    return ok;
}

static void consider(Pruner *pruner, Value *name, Owner *owner) {
    Text key = live_key(pruner->arena, name);
    if (table_get(&pruner->live->origins, key) || table_get(&pruner->left_over, key))
        return;
    table_put(&pruner->left_over, key, owner);
    list_append(pruner->arena, pruner->names, name);
}

static bool fetch(Pruner *pruner, Cluster *cluster, const Value *names, Value **objects) {
    Buffer out = {0};
    bool ok =
        live_fetch(pruner->live, cluster, names, &out, pruner->error) &&
        documents_parse(buffer_text(&out), KUBECTL_OUTPUT, pruner->arena, objects, pruner->error);
    buffer_free(&out);
    return ok;
}

/* Reads the inventories of all owners that live in this cluster. */
static bool read_inventories(Pruner *pruner, Cluster *home) {
    Value *wanted = value_new(pruner->arena, VALUE_LIST);
    Table owners = {0};
    Value *declarations = NULL;
    for (size_t i = 0; i < pruner->owners.count; i++) {
        Owner *owner = pruner->owners.items[i];
        if (owner->home != home)
            continue;
        owner->home = NULL;
        table_put(&owners, live_key(pruner->arena, owner->declaration), owner);
        list_append(pruner->arena, wanted, value_copy(pruner->arena, owner->declaration));
    }
    bool ok = fetch(pruner, home, wanted, &declarations);
    for (size_t i = 0; ok && i < declarations->count; i++) {
        Owner *owner = table_get(&owners, live_key(pruner->arena, declarations->items[i]));
        const Value *names =
            owner ? owner->tool->inventory(pruner->arena, declarations->items[i]) : NULL;
        if (names)
            owner->is_searched = false;
        for (size_t j = 0; j < list_count(names); j++)
            consider(pruner, names->items[j], owner);
    }
    table_free(&owners);
    return ok;
}

static Owner *find_owner(const Pruner *pruner, Trackers *trackers, const Value *object) {
    trackers_read(trackers, object);
    for (size_t i = 0; i < trackers->found.count; i++) {
        const Tracker *tracker = &trackers->found.items[i];
        Owner *owner = table_get(&pruner->by_tracker, tracker->id);
        if (owner && owner->is_searched && !(tracker->is_weak && owner->has_strong_tracker))
            return owner;
    }
    return NULL;
}

typedef struct {
    Value *name;
    Owner *owner;
} Find;

/* The search of one kind. It runs beside others, and so only reads the pruner. */
typedef struct {
    const Pruner *pruner;
    Listing listing;
    Arena arena, scratch;
    Trackers trackers;
    VECTOR(Find) finds;
    Answer answer;
    const char *failure;
} Search;

static void search_object(void *context, const Value *object) {
    Search *search = context;
    Owner *owner = find_owner(search->pruner, &search->trackers, object);
    if (owner)
        VECTOR_PUSH(search->finds) =
            (Find){object_reference(&search->arena, map_text(object, "apiVersion"),
                                    map_text(object, "kind"), manifest_namespace(object),
                                    manifest_name(object)),
                   owner};
    arena_reset(&search->scratch);
}

static void search_kind(void *context, size_t index) {
    Search *search = (Search *)context + index;
    bool is_whole = false;
    Error error;
    search->listing.context = search;
    search->trackers = (Trackers){&search->scratch, .settings = search->pruner->trackers.settings};
    search->answer = api_list(search->pruner->live->cluster, &search->listing, &is_whole, &error);
    if (search->answer != ANSWER_OK)
        search->failure = arena_text(&search->arena, text_of(error.message)).data;
    free(search->trackers.found.items);
    arena_free(&search->scratch);
}

/* The report calls all objects of a kind, or all kinds of an API, by a star. It names the kind
 * itself, so the dozens that a viewer may not list can share one message. */
static bool pass_over(Pruner *pruner, Text api_version, Text kind, const char *reason,
                      bool is_forbidden) {
    if (is_forbidden && pruner->live->keeps_going)
        fail(pruner->error, "cannot search the cluster for --prune: forbidden to list in all "
                            "namespaces");
    else
        fail(pruner->error, "cannot search the cluster for --prune: %s in %s: %s",
             text_is(kind, "*") ? "the kinds" : kind.data, api_version.data, reason);
    return live_pass_over(
        pruner->live, object_reference(pruner->arena, api_version, kind, text_of(""), text_of("*")),
        pruner->error);
}

/* What cannot be deleted is not pruned, and nobody applies Events. */
static bool is_searched(const Resource *resource) {
    Text group = manifest_group(resource->api_version);
    return resource->is_preferred && resource->can_list_and_delete &&
           !(text_is(resource->kind, "Event") && (!group.size || text_is(group, "events.k8s.io")));
}

/* A selector, which may be NULL, lets the server do most of the search. */
static bool search(Pruner *pruner, const char *selector) {
    Cluster *cluster = pruner->live->cluster;
    VECTOR(Search) searches = {0};
    bool ok = discovery_run(cluster, pruner->error);
    for (size_t i = 0; ok && i < cluster->versions.count; i++) {
        const ApiVersion *version = &cluster->versions.items[i];
        ok = !version->failure ||
             pass_over(pruner, version->name, text_of("*"), version->failure, false);
    }
    for (size_t i = 0; ok && i < cluster->resources.count; i++)
        if (is_searched(cluster->resources.items[i]))
            VECTOR_PUSH(searches) =
                (Search){pruner, .listing = {cluster->resources.items[i], .selector = selector,
                                             .wants_only_metadata = true, .visit = search_object}};
    parallel_for(API_PARALLEL_REQUESTS, searches.count, search_kind, searches.items);
    for (size_t i = 0; i < searches.count; i++) {
        Search *done = &searches.items[i];
        const Resource *resource = done->listing.resource;
        arena_adopt(pruner->arena, &done->arena);
        for (size_t j = 0; j < done->finds.count; j++)
            consider(pruner, done->finds.items[j].name, done->finds.items[j].owner);
        ok = ok && (!done->failure || pass_over(pruner, resource->api_version, resource->kind,
                                                done->failure, done->answer == ANSWER_FORBIDDEN));
        free(done->finds.items);
    }
    free(searches.items);
    return ok;
}

static bool find_left_over(Pruner *pruner) {
    bool needs_search = false;
    const char *selector = NULL; /* that all searched owners share */
    for (size_t i = 0; i < pruner->owners.count; i++) {
        const Owner *owner = pruner->owners.items[i];
        if (owner->home && !read_inventories(pruner, owner->home))
            return false;
        if (!owner->is_searched)
            continue;
        const char *own = owner->tool->selector;
        selector = !needs_search || (own && selector && strcmp(own, selector) == 0) ? own : NULL;
        needs_search = true;
    }
    return !needs_search || search(pruner, selector);
}

static bool is_left_over(const Owner *owner, const Value *live) {
    const Deployer *tool = owner->tool;
    return !tool->ignores_left_over || !tool->ignores_left_over(owner->declaration, live);
}

static bool add_files(Pruner *pruner, FileList *files) {
    Value *objects = NULL;
    Buffer json = {0};
    bool ok = fetch(pruner, pruner->live->cluster, pruner->names, &objects);
    for (size_t i = 0; ok && i < objects->count; i++, json.size = 0) {
        const Owner *owner =
            table_get(&pruner->left_over, live_key(pruner->arena, objects->items[i]));
        if (!owner || !is_left_over(owner, objects->items[i]))
            continue;
        Origin *origin = ARENA_NEW(pruner->arena, Origin);
        *origin = (Origin){.application = owner->origin->application,
                           .cluster = owner->origin->cluster,
                           .shown = owner->origin->shown};
        json_write(&json, objects->items[i]);
        files_add_text(files, KUBECTL_OUTPUT, arena_text(pruner->arena, buffer_text(&json)))
            ->origin = origin;
    }
    buffer_free(&json);
    return ok;
}

bool prune_fetch(LiveObjects *live, const RoutedApplications *applications, bool follows_trackers,
                 const Value *settings, FileList *left_over, void (*warn)(const char *message),
                 Error *error) {
    Pruner pruner = {.live = live, .arena = &live->cluster->arena, .error = error};
    pruner.names = value_new(pruner.arena, VALUE_LIST);
    pruner.trackers = (Trackers){pruner.arena, .settings = settings};
    for (size_t i = 0; i < applications->count; i++)
        add_application(&pruner, &applications->items[i]);
    bool ok = read_counterparts(&pruner, follows_trackers) && find_left_over(&pruner) &&
              add_files(&pruner, left_over);
    if (ok && follows_trackers && live->names->count && !pruner.owners.count)
        warn("warning: --prune can find nothing, since neither Argo CD, Flux nor Helm tracks these "
             "objects");
    free((void *)pruner.owners.items);
    free(pruner.trackers.found.items);
    table_free(&pruner.by_tracker);
    table_free(&pruner.left_over);
    return ok;
}
