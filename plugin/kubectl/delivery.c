/* A home is a context that paths themselves go to. The paths are rendered once for each home, since
 * its cluster gives the variables. What they deploy elsewhere goes to the context that serves that
 * destination. */
#include "plugin/kubectl/delivery.h"

#include "plugin/cluster/discovery.h"
#include "plugin/common/argocd.h"
#include "plugin/common/repository.h"
#include "plugin/common/terminal.h"
#include "plugin/kubectl/words.h"
#include "src/read/pipes.h"

#include <stdlib.h>

/* The arguments of -f and -k that go to one home. */
typedef struct {
    Words paths, kustomizations;
} Inputs;

typedef struct {
    Delivery *delivery;
    SourceOptions options;
    Words homes;       /* all of them */
    Words usual_homes; /* of the paths that are assigned to no context */
    Words pipes_read;
    const DeployedQuery *query; /* if set, the homes' own applications are read, and no path */
    Error *error;
} Reader;

bool delivery_open(Delivery *delivery, const Session *session, bool passes_unserved, Error *error) {
    static const char *const credentials[] = {"token", "password", "user", "client-key", NULL};
    *delivery = (Delivery){session, .router.passes_unserved = passes_unserved};
    Contexts *contexts = &delivery->router.contexts;
    Words given = {0};
    for (const char *const *words = session->options->for_kubectl; *words; words++) {
        bool awaits = word_awaits_value(*words) && words[1];
        Text name = text_of(word_option(*words) ? word_option(*words)->name : "");
        contexts->overrides_server |= text_is(name, "server") || text_is(name, "cluster");
        contexts->has_credentials |= text_among(name, credentials);
        if (text_is(name, "context") && (awaits || strchr(*words, '=')))
            VECTOR_PUSH(given) = awaits ? words[1] : strchr(*words, '=') + 1;
        else
            for (int i = 0; i <= awaits; i++)
                VECTOR_PUSH(contexts->config.flags) = words[i];
        words += awaits;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < given.count; i++)
        ok = contexts_add(contexts, given.items[i], error);
    free((void *)given.items);
    bool names_several = contexts->alone.count > 1 || contexts->assignments.count;
    return ok && (!names_several || !contexts->overrides_server ||
                  fail(error, "--server and --cluster would send every --context to one cluster"));
}

void delivery_close(Delivery *delivery) {
    for (size_t i = 0; i < delivery->sides.count; i++)
        source_side_free(delivery->sides.items[i]);
    free((void *)delivery->sides.items);
    router_close(&delivery->router);
}

static bool route_side(Router *router, const SourceSide *side, Error *error) {
    for (size_t i = 0; i < side->applications.count; i++)
        router_learn_server(router, side->applications.items[i].origin);
    for (size_t i = 0; i < side->applications.count; i++) {
        const SideApplication *application = &side->applications.items[i];
        Target *target = NULL;
        Target *home = NULL;
        if (!router_route(router, application->origin->cluster, &target, error) ||
            !router_route(router, application->cluster, &home, error))
            return false;
        if (target)
            VECTOR_PUSH(target->applications) = (RoutedApplication){
                application->origin, home ? &home->cluster : NULL, application->rendered};
    }
    return router_deliver(router, &side->files, &side->omissions, error);
}

/* Settings that the user gave with --rules are meant to stand for the cluster's. */
static const Value *tracking_settings(Target *target, const Session *session) {
    if (engine_settings(session->engine))
        return NULL;
    for (size_t i = 0; i < target->applications.count; i++) {
        const RoutedApplication *application = &target->applications.items[i];
        if (application->home && deployer_of(application->origin->declaration) == &argocd_deployer)
            return deployed_tracking(application->home, application->origin, terminal_say);
    }
    return deployed_tracking(&target->cluster, NULL, terminal_say);
}

bool target_prepare(Target *target, const Session *session, Error *error) {
    Error warning;
    if (!discovery_fetch_crds(&target->cluster, target->live.names, &target->cluster.arena,
                              &target->crds, &warning))
        terminal_say(warning.message);
    EngineOptions options = {.namespace = target->live.namespace,
                             .release = discovery_release(&target->cluster),
                             .crds = target->crds,
                             .settings = tracking_settings(target, session),
                             .jobs = session->jobs,
                             .warn = terminal_say};
    target->engine = engine_new(session->engine, &options, error);
    return target->engine != NULL;
}

static bool goes_to(Reader *reader, const char *path, const char *home) {
    Words assigned = {0};
    contexts_assigned(&reader->delivery->router.contexts, path, &assigned);
    bool goes = home ? words_contain(assigned.count ? &assigned : &reader->usual_homes, home)
                     : !assigned.count;
    free((void *)assigned.items);
    return goes;
}

/* With no `home`, those that are assigned to none. The caller frees them. */
static Inputs inputs_for(Reader *reader, const char *home) {
    const Words *given = reader->delivery->session->options->given;
    Inputs inputs = {0};
    for (OptionId id = OPTION_FILENAME; id <= OPTION_KUSTOMIZE; id++) {
        Words *list = id == OPTION_FILENAME || reader->options.render ? &inputs.paths
                                                                      : &inputs.kustomizations;
        for (size_t i = 0; i < given[id].count; i++)
            if (goes_to(reader, given[id].items[i], home))
                VECTOR_PUSH(*list) = given[id].items[i];
    }
    return inputs;
}

static void inputs_free(Inputs *inputs) {
    free((void *)inputs->paths.items);
    free((void *)inputs->kustomizations.items);
}

/* A second reading would find a pipe empty, and report that all is well. */
static bool check_pipes(Reader *reader, const Words *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (!pipes_is_pipe(path))
            continue;
        if (words_contain(&reader->pipes_read, path))
            return fail(reader->error,
                        "%s: a pipe can be read only once, and these contexts need it again; "
                        "save it to a file",
                        path);
        VECTOR_PUSH(reader->pipes_read) = path;
    }
    return true;
}

static bool read_side(Reader *reader, const SourceOptions *options, const Inputs *inputs,
                      SourceSide *side) {
    const Session *session = reader->delivery->session;
    SideRequest request = {strings_of(&inputs->paths),
                           .revision = option_value(session->options, OPTION_REV)};
    bool ok = check_pipes(reader, &inputs->paths) &&
              sources_read(options, &request, side, 1, reader->error);
    for (size_t i = 0; ok && i < inputs->kustomizations.count; i++)
        ok = sources_add_kustomization(side, inputs->kustomizations.items[i], terminal_say,
                                       reader->error);
    return ok && pipes_load(&side->files, &side->arena, reader->error);
}

/* A context that is given alone is a home, unless it is there to serve a destination. Only a
 * rendering tells the destinations, and this one asks no cluster. */
static bool drop_remote_homes(Reader *reader, const Inputs *inputs) {
    SourceOptions options = reader->options;
    options.keep_going = true;
    options.warn = NULL;
    options.applications.count = 0;
    SourceSide side = {0};
    Words remote = {0};
    Router *router = &reader->delivery->router;
    bool ok = read_side(reader, &options, inputs, &side);
    for (size_t i = 0; ok && i < side.applications.count; i++) {
        const char *context = NULL;
        router_learn_server(router, side.applications.items[i].origin);
        ok = router_context(router, side.applications.items[i].origin->cluster, &context,
                            reader->error);
        if (context)
            words_add_once(&remote, context);
    }
    Words *homes = &reader->usual_homes;
    size_t kept = 0;
    for (size_t i = 0; i < homes->count; i++)
        if (!words_contain(&remote, homes->items[i]))
            homes->items[kept++] = homes->items[i];
    homes->count = kept;
    free((void *)remote.items);
    source_side_free(&side);
    return ok &&
           (kept || fail(reader->error,
                         "each context serves a destination, and none is left for the "
                         "applications themselves; name theirs with --context " HOME_DESTINATION
                         "=CONTEXT"));
}

/* Returns whether --context assigns them. */
static bool find_usual_homes(Contexts *contexts, Words *homes) {
    contexts_assigned(contexts, HOME_DESTINATION, homes);
    if (homes->count)
        return true;
    for (size_t i = 0; i < contexts->alone.count; i++)
        VECTOR_PUSH(*homes) = contexts->alone.items[i];
    if (!homes->count)
        VECTOR_PUSH(*homes) = "";
    return false;
}

static bool find_homes(Reader *reader) {
    Contexts *contexts = &reader->delivery->router.contexts;
    const Words *given = reader->delivery->session->options->given;
    Inputs unassigned = inputs_for(reader, NULL);
    bool ok = true;
    if (unassigned.paths.count || unassigned.kustomizations.count)
        ok = find_usual_homes(contexts, &reader->usual_homes) || !reader->options.render ||
             reader->usual_homes.count == 1 || drop_remote_homes(reader, &unassigned);
    inputs_free(&unassigned);
    for (size_t i = 0; i < reader->usual_homes.count; i++)
        VECTOR_PUSH(reader->homes) = reader->usual_homes.items[i];
    for (OptionId id = OPTION_FILENAME; id <= OPTION_KUSTOMIZE; id++)
        for (size_t i = 0; i < given[id].count; i++)
            contexts_assigned(contexts, given[id].items[i], &reader->homes);
    return ok;
}

/* Tells charts the target's version and APIs. `options` borrows `api_versions`, whose items the
 * caller frees. The target remembers a failure, since what charts render without them is wrong. */
static bool target_describe(Target *target, SourceOptions *options, Words *api_versions,
                            Error *error) {
    const char *version = NULL;
    if (!discovery_capabilities(&target->cluster, &version, api_versions, error)) {
        target->failure = arena_text(&target->cluster.arena, text_of(error->message)).data;
        return false;
    }
    options->kube_version = options->kube_version ? options->kube_version : version;
    for (size_t i = 0; i < options->api_versions.count; i++)
        VECTOR_PUSH(*api_versions) = options->api_versions.items[i];
    options->down_apis = strings_of(&target->cluster.down_apis);
    options->api_versions = strings_of(api_versions);
    options->has_all_apis = true;
    return true;
}

static bool read_deployed(Reader *reader, const SourceOptions *options, SourceSide *side) {
    const Delivery *delivery = reader->delivery;
    Value *definitions = NULL;
    return deployed_list(&delivery->router.home->live, *reader->query, &definitions,
                         reader->error) &&
           (!definitions->count ||
            sources_read_applications(options, definitions, ".",
                                      option_value(delivery->session->options, OPTION_REV), side,
                                      reader->error));
}

static bool read_for_home(Reader *reader, Router *router) {
    Delivery *delivery = reader->delivery;
    const Session *session = delivery->session;
    Inputs inputs = inputs_for(reader, router->home->context);
    SourceOptions options = reader->options;
    Words api_versions = {0};
    options.faces_cluster = true;
    options.lookup = router_lookup;
    options.context = router;
    bool is_described =
        !options.render || target_describe(router->home, &options, &api_versions, reader->error);
    SourceSide *side = VECTOR_PUSH(delivery->sides) =
        ARENA_NEW(&router->contexts.config.arena, SourceSide);
    bool ok = (reader->query ? is_described && read_deployed(reader, &options, side)
                             : (is_described || router->keeps_going) &&
                                   read_side(reader, &options, &inputs, side)) &&
              (!option_given(session->options, OPTION_DECRYPT) ||
               decrypt_files(&side->files, session->jobs, &side->arena, reader->error));
    delivery->is_from_git |= side->is_from_git;
    delivery->failures += side->failures;
    free((void *)api_versions.items);
    inputs_free(&inputs);
    return ok;
}

/* Plain files are the same for every home, and are read once. */
static bool read_homes(Reader *reader) {
    Delivery *delivery = reader->delivery;
    Router *router = &delivery->router;
    bool is_shared = !reader->options.render && !delivery->router.contexts.assignments.count;
    bool ok = true;
    for (size_t i = 0; ok && i < reader->homes.count; i++) {
        router_set_home(router, reader->homes.items[i]);
        ok = ((i && is_shared) || read_for_home(reader, router)) &&
             route_side(router, delivery->sides.items[delivery->sides.count - 1], reader->error);
    }
    return ok;
}

static bool check_arguments(const Options *options, const Command *command, Error *error) {
    if (options->operands.count)
        return fail(error, "%s takes each path after its own -f or -k, and '%s' has neither",
                    command->name, options->operands.items[0]);
    if (option_given(options, OPTION_LOCAL))
        return fail(error,
                    "--local is for the cluster's own applications, so it takes no -f or -k");
    if (option_given(options, OPTION_KUSTOMIZE) && option_given(options, OPTION_REV) &&
        !option_given(options, OPTION_RENDER))
        return fail(error, "-k with --rev needs --render");
    return option_given(options, OPTION_FILENAME) || option_given(options, OPTION_KUSTOMIZE) ||
           fail(error, "%s needs -f PATH or -k DIR", command->name);
}

bool delivery_read(Delivery *delivery, const Command *command, Error *error) {
    const Session *session = delivery->session;
    Reader reader = {.delivery = delivery, .error = error};
    delivery->router.namespace = engine_namespace(session->engine);
    delivery->router.selector = session->selector;
    /* --app may leave out the only application of a destination. */
    bool ok = check_arguments(session->options, command, error) &&
              repository_options(session, &reader.options, error) && find_homes(&reader) &&
              read_homes(&reader) &&
              (reader.options.applications.count || delivery->failures ||
               contexts_check_used(&delivery->router.contexts, error)) &&
              router_name_clusters(&delivery->router, error);
    free((void *)reader.homes.items);
    free((void *)reader.usual_homes.items);
    free((void *)reader.pipes_read.items);
    return ok;
}

static bool check_has_application(const Delivery *delivery, DeployedQuery query, Error *error) {
    for (size_t i = 0; i < delivery->sides.count; i++)
        if (delivery->sides.items[i]->applications.count)
            return true;
    const OmissionList *unread = &delivery->router.home->live.unread;
    if (unread->count)
        return fail(error, "%s", unread->items[0].detail);
    if (query.name)
        return fail(error, "the cluster has no Application named '%s'", query.name);
    return fail(error, "the cluster has no Application%s%s%s%s",
                query.only_argocd ? "" : ", Kustomization or HelmRelease",
                query.namespace ? " in the namespace " : "", query.namespace ? query.namespace : "",
                query.only_argocd ? "" : "; -f PATH or -k DIR names manifests");
}

bool delivery_read_deployed(Delivery *delivery, DeployedQuery query, Error *error) {
    Options *given = delivery->session->options;
    Reader reader = {.delivery = delivery, .query = &query, .error = error};
    SourceOptions *options = &reader.options;
    bool is_local = option_given(given, OPTION_LOCAL) || option_given(given, OPTION_REV);
    VECTOR_PUSH(given->given[OPTION_RENDER]) = "";
    if (!repository_options(delivery->session, options, error))
        return false;
    options->keep_going = delivery->router.keeps_going;
    options->namespace = NULL; /* -n is that of the applications */
    options->takes_deployed = !is_local;
    options->fetches |= !is_local;
    options->finds_pins = query.only_argocd && argocd_shows_cures(given);
    options->asks_argocd = option_given(given, OPTION_ASK_ARGOCD);
    if (options->asks_argocd && is_local)
        return fail(error, "--ask-argocd takes nothing from the checkout, so it goes with neither "
                           "--local nor --rev");
    find_usual_homes(&delivery->router.contexts, &reader.homes);
    bool ok = (!query.only_argocd || reader.homes.count == 1 ||
               fail(error, "only one --context can be Argo CD's own")) &&
              read_homes(&reader) && check_has_application(delivery, query, error) &&
              router_name_clusters(&delivery->router, error);
    free((void *)reader.homes.items);
    return ok;
}
