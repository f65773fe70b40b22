/* `kubectl canon learn`: prints what a cluster does to some manifests, as a rule file. */
#include "plugin/cluster/dry_run.h"
#include "plugin/common/repository.h"
#include "plugin/common/terminal.h"
#include "plugin/kubectl/delivery.h"
#include "plugin/kubectl/plugin.h"

static bool learn(const Session *session, const Target *target, Error *error) {
    DryRunner runner = {.cluster = &target->cluster, .jobs = session->jobs};
    ApiServer server = dry_run_server(&runner);
    FileList live = {0};
    files_add_text(&live, KUBECTL_OUTPUT, buffer_text(&target->live.json));
    LearnOptions options = {.manifests = &target->manifests,
                            .live = &live,
                            .crds = target->crds,
                            .server = &server,
                            .stream = session_stream(session, NULL)};
    Buffer rules = {0};
    bool ok = engine_learn(target->engine, &options, &rules, error) &&
              terminal_write(buffer_text(&rules), error);
    buffer_free(&rules);
    files_free(&live);
    return ok;
}

/* A rule file speaks of one cluster. */
static void say_left_out(Delivery *delivery) {
    Arena *arena = &delivery->router.contexts.config.arena;
    static const char format[] = "left out what goes to %s; learn that with its own --context";
    for (size_t i = 1; i < delivery->router.targets.count; i++)
        terminal_say(
            arena_format(arena, format, delivery->router.targets.items[i]->origin.cluster).data);
    for (size_t i = 0; i < delivery->router.unserved.count; i++)
        terminal_say(arena_format(arena, format, delivery->router.unserved.items[i].cluster).data);
    for (size_t i = 0; i < delivery->sides.count; i++)
        repository_say_omissions(delivery->sides.items[i]);
}

/* Dry runs need no permission to get, so an object that may not be read only teaches less. */
static bool fetch_live(LiveObjects *live, Error *error) {
    live->keeps_going = true;
    bool ok = live_fetch(live, live->cluster, live->names, &live->json, error);
    for (size_t i = 0; i < live->unread.count; i++)
        terminal_say(arena_format(&live->cluster->arena, "no rule for what controllers added: %s",
                                  live->unread.items[i].detail)
                         .data);
    return ok;
}

static bool learn_first(Delivery *delivery, Error *error) {
    const Session *session = delivery->session;
    Target *target = delivery->router.targets.items[0];
    say_left_out(delivery);
    return live_read_manifests(&target->live, &target->manifests, session->jobs, error) &&
           (target->live.names->count ||
            fail(error, "there are no objects in what -f or -k names")) &&
           fetch_live(&target->live, error) && target_prepare(target, session, error) &&
           learn(session, target, error) &&
           repository_check_complete(delivery->sides.items[0], 1, error);
}

static Outcome run(Session *session, Error *error) {
    Delivery delivery;
    bool ok =
        delivery_open(&delivery, session, true, error) &&
        (delivery.router.contexts.alone.count < 2 || fail(error, "learn takes one --context")) &&
        delivery_read(&delivery, &learn_command, error) && learn_first(&delivery, error);
    delivery_close(&delivery);
    return outcome_of(ok, false);
}

const Command learn_command = {
    .program = PLUGIN_PROGRAM,
    .name = "learn",
    .usage = "(-f PATH | -k DIR)... [OPTION...]",
    .summary = "print a rule file of what the cluster does to manifests",
    .details =
        "Reads the cluster's CRDs, asks by dry runs what creating each manifest would store,\n"
        "and prints that as rules, for diff to use with no cluster at hand. It adds what\n"
        "controllers put into the live objects' lists, which you should review. It needs\n"
        "permission to create, and stores nothing.\n\n"
        "Examples:\n"
        "  kubectl canon learn -f manifests/ -n shop >cluster-rules.yaml\n"
        "  kubecanon diff --rules cluster-rules.yaml manifests/ live.yaml\n",
    .options = TARGET_OPTIONS,
    .usual = OPTION_LIST(OPTION_FILENAME, OPTION_KUSTOMIZE, OPTION_NAMESPACE, OPTION_RENDER),
    .run = run,
};
