#include "plugin/kubectl/inquiry.h"

#include "plugin/cluster/discovery.h"
#include "plugin/common/repository.h"
#include "plugin/common/terminal.h"

#include <stdlib.h>

/* A kind that discovery cannot tell of has been named as not read. */
static void note_unserved(Inquiry *inquiry, Target *target) {
    Arena *arena = &target->cluster.arena;
    const Value *names = target->live.names;
    for (size_t i = 0; i < list_count(names); i++) {
        const Value *name = names->items[i];
        const Resource *resource = NULL;
        Error unused;
        if (!discovery_find(&target->cluster, name, &resource, &unused) ||
            (resource && text_equal(resource->api_version, map_text(name, "apiVersion"))))
            continue;
        const Origin *origin = table_get(&target->live.origins, live_key(arena, name));
        Value *entry = value_copy(arena, name);
        map_put_text(arena, entry, "cluster", text_of(origin->cluster ? origin->cluster : ""));
        list_append(arena, inquiry->unserved, entry);
    }
}

static bool fetch_live(Inquiry *inquiry, Target *target) {
    LiveObjects *live = &target->live;
    bool ok =
        live_read_manifests(live, &target->manifests, inquiry->session->jobs, inquiry->error) &&
        live_fetch(live, live->cluster, live->names, &live->json, inquiry->error);
    for (size_t i = 0; ok && i < target->applications.count; i++) {
        const RoutedApplication *application = &target->applications.items[i];
        if (!application->is_rendered)
            continue;
        VECTOR_PUSH(inquiry->applications) = application->origin;
        ok = deployed_fetch_rest(live, application->origin->declaration, inquiry->error);
    }
    if (!ok)
        return false;
    note_unserved(inquiry, target);
    for (size_t i = 0; i < target->manifests.count; i++)
        VECTOR_PUSH(inquiry->desired) = target->manifests.items[i];
    for (size_t i = 0; i < target->omissions.count; i++)
        VECTOR_PUSH(inquiry->omissions) = target->omissions.items[i];
    for (size_t i = 0; i < live->unread.count; i++)
        VECTOR_PUSH(inquiry->unread) = live->unread.items[i];
    files_add_text(&inquiry->live, "the cluster", buffer_text(&live->json))->origin =
        &target->origin;
    unsigned release = discovery_release(&target->cluster);
    if (release > inquiry->release)
        inquiry->release = release;
    Error warning;
    Arena *arena = &target->cluster.arena;
    if (!discovery_fetch_crds(&target->cluster, live->names, arena, &target->crds, &warning))
        terminal_say(warning.message);
    for (size_t i = 0; i < list_count(target->crds); i++)
        list_append(arena, inquiry->crds, target->crds->items[i]);
    return true;
}

/* One application that cannot be rendered must not keep -A from the others. */
bool inquiry_render(Inquiry *inquiry, Session *session, DeployedQuery query, Error *error) {
    *inquiry = (Inquiry){.session = session, .error = error};
    if (!delivery_open(&inquiry->delivery, session, true, error))
        return false;
    Router *router = &inquiry->delivery.router;
    router->keeps_going = option_given(session->options, OPTION_KEEP_GOING) || !query.name;
    return delivery_read_deployed(&inquiry->delivery, query, error);
}

bool inquiry_fetch(Inquiry *inquiry) {
    Router *router = &inquiry->delivery.router;
    Cluster *home = &router->home->cluster;
    inquiry->crds = value_new(&home->arena, VALUE_LIST);
    inquiry->unserved = value_new(&home->arena, VALUE_LIST);
    repository_say_left_out(inquiry->delivery.sides.items[0]);
    for (size_t i = 0; i < router->unserved.count; i++)
        terminal_say((VECTOR_PUSH(inquiry->omissions) = router->unserved.items[i]).detail);
    for (size_t i = 0; i < router->targets.count; i++)
        if (router->targets.items[i]->applications.count &&
            !fetch_live(inquiry, router->targets.items[i]))
            return false;
    if (!inquiry->applications.count)
        return fail(inquiry->error, "no Application could be compared");
    EngineOptions more = {.release = inquiry->release,
                          .crds = inquiry->crds,
                          .rule_objects = deployed_settings(
                              home, inquiry->applications.items[0]->declaration, terminal_say)};
    return session_extend(inquiry->session, more, inquiry->error);
}

/* Counts those that failed to render, and those that no context reaches. */
static size_t count_left_out(const Inquiry *inquiry) {
    const SourceSide *side = inquiry->delivery.sides.items[0];
    size_t rendered = 0;
    for (size_t i = 0; i < side->applications.count; i++)
        rendered += side->applications.items[i].rendered;
    return side->failures + rendered - inquiry->applications.count;
}

void inquiry_free(Inquiry *inquiry) {
    free((void *)inquiry->applications.items);
    free(inquiry->desired.items);
    free(inquiry->omissions.items);
    free(inquiry->unread.items);
    files_free(&inquiry->live);
    delivery_close(&inquiry->delivery);
}

ArgoComparison inquiry_comparison(const Inquiry *inquiry) {
    return (ArgoComparison){
        .sides = {.baseline = {.name = "the manifests",
                               .files = &inquiry->desired,
                               .omissions = &inquiry->omissions},
                  .candidate = {.name = "the cluster",
                                .files = &inquiry->live,
                                .is_from_cluster = true,
                                .omissions = &inquiry->unread},
                  .may_be_empty = true},
        .applications = inquiry->applications.items,
        .application_count = inquiry->applications.count,
        .unserved = inquiry->unserved,
    };
}

bool inquiry_check_complete(const Inquiry *inquiry) {
    size_t left_out = count_left_out(inquiry);
    if (left_out)
        return fail(inquiry->error,
                    "the result is incomplete: Applications that were not compared: %zu", left_out);
    return !inquiry->unread.count ||
           fail(inquiry->error, "the result is incomplete: not every object could be read");
}
