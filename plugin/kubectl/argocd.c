/* `kubectl canon argocd diff` and `audit`: Applications from the cluster, rendered from the
 * checkout and compared with their live objects. */
#include "plugin/common/argocd.h"
#include "plugin/cluster/discovery.h"
#include "plugin/common/repository.h"
#include "plugin/common/terminal.h"
#include "plugin/kubectl/contexts.h"
#include "plugin/kubectl/plugin.h"
#include "plugin/kubectl/targets.h"
#include "plugin/sources/argocd/deployed.h"

#include <stdlib.h>

/* A cluster that applications deploy to. Its files borrow from the side. */
typedef struct {
    Origin origin; /* of its live objects */
    bool is_served;
    Cluster cluster;
    FileList manifests;
    LiveObjects live;
} Destination;

typedef struct {
    Session *session;
    Error *error;
    Contexts contexts;
    Cluster home; /* where Argo CD runs; its arena holds the lists */
    SourceSide side;
    VECTOR(Destination *) destinations;
    VECTOR(const Origin *) applications; /* those that were rendered, for a cluster within reach */
    Value *crds;
    FileList desired, live;
    size_t unreachable;
} Inquiry;

static const char *cluster_of(const Origin *origin) {
    return origin && origin->cluster ? origin->cluster : "";
}

static bool open_destination(Inquiry *inquiry, Destination *destination, const Value *application) {
    const char *name = destination->origin.cluster;
    const char *context = inquiry->contexts.alone.count ? inquiry->contexts.alone.items[0] : "";
    Text server = value_text(map_dig(application, argocd_deployer.server_field));
    if (*name && strcmp(name, HOME_DESTINATION) != 0 &&
        !contexts_serving(&inquiry->contexts, name, server.size ? server.data : NULL, &context,
                          inquiry->error))
        return false;
    destination->is_served = context != NULL;
    if (!context) {
        terminal_say(inquiry->error->message);
        return true;
    }
    cluster_open(&destination->cluster, contexts_flags(&inquiry->contexts, context));
    destination->live = (LiveObjects){.cluster = &destination->cluster};
    return true;
}

static Destination *find_destination(const Inquiry *inquiry, const Origin *origin) {
    for (size_t i = 0; i < inquiry->destinations.count; i++)
        if (strcmp(inquiry->destinations.items[i]->origin.cluster, cluster_of(origin)) == 0)
            return inquiry->destinations.items[i];
    return NULL;
}

static bool sort_by_destination(Inquiry *inquiry) {
    const SourceSide *side = &inquiry->side;
    Arena *arena = &inquiry->home.arena;
    for (size_t i = 0; i < side->applications.count; i++) {
        const SideApplication *application = &side->applications.items[i];
        if (!application->rendered)
            continue;
        Destination *destination = find_destination(inquiry, application->origin);
        if (!destination) {
            VECTOR_PUSH(inquiry->destinations) = destination = ARENA_NEW(arena, Destination);
            destination->origin.cluster = cluster_of(application->origin);
            if (!open_destination(inquiry, destination, application->definition))
                return false;
        }
        inquiry->unreachable += !destination->is_served;
        if (destination->is_served)
            VECTOR_PUSH(inquiry->applications) = application->origin;
        else
            VECTOR_PUSH(inquiry->side.omissions) =
                (Omission){.kind = OMISSION_FAILED,
                           .cluster = application->origin->cluster,
                           .application = application->origin->application,
                           .detail = "no context reaches its destination"};
    }
    for (size_t i = 0; i < side->files.count; i++) {
        Destination *destination = find_destination(inquiry, side->files.items[i].origin);
        if (destination && destination->is_served) {
            VECTOR_PUSH(destination->manifests) = side->files.items[i];
            VECTOR_PUSH(inquiry->desired) = side->files.items[i];
        }
    }
    return true;
}

static bool fetch_live(Inquiry *inquiry, Destination *destination) {
    LiveObjects *live = &destination->live;
    Arena *arena = &inquiry->home.arena;
    bool ok = live_read_manifests(live, &destination->manifests, inquiry->session->jobs,
                                  inquiry->error) &&
              live_fetch(live, inquiry->error);
    for (size_t i = 0; ok && i < inquiry->side.applications.count; i++) {
        const SideApplication *application = &inquiry->side.applications.items[i];
        if (application->rendered && find_destination(inquiry, application->origin) == destination)
            ok = deployed_fetch_rest(live, application->definition, inquiry->error);
    }
    if (!ok)
        return false;
    files_add_text(&inquiry->live, "the cluster", buffer_text(&live->json))->origin =
        &destination->origin;
    Error warning;
    Value *crds = NULL;
    if (!discovery_fetch_crds(&destination->cluster, live->names, arena, &crds, &warning))
        terminal_say(warning.message);
    for (size_t i = 0; i < list_count(crds); i++)
        list_append(arena, inquiry->crds, crds->items[i]);
    return true;
}

static bool check_operands(const Options *options, Error *error) {
    const Words *words = &options->operands;
    if (!words->count)
        return fail(error, "argocd takes diff or audit; see " PLUGIN_PROGRAM " argocd --help");
    if (option_given(options, OPTION_ALL_APPLICATIONS) ? words->count == 1 : words->count == 2)
        return true;
    return fail(error,
                "argocd %s takes the name of one Application, or -A for all; or else two "
                "paths, DESIRED and LIVE",
                words->items[0]);
}

/* One application that cannot be rendered must not keep -A from the others. */
static bool render(Inquiry *inquiry, const Value *applications) {
    Options *options = inquiry->session->options;
    SourceOptions sources;
    VECTOR_PUSH(options->given[OPTION_RENDER]) = "";
    if (!repository_options(inquiry->session, &sources, inquiry->error))
        return false;
    sources.keep_going |= option_given(options, OPTION_ALL_APPLICATIONS);
    sources.namespace = NULL; /* -n is the Application's */
    Words api_versions = {0};
    targets_describe_cluster(&inquiry->home, &sources, &api_versions);
    bool ok =
        sources_read_applications(&sources, applications, ".", option_value(options, OPTION_REV),
                                  &inquiry->side, inquiry->error);
    free((void *)api_versions.items);
    return ok;
}

static bool gather(Inquiry *inquiry) {
    Session *session = inquiry->session;
    const Words *words = &session->options->operands;
    Arena *arena = &inquiry->home.arena;
    Value *applications = NULL;
    inquiry->crds = value_new(arena, VALUE_LIST);
    if (!deployed_list_applications(
            &inquiry->home, option_value(session->options, OPTION_NAMESPACE),
            words->count == 2 ? words->items[1] : NULL, &applications, inquiry->error) ||
        !render(inquiry, applications) || !sort_by_destination(inquiry))
        return false;
    repository_say_omissions(&inquiry->side);
    if (!inquiry->applications.count)
        return fail(inquiry->error, "no Application could be compared");
    for (size_t i = 0; i < inquiry->destinations.count; i++)
        if (inquiry->destinations.items[i]->is_served &&
            !fetch_live(inquiry, inquiry->destinations.items[i]))
            return false;
    EngineOptions more = {
        .crds = inquiry->crds,
        .rule_objects = deployed_settings(&inquiry->home, applications->items[0], terminal_say)};
    return session_extend(session, more, inquiry->error);
}

static void inquiry_free(Inquiry *inquiry) {
    for (size_t i = 0; i < inquiry->destinations.count; i++) {
        Destination *destination = inquiry->destinations.items[i];
        live_free(&destination->live);
        free(destination->manifests.items);
        cluster_close(&destination->cluster);
    }
    free((void *)inquiry->destinations.items);
    free((void *)inquiry->applications.items);
    free(inquiry->desired.items);
    files_free(&inquiry->live);
    source_side_free(&inquiry->side);
    cluster_close(&inquiry->home);
    contexts_close(&inquiry->contexts);
}

static Outcome run(Session *session, Error *error) {
    const Options *options = session->options;
    Inquiry inquiry = {.session = session, .error = error};
    bool ok = contexts_open(&inquiry.contexts, options->for_kubectl, error) &&
              check_operands(options, error);
    const Words *contexts = &inquiry.contexts.alone;
    cluster_open(&inquiry.home,
                 contexts_flags(&inquiry.contexts, contexts->count ? contexts->items[0] : ""));
    ok = ok && (contexts->count < 2 || fail(error, "only one --context can be Argo CD's own"));
    ok = ok && gather(&inquiry);
    ArgoComparison request = {
        .sides = {.baseline = {.name = "the checkout",
                               .files = &inquiry.desired,
                               .omissions = &inquiry.side.omissions},
                  .candidate = {.name = "the cluster",
                                .files = &inquiry.live,
                                .is_from_cluster = true},
                  .may_be_empty = true},
        .applications = inquiry.applications.items,
        .application_count = inquiry.applications.count,
        .audits = ok && strcmp(options->operands.items[0], "audit") == 0,
        .ranks_causes = option_given(options, OPTION_ALL_APPLICATIONS),
    };
    Outcome outcome = ok ? argocd_run(session, request, error) : OUTCOME_ERROR;
    size_t left_out = inquiry.side.failures + inquiry.unreachable;
    if (outcome != OUTCOME_ERROR && left_out)
        outcome = outcome_of(
            fail(error, "the result is incomplete: Applications that were not compared: %zu",
                 left_out),
            false);
    inquiry_free(&inquiry);
    return outcome;
}

const Command kubectl_argocd_command = {
    .program = PLUGIN_PROGRAM,
    .name = "argocd",
    .usage = "diff|audit (APP | -A) [OPTION...]",
    .summary = "say why an Argo CD Application is OutOfSync, and what cures it",
    .details =
        "Run it in a checkout of the Application's repository. It reads the Application,\n"
        "argocd-cm and the live objects from the cluster, renders the checkout, and reports\n"
        "as `kubecanon argocd diff` or `audit` does. -n is the Application's namespace.\n"
        "-A covers every Application, and ends with the causes ranked. It only reads.\n\n"
        "Examples:\n"
        "  kubectl canon argocd diff shop\n"
        "  kubectl canon argocd diff shop -o ignore-differences\n"
        "  kubectl canon argocd audit -A --repo https://example.com/charts=../charts\n",
    .options = ARGOCD_OPTIONS | SOURCE_OPTIONS | OPTION_BIT(OPTION_ALL_APPLICATIONS),
    .formats = argocd_formats,
    .run = run,
};
