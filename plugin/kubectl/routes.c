#include "plugin/kubectl/routes.h"

/* The destination's URL, if it is one or an application gives one; or NULL. `side` may be NULL. */
static const char *server_of(const SourceSide *side, const char *destination) {
    for (size_t i = 0; side && i < side->applications.count; i++) {
        const SideApplication *application = &side->applications.items[i];
        const char *cluster = application->origin->cluster;
        Text server = value_text(declaration_field(
            application->definition, deployer_of(application->definition)->server_field));
        if (server.size && cluster && strcmp(cluster, destination) == 0)
            return server.data;
    }
    return strstr(destination, "://") ? destination : NULL;
}

/* If no context serves it, `*target` is NULL and `error` says so, but that is no failure. */
static bool find_target(const Router *router, const SourceSide *side, const char *destination,
                        Target **target, Error *error) {
    const char *context = router->home->context;
    if (destination && *destination &&
        !contexts_serving(&router->targets->contexts, destination, server_of(side, destination),
                          &context, error))
        return false;
    *target = context ? targets_find(router->targets, context) : NULL;
    return true;
}

bool routes_lookup(void *context, const char *cluster, const char *kind, const char *namespace,
                   const char *name, Arena *arena, Value **found, Error *error) {
    Target *target = NULL;
    const Value *wanted =
        object_reference(arena, text_of("v1"), text_of(kind), text_of(namespace), text_of(name));
    return find_target(context, NULL, cluster, &target, error) && target &&
           live_get(&target->cluster, wanted, arena, found, error);
}

typedef struct {
    const Router *router;
    const SourceSide *side;
    Table targets; /* by destination; one that is not served has the Delivery itself */
    Error *error;
} Delivery;

/* `*target` is NULL if the destination is passed over. */
static bool route(Delivery *delivery, const char *destination, Target **target) {
    const Router *router = delivery->router;
    Text key = text_of(destination ? destination : "");
    void *known = table_get(&delivery->targets, key);
    *target = known == delivery ? NULL : known;
    if (known)
        return true;
    if (!find_target(router, delivery->side, destination, target, delivery->error))
        return false;
    table_put(&delivery->targets, key, *target ? (void *)*target : delivery);
    if (*target || !router->passes_unserved)
        return *target != NULL;
    Target *first = router->targets->all.items[0];
    Text reason = arena_text(&first->cluster.arena, text_of(delivery->error->message));
    VECTOR_PUSH(router->targets->not_compared) =
        (Omission){.kind = OMISSION_FAILED, .cluster = destination, .detail = reason.data};
    return true;
}

static bool deliver_applications(Delivery *delivery) {
    for (size_t i = 0; i < delivery->side->applications.count; i++) {
        const SideApplication *application = &delivery->side->applications.items[i];
        Target *target = NULL;
        Target *home = NULL;
        if (!route(delivery, application->origin->cluster, &target) ||
            !route(delivery, application->cluster, &home))
            return false;
        if (target)
            VECTOR_PUSH(target->applications) = (PrunedApplication){
                application->origin, home ? &home->cluster : NULL, application->rendered};
    }
    return true;
}

bool routes_deliver(const Router *router, const SourceSide *side, Error *error) {
    Delivery delivery = {.router = router, .side = side, .error = error};
    Target *target = NULL;
    bool ok = deliver_applications(&delivery);
    for (size_t i = 0; ok && i < side->files.count; i++) {
        const File *file = &side->files.items[i];
        ok = route(&delivery, file->origin ? file->origin->cluster : NULL, &target);
        if (ok && target)
            VECTOR_PUSH(target->manifests) = *file;
    }
    for (size_t i = 0; ok && i < side->omissions.count; i++) {
        ok = route(&delivery, side->omissions.items[i].cluster, &target);
        if (ok && target)
            VECTOR_PUSH(target->omissions) = side->omissions.items[i];
    }
    table_free(&delivery.targets);
    return ok;
}

bool routes_list_remote(Targets *targets, const SourceSide *side, Words *contexts, Error *error) {
    for (size_t i = 0; i < side->applications.count; i++) {
        const char *destination = side->applications.items[i].origin->cluster;
        const char *context = NULL;
        if (destination && !contexts_serving(&targets->contexts, destination,
                                             server_of(side, destination), &context, error))
            return false;
        if (context)
            words_add_once(contexts, context);
    }
    return true;
}

static const Origin *moved_to(Target *target, const Origin *origin) {
    if (!origin && !target->origin.cluster)
        return NULL;
    Origin *copy = ARENA_NEW(&target->cluster.arena, Origin);
    if (origin)
        *copy = *origin;
    copy->cluster = target->origin.cluster;
    copy->parent = copy->parent ? moved_to(target, copy->parent) : NULL;
    return copy;
}

bool routes_name_clusters(Targets *targets, Error *error) {
    bool are_several = targets->all.count + targets->not_compared.count > 1;
    for (size_t i = 0; i < targets->all.count; i++) {
        Target *target = targets->all.items[i];
        if (are_several &&
            !contexts_name(&targets->contexts, target->context, &target->origin.cluster, error))
            return false;
        for (size_t j = 0; j < target->manifests.count; j++)
            target->manifests.items[j].origin = moved_to(target, target->manifests.items[j].origin);
        for (size_t j = 0; j < target->applications.count; j++)
            target->applications.items[j].origin =
                moved_to(target, target->applications.items[j].origin);
        for (size_t j = 0; j < target->omissions.count; j++)
            target->omissions.items[j].cluster = target->origin.cluster;
    }
    return true;
}
