#include "plugin/cluster/router.h"

#include <stdlib.h>

void router_close(Router *router) {
    for (size_t i = 0; i < router->targets.count; i++) {
        Target *target = router->targets.items[i];
        engine_free(target->engine);
        live_free(&target->live);
        free(target->manifests.items);
        free(target->omissions.items);
        free(target->applications.items);
        cluster_close(&target->cluster);
    }
    free(router->unserved.items);
    free((void *)router->targets.items);
    table_free(&router->servers);
    contexts_close(&router->contexts);
}

static Target *target_of(Router *router, const char *context) {
    for (size_t i = 0; i < router->targets.count; i++)
        if (strcmp(router->targets.items[i]->context, context) == 0)
            return router->targets.items[i];
    Target *target = ARENA_NEW(&router->contexts.config.arena, Target);
    target->context = context;
    cluster_open(&target->cluster, contexts_flags(&router->contexts, context));
    target->live = (LiveObjects){&target->cluster, router->namespace, router->selector,
                                 .keeps_going = router->keeps_going};
    return VECTOR_PUSH(router->targets) = target;
}

void router_set_home(Router *router, const char *context) {
    router->home = target_of(router, context);
    table_free(&router->servers);
}

void router_learn_server(Router *router, const Origin *application) {
    const char *field = deployer_of(application->declaration)->server_field;
    Text server = value_text(declaration_field(application->declaration, field));
    if (server.size && application->cluster)
        table_put(&router->servers, text_of(application->cluster), (void *)server.data);
}

bool router_context(Router *router, const char *destination, const char **context, Error *error) {
    *context = router->home ? router->home->context : NULL;
    if (!destination || !*destination || strcmp(destination, HOME_DESTINATION) == 0)
        return true;
    const char *server = table_get(&router->servers, text_of(destination));
    return contexts_serving(&router->contexts, destination,
                            !server && strstr(destination, "://") ? destination : server, context,
                            error);
}

bool router_route(Router *router, const char *destination, Target **target, Error *error) {
    const char *context = NULL;
    if (!router_context(router, destination, &context, error))
        return false;
    *target = context ? target_of(router, context) : NULL;
    if (*target || !destination || !router->passes_unserved)
        return *target != NULL;
    for (size_t i = 0; i < router->unserved.count; i++)
        if (strcmp(router->unserved.items[i].cluster, destination) == 0)
            return true;
    Text reason = arena_text(&router->contexts.config.arena, text_of(error->message));
    VECTOR_PUSH(router->unserved) =
        (Omission){.kind = OMISSION_FAILED, .cluster = destination, .detail = reason.data};
    return true;
}

bool router_deliver(Router *router, const FileList *files, const OmissionList *omissions,
                    Error *error) {
    Target *target = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        const Origin *origin = files->items[i].origin;
        ok = router_route(router, origin ? origin->cluster : NULL, &target, error);
        if (ok && target)
            VECTOR_PUSH(target->manifests) = files->items[i];
    }
    for (size_t i = 0; ok && i < omissions->count; i++) {
        ok = router_route(router, omissions->items[i].cluster, &target, error);
        if (ok && target)
            VECTOR_PUSH(target->omissions) = omissions->items[i];
    }
    return ok;
}

bool router_lookup(void *router, const char *destination, const char *kind, const char *namespace,
                   const char *name, Arena *arena, Value **found, Error *error) {
    const char *context = NULL;
    const Value *wanted =
        object_reference(arena, text_of("v1"), text_of(kind), text_of(namespace), text_of(name));
    return router_context(router, destination, &context, error) && context &&
           live_get(&target_of(router, context)->cluster, wanted, arena, found, error);
}

static const Origin *moved_to(Target *target, const Origin *origin) {
    if (!origin && !target->origin.cluster)
        return NULL;
    Origin *copy = ARENA_NEW(&target->cluster.arena, Origin);
    if (origin)
        *copy = *origin;
    copy->cluster = copy->shown.cluster = target->origin.cluster;
    copy->parent = copy->parent ? moved_to(target, copy->parent) : NULL;
    return copy;
}

bool router_name_clusters(Router *router, Error *error) {
    bool are_several = router->targets.count + router->unserved.count > 1;
    for (size_t i = 0; i < router->targets.count; i++) {
        Target *target = router->targets.items[i];
        if (are_several &&
            !contexts_name(&router->contexts, target->context, &target->origin.cluster, error))
            return false;
        target->live.cluster_name = target->origin.shown.cluster = target->origin.cluster;
        for (size_t j = 0; j < target->manifests.count; j++)
            target->manifests.items[j].origin = moved_to(target, target->manifests.items[j].origin);
        for (size_t j = 0; j < target->applications.count; j++)
            target->applications.items[j].origin =
                moved_to(target, target->applications.items[j].origin);
        for (size_t j = 0; j < target->omissions.count; j++) {
            Omission *omission = &target->omissions.items[j];
            omission->cluster = omission->shown.cluster = target->origin.cluster;
        }
    }
    return true;
}
