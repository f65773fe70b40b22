/* `kubectl canon argocd diff` and `audit`: Applications from the cluster, rendered and compared
 * with their live objects. */
#include "plugin/common/argocd.h"
#include "plugin/cluster/discovery.h"
#include "plugin/common/repository.h"
#include "plugin/common/terminal.h"
#include "plugin/kubectl/delivery.h"
#include "plugin/kubectl/plugin.h"

#include <stdlib.h>

/* The lists gather those of all targets, and borrow from them. */
typedef struct {
    Session *session;
    Error *error;
    Delivery delivery;                   /* its home is where Argo CD runs */
    VECTOR(const Origin *) applications; /* those that were rendered, for a cluster within reach */
    Value *crds;
    unsigned release; /* of the newest destination */
    FileList desired, live;
    OmissionList omissions, unread;
} Inquiry;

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
static bool gather(Inquiry *inquiry) {
    Session *session = inquiry->session;
    const Words *words = &session->options->operands;
    Router *router = &inquiry->delivery.router;
    router->keeps_going = option_given(session->options, OPTION_KEEP_GOING) ||
                          option_given(session->options, OPTION_ALL_APPLICATIONS);
    DeployedQuery query = {option_value(session->options, OPTION_NAMESPACE),
                           words->count == 2 ? words->items[1] : NULL, .only_argocd = true};
    if (!delivery_read_deployed(&inquiry->delivery, query, inquiry->error))
        return false;
    Cluster *home = &router->home->cluster;
    inquiry->crds = value_new(&home->arena, VALUE_LIST);
    repository_say_omissions(inquiry->delivery.sides.items[0]);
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
    return session_extend(session, more, inquiry->error);
}

/* Counts those that failed to render, and those that no context reaches. */
static size_t count_left_out(const Inquiry *inquiry) {
    const SourceSide *side = inquiry->delivery.sides.items[0];
    size_t rendered = 0;
    for (size_t i = 0; i < side->applications.count; i++)
        rendered += side->applications.items[i].rendered;
    return side->failures + rendered - inquiry->applications.count;
}

static void inquiry_free(Inquiry *inquiry) {
    free((void *)inquiry->applications.items);
    free(inquiry->desired.items);
    free(inquiry->omissions.items);
    free(inquiry->unread.items);
    files_free(&inquiry->live);
    delivery_close(&inquiry->delivery);
}

static Outcome run(Session *session, Error *error) {
    const Options *options = session->options;
    Inquiry inquiry = {.session = session, .error = error};
    bool ok = delivery_open(&inquiry.delivery, session, true, error) &&
              check_operands(options, error) && gather(&inquiry);
    ArgoComparison request = {
        .sides = {.baseline = {.name = "the manifests",
                               .files = &inquiry.desired,
                               .omissions = &inquiry.omissions},
                  .candidate = {.name = "the cluster",
                                .files = &inquiry.live,
                                .is_from_cluster = true,
                                .omissions = &inquiry.unread},
                  .may_be_empty = true},
        .applications = inquiry.applications.items,
        .application_count = inquiry.applications.count,
        .audits = ok && strcmp(options->operands.items[0], "audit") == 0,
        .ranks_causes = option_given(options, OPTION_ALL_APPLICATIONS),
    };
    Outcome outcome = ok ? argocd_run(session, request, error) : OUTCOME_ERROR;
    size_t left_out = ok ? count_left_out(&inquiry) : 0;
    if (outcome != OUTCOME_ERROR && left_out)
        outcome = outcome_of(
            fail(error, "the result is incomplete: Applications that were not compared: %zu",
                 left_out),
            false);
    if (outcome != OUTCOME_ERROR && inquiry.unread.count)
        outcome = outcome_of(
            fail(error, "the result is incomplete: not every object could be read"), false);
    inquiry_free(&inquiry);
    return outcome;
}

const Command kubectl_argocd_command = {
    .program = PLUGIN_PROGRAM,
    .name = "argocd",
    .usage = "diff|audit (APP | -A) [OPTION...]",
    .summary = "say why an Argo CD Application is OutOfSync, and what cures it",
    .details =
        "Reads the Application, argocd-cm and the live objects from the cluster, renders the\n"
        "revision that Argo CD compared, and reports as `kubecanon argocd diff` or `audit`\n"
        "does. That revision is fetched unless the checkout has it. -n is the Application's\n"
        "namespace. -A covers every Application, and opens with a table. It only reads.\n\n"
        "Examples:\n"
        "  kubectl canon argocd diff shop\n"
        "  kubectl canon argocd diff shop -o ignore-differences\n"
        "  kubectl canon argocd diff shop --local\n"
        "  kubectl canon argocd audit -A\n",
    .options = ARGOCD_OPTIONS | SOURCE_OPTIONS | OPTION_BIT(OPTION_ALL_APPLICATIONS) |
               OPTION_BIT(OPTION_LOCAL) | OPTION_BIT(OPTION_ASK_ARGOCD),
    .formats = argocd_formats,
    .run = run,
};
