/* Flux lists an application's objects in its status. Argo CD and Helm only mark the objects, so for
 * them the metadata of the whole cluster is searched. */
#include "plugin/cluster/prune.h"

#include "src/read/documents.h"
#include "src/read/manifest.h"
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
    Buffer requests;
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

static bool consider(Pruner *pruner, const Value *name, Owner *owner) {
    Text key = live_key(pruner->arena, name);
    if (table_get(&pruner->live->origins, key) || table_get(&pruner->left_over, key))
        return true;
    table_put(&pruner->left_over, key, owner);
    return live_write_request(pruner->live->cluster, name, &pruner->requests, pruner->error);
}

static bool fetch(Pruner *pruner, Cluster *cluster, const char *purpose, Text requests,
                  Value **objects) {
    Buffer out = {0};
    bool ok =
        cluster_get(cluster, purpose, requests, &out, pruner->error) &&
        documents_parse(buffer_text(&out), KUBECTL_OUTPUT, pruner->arena, objects, pruner->error);
    buffer_free(&out);
    return ok;
}

/* Reads the inventories of all owners that live in this cluster. */
static bool read_inventories(Pruner *pruner, Cluster *home) {
    Buffer requests = {0};
    Table owners = {0};
    Value *declarations = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < pruner->owners.count; i++) {
        Owner *owner = pruner->owners.items[i];
        if (owner->home != home)
            continue;
        owner->home = NULL;
        table_put(&owners, live_key(pruner->arena, owner->declaration), owner);
        ok = live_write_request(home, owner->declaration, &requests, pruner->error);
    }
    ok =
        ok && fetch(pruner, home, "read Flux's inventories", buffer_text(&requests), &declarations);
    for (size_t i = 0; ok && i < declarations->count; i++) {
        Owner *owner = table_get(&owners, live_key(pruner->arena, declarations->items[i]));
        const Value *names =
            owner ? owner->tool->inventory(pruner->arena, declarations->items[i]) : NULL;
        if (names)
            owner->is_searched = false;
        for (size_t j = 0; ok && j < list_count(names); j++)
            ok = consider(pruner, names->items[j], owner);
    }
    table_free(&owners);
    buffer_free(&requests);
    return ok;
}

static Owner *find_owner(Pruner *pruner, const Value *object) {
    trackers_read(&pruner->trackers, object);
    for (size_t i = 0; i < pruner->trackers.found.count; i++) {
        const Tracker *tracker = &pruner->trackers.found.items[i];
        Owner *owner = table_get(&pruner->by_tracker, tracker->id);
        if (owner && owner->is_searched && !(tracker->is_weak && owner->has_strong_tracker))
            return owner;
    }
    return NULL;
}

/* A line is APIVERSION KIND METADATA. */
static bool search_line(Pruner *pruner, Text line, Arena *scratch) {
    Text api_version = text_split(&line, ' ');
    Text kind = text_split(&line, ' ');
    Value *object = object_reference(scratch, api_version, kind, text_of(""), text_of(""));
    Value *metadata = NULL;
    if (!documents_parse(line, KUBECTL_OUTPUT, scratch, &metadata, pruner->error))
        return false;
    if (metadata->count)
        map_put(scratch, object, text_of("metadata"), metadata->items[0]);
    Owner *owner = find_owner(pruner, object);
    return !owner || consider(pruner, value_copy(pruner->arena, object), owner);
}

/* What cannot be deleted is not pruned, and nobody applies Events. */
static bool list_kinds(const Pruner *pruner, Buffer *kinds) {
    static const char *const list[] = {"api-resources", "--verbs=list,delete", "--output=name",
                                       NULL};
    Buffer out = {0};
    bool ok = cluster_call(pruner->live->cluster, "list the kinds to search for --prune", list,
                           NULL, &out, pruner->error);
    for (Text rest = buffer_text(&out); rest.size;) {
        Text kind = text_split(&rest, '\n');
        if (!text_is(kind, "events") && !text_is(kind, "events.events.k8s.io"))
            buffer_format(kinds, "%s%.*s", kinds->size ? "," : "", TEXT_ARGS(kind));
    }
    buffer_free(&out);
    return ok;
}

/* A selector, which may be NULL, lets the server do most of the search. */
static bool search(Pruner *pruner, const char *selector) {
    Buffer kinds = {0};
    Buffer out = {0};
    Buffer warnings = {0}; /* of deprecated kinds that nobody asked for */
    Arena scratch = {0};
    bool ok = list_kinds(pruner, &kinds);
    const char *get[] = {
        "get",
        buffer_string(&kinds),
        "--all-namespaces",
        "--output=jsonpath={range .items[*]}{.apiVersion} {.kind} {.metadata}{\"\\n\"}{end}",
        selector,
        NULL,
    };
    ok = ok &&
         (cluster_run(pruner->live->cluster, (Child){get, .out = &out, .err = &warnings}, NULL,
                      pruner->error) ||
          fail(pruner->error, "cannot search the cluster for --prune: %s", pruner->error->message));
    pruner->trackers.arena = &scratch;
    for (Text rest = buffer_text(&out); ok && rest.size; arena_reset(&scratch))
        ok = search_line(pruner, text_split(&rest, '\n'), &scratch);
    pruner->trackers.arena = pruner->arena;
    arena_free(&scratch);
    buffer_free(&kinds);
    buffer_free(&out);
    buffer_free(&warnings);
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

static bool add_files(Pruner *pruner, FileList *files) {
    Value *objects = NULL;
    Buffer json = {0};
    bool ok = fetch(pruner, pruner->live->cluster, "read the objects that git no longer has",
                    buffer_text(&pruner->requests), &objects);
    for (size_t i = 0; ok && i < objects->count; i++, json.size = 0) {
        const Owner *owner =
            table_get(&pruner->left_over, live_key(pruner->arena, objects->items[i]));
        if (!owner)
            continue;
        Origin *origin = ARENA_NEW(pruner->arena, Origin);
        *origin =
            (Origin){.application = owner->origin->application, .cluster = owner->origin->cluster};
        json_write(&json, objects->items[i]);
        files_add_text(files, KUBECTL_OUTPUT, arena_text(pruner->arena, buffer_text(&json)))
            ->origin = origin;
    }
    buffer_free(&json);
    return ok;
}

bool prune_fetch(LiveObjects *live, const RoutedApplications *applications, bool follows_trackers,
                 const Value *settings, FileList *left_over, Error *error) {
    Pruner pruner = {.live = live, .arena = &live->cluster->arena, .error = error};
    pruner.trackers = (Trackers){pruner.arena, .settings = settings};
    for (size_t i = 0; i < applications->count; i++)
        add_application(&pruner, &applications->items[i]);
    bool ok = read_counterparts(&pruner, follows_trackers) && find_left_over(&pruner) &&
              add_files(&pruner, left_over);
    free((void *)pruner.owners.items);
    free(pruner.trackers.found.items);
    table_free(&pruner.by_tracker);
    table_free(&pruner.left_over);
    buffer_free(&pruner.requests);
    return ok;
}
