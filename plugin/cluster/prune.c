/* Flux lists an application's objects in its status. Argo CD and Helm only mark the objects, so for
 * them the metadata of the whole cluster is searched. */
#include "plugin/cluster/prune.h"

#include "plugin/cluster/tracking.h"
#include "src/read/documents.h"
#include "src/read/manifest.h"
#include "src/write/json.h"

#include <stdlib.h>

/* An application, or what stands for one. */
typedef struct {
    const Origin *origin;
    Cluster *home;
    const Value *declaration; /* or NULL; it has its namespace */
    bool is_searched;         /* its objects are yet to be found by their marks */
    bool is_annotated;        /* Argo CD tracks it by annotation, so a label proves nothing */
    bool is_helms;
} Owner;

typedef struct {
    LiveObjects *live;
    Arena *arena;
    VECTOR(Owner *) owners;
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

static void add_application(Pruner *pruner, const PrunedApplication *application) {
    const Origin *parent = application->origin->parent;
    Value *declaration = value_copy(pruner->arena, application->origin->declaration);
    const char *namespace =
        parent && parent->namespace ? parent->namespace : pruner->live->namespace;
    if (!manifest_namespace(declaration).size && namespace)
        map_put(pruner->arena, map_ensure(pruner->arena, declaration, "metadata"),
                text_of("namespace"), value_new_string(pruner->arena, text_of(namespace)));
    Owner *owner = add_owner(pruner, (Owner){.origin = application->origin});
    for (int with_namespace = 0; with_namespace < 2; with_namespace++) {
        Trackers trackers = trackers_of(pruner->arena, declaration, with_namespace);
        for (TrackerKind kind = 0; kind < TRACKER_KIND_COUNT; kind++) {
            if (!trackers.of_kind[kind].size)
                continue;
            table_put(&pruner->by_tracker, trackers.of_kind[kind], owner);
            owner->is_helms |= kind == TRACKER_HELM_RELEASE;
            owner->is_searched |= application->is_rendered && kind != TRACKER_FLUX_KUSTOMIZATION;
        }
    }
    if (application->is_rendered && tracking_has_inventory(declaration)) {
        owner->home = application->home;
        owner->declaration = declaration;
    }
}

/* Charts set the instance label too, so that one is never followed. */
static void follow_marks(Pruner *pruner, const Value *object, const Trackers *marks) {
    const Origin *origin = table_get(&pruner->live->origins, live_key(pruner->arena, object));
    for (TrackerKind kind = 0; origin && !origin->declaration && kind <= TRACKER_ARGOCD_ANNOTATION;
         kind++) {
        Text tracker = marks->of_kind[kind];
        if (!tracker.size || table_get(&pruner->by_tracker, tracker))
            continue;
        Owner owner = {.origin = origin, .is_helms = kind != TRACKER_ARGOCD_ANNOTATION};
        owner.is_searched = kind != TRACKER_FLUX_KUSTOMIZATION;
        if (!owner.is_searched) {
            owner.home = pruner->live->cluster;
            owner.declaration = tracking_flux_owner(pruner->arena, object);
        }
        table_put(&pruner->by_tracker, tracker, add_owner(pruner, owner));
    }
}

static bool read_counterparts(Pruner *pruner, bool follows_marks) {
    Arena arena = {0};
    Value *objects = NULL;
    bool ok = documents_parse(buffer_text(&pruner->live->json), KUBECTL_OUTPUT, &arena, &objects,
                              pruner->error);
    for (size_t i = 0; i < list_count(objects); i++) {
        Trackers marks = trackers_on(pruner->arena, objects->items[i]);
        if (follows_marks)
            follow_marks(pruner, objects->items[i], &marks);
        Owner *owner = table_get(&pruner->by_tracker, marks.of_kind[TRACKER_ARGOCD_ANNOTATION]);
        if (owner)
            owner->is_annotated = true;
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
            owner ? tracking_inventory(pruner->arena, declarations->items[i]) : NULL;
        if (names)
            owner->is_searched = false;
        for (size_t j = 0; ok && j < list_count(names); j++)
            ok = consider(pruner, names->items[j], owner);
    }
    table_free(&owners);
    buffer_free(&requests);
    return ok;
}

static Owner *owner_by_marks(const Pruner *pruner, const Value *object, Arena *scratch) {
    Trackers marks = trackers_on(scratch, object);
    for (TrackerKind kind = 0; kind < TRACKER_KIND_COUNT; kind++) {
        Owner *owner = table_get(&pruner->by_tracker, marks.of_kind[kind]);
        bool is_label = kind > TRACKER_ARGOCD_ANNOTATION;
        if (owner && owner->is_searched &&
            !(is_label && (owner->is_annotated || marks.of_kind[TRACKER_ARGOCD_ANNOTATION].size)))
            return owner;
    }
    return NULL;
}

/* A line is APIVERSION KIND METADATA. */
static bool search_line(Pruner *pruner, Text line, Arena *scratch) {
    Text api_version = text_split(&line, ' ');
    Text kind = text_split(&line, ' ');
    Value *object = live_name(scratch, api_version, kind, text_of(""), text_of(""));
    Value *metadata = NULL;
    if (!documents_parse(line, KUBECTL_OUTPUT, scratch, &metadata, pruner->error))
        return false;
    if (metadata->count)
        map_put(scratch, object, text_of("metadata"), metadata->items[0]);
    Owner *owner = owner_by_marks(pruner, object, scratch);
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

/* Helm labels all that it installs, which lets the server do most of the search. */
static bool search(Pruner *pruner, bool is_for_helm_only) {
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
        is_for_helm_only ? "--selector=app.kubernetes.io/managed-by=Helm" : NULL,
        NULL,
    };
    ok = ok &&
         (cluster_run(pruner->live->cluster, (Child){get, .out = &out, .err = &warnings}, NULL,
                      pruner->error) ||
          fail(pruner->error, "cannot search the cluster for --prune: %s", pruner->error->message));
    for (Text rest = buffer_text(&out); ok && rest.size; arena_reset(&scratch))
        ok = search_line(pruner, text_split(&rest, '\n'), &scratch);
    arena_free(&scratch);
    buffer_free(&kinds);
    buffer_free(&out);
    buffer_free(&warnings);
    return ok;
}

static bool find_left_over(Pruner *pruner) {
    bool needs_search = false;
    bool is_for_helm_only = true;
    for (size_t i = 0; i < pruner->owners.count; i++) {
        const Owner *owner = pruner->owners.items[i];
        if (owner->home && !read_inventories(pruner, owner->home))
            return false;
        needs_search |= owner->is_searched;
        is_for_helm_only &= owner->is_helms || !owner->is_searched;
    }
    return !needs_search || search(pruner, is_for_helm_only);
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

bool prune_fetch(LiveObjects *live, const PrunedApplications *applications, bool follows_marks,
                 FileList *left_over, Error *error) {
    Pruner pruner = {.live = live, .arena = &live->cluster->arena, .error = error};
    for (size_t i = 0; i < applications->count; i++)
        add_application(&pruner, &applications->items[i]);
    bool ok = read_counterparts(&pruner, follows_marks) && find_left_over(&pruner) &&
              add_files(&pruner, left_over);
    free((void *)pruner.owners.items);
    table_free(&pruner.by_tracker);
    table_free(&pruner.left_over);
    buffer_free(&pruner.requests);
    return ok;
}
