/* `kubectl canon drift`: fetches the live counterpart of each manifest, and compares the two. */
#include "plugin/cluster/autoscalers.h"
#include "plugin/cluster/dry_run.h"
#include "plugin/common/diff.h"
#include "plugin/common/terminal.h"
#include "plugin/kubectl/delivery.h"
#include "plugin/kubectl/plugin.h"

#include <stdlib.h>

static const char *const formats[] = {"text", "unified",    "markdown", "json",
                                      "name", "prometheus", NULL};

/* What a comparison borrows, for one target. */
typedef struct {
    FileList objects;
    DryRunner runner;
    ApiServer server;
    AutoscalerSource autoscalers;
} LiveSide;

static bool fetch(const Delivery *delivery, Target *target, LiveSide *side, Error *error) {
    const Session *session = delivery->session;
    LiveObjects *live = &target->live;
    if (target->failure)
        return fail(error, "%s", target->failure);
    if (!live_read_manifests(live, &target->manifests, session->jobs, error) ||
        !live_fetch(live, live->cluster, live->names, &live->json, error) ||
        !target_prepare(target, session, error))
        return false;
    files_add_text(&side->objects, KUBECTL_OUTPUT, buffer_text(&live->json))->origin =
        &target->origin;
    /* What could not be rendered would look left over. */
    return !option_given(session->options, OPTION_PRUNE) ||
           prune_fetch(live, &target->applications, !delivery->failures,
                       engine_settings(target->engine), &side->objects, terminal_say, error);
}

static Comparison comparison_of(const Delivery *delivery, const FileList *manifests,
                                const OmissionList *omissions, const FileList *live,
                                const OmissionList *unread) {
    return (Comparison){
        .baseline = {.name = "the manifests",
                     .files = manifests,
                     .is_from_git = delivery->is_from_git,
                     .omissions = omissions},
        .candidate = {.name = "the cluster", .files = live, .omissions = unread},
        .may_be_empty = true,
        .is_repository = delivery->is_from_git || delivery->router.targets.count > 1,
    };
}

/* With --keep-going, a cluster that cannot be read is named in the report. */
static bool pass_over(Delivery *delivery, Target *target, Error *error) {
    if (target->origin.cluster)
        fail(error, "%s: %s", target->origin.cluster, error->message);
    VECTOR_PUSH(delivery->router.unserved) =
        (Omission){.kind = OMISSION_FAILED,
                   .cluster = target->origin.cluster,
                   .detail = arena_text(&target->cluster.arena, text_of(error->message)).data};
    return delivery->router.keeps_going;
}

static bool names_manifests(const Options *options) {
    return option_given(options, OPTION_FILENAME) || option_given(options, OPTION_KUSTOMIZE) ||
           options->operands.count;
}

static Outcome compare(Delivery *delivery, LiveSide *sides, DiffPart *parts, Error *error) {
    const Session *session = delivery->session;
    size_t count = 0;
    size_t findings = 0;
    size_t unread = 0;
    for (size_t i = 0; i < delivery->router.targets.count; i++) {
        Target *target = delivery->router.targets.items[i];
        LiveSide *side = &sides[i];
        if (!fetch(delivery, target, side, error)) {
            if (!pass_over(delivery, target, error))
                return OUTCOME_ERROR;
            continue;
        }
        side->runner = (DryRunner){.cluster = &target->cluster, .jobs = session->jobs};
        side->server = dry_run_server(&side->runner);
        findings += target->live.names->count + target->omissions.count + side->objects.count - 1;
        unread += target->live.unread.count;
        parts[count++] = (DiffPart){
            target->engine,
            comparison_of(delivery, &target->manifests, &target->omissions, &side->objects,
                          &target->live.unread),
            .server = option_given(session->options, OPTION_ASK_SERVER) ? &side->server : NULL};
        side->autoscalers = autoscalers_of(&target->cluster);
        parts[count - 1].comparison.autoscalers = &side->autoscalers;
    }
    const FileList none = {0};
    if (delivery->router.unserved.count)
        parts[count++] = (DiffPart){
            session->engine,
            .comparison = comparison_of(delivery, &none, &delivery->router.unserved, &none, NULL)};
    else if (!findings && names_manifests(session->options))
        return outcome_of(fail(error, "there are no objects in what -f or -k names"), false);
    parts->formats = formats;
    Outcome outcome = diff_run_parts(session, parts, count, error);
    if (outcome != OUTCOME_ERROR && delivery->failures + delivery->router.unserved.count + unread)
        return outcome_of(fail(error, "the result is incomplete: not everything could be compared"),
                          false);
    return outcome;
}

static Outcome run(Session *session, Error *error) {
    const Options *options = session->options;
    if (option_given(options, OPTION_ALL_APPLICATIONS) && names_manifests(options))
        return outcome_of(
            fail(error, "-A checks the cluster's own applications, so it takes no -f or -k"),
            false);
    if (option_given(options, OPTION_PRUNE) && option_given(options, OPTION_EXCLUDE))
        terminal_say("warning: to --prune, git no longer has what --exclude leaves out");
    Delivery delivery;
    bool keeps_going = option_given(options, OPTION_KEEP_GOING) || !names_manifests(options);
    bool ok = delivery_open(&delivery, session, keeps_going, error);
    delivery.router.keeps_going = keeps_going;
    delivery.router.selector = session->selector;
    DeployedQuery query = {.namespace = option_value(options, OPTION_NAMESPACE)};
    ok = ok && (names_manifests(options) ? delivery_read(&delivery, &drift_command, error)
                                         : delivery_read_deployed(&delivery, query, error));
    LiveSide *sides = memory_new(delivery.router.targets.count + 1, sizeof *sides);
    DiffPart *parts = memory_new(delivery.router.targets.count + 1, sizeof *parts);
    Outcome outcome = ok ? compare(&delivery, sides, parts, error) : OUTCOME_ERROR;
    for (size_t i = 0; i < delivery.router.targets.count; i++)
        files_free(&sides[i].objects);
    free(sides);
    free(parts);
    delivery_close(&delivery);
    return outcome;
}

const Command drift_command = {
    .program = PLUGIN_PROGRAM,
    .name = "drift",
    .usage = "[-f PATH | -k DIR]... [OPTION...]",
    .summary = "compare manifests with the cluster, changing nothing",
    .details = "Fetches each manifest's live object and the CRDs behind them, and compares the\n"
               "two sides as `kubecanon diff` does. It needs only permission to get. An object\n"
               "that is missing is drift, and one that cannot be read is an error; --keep-going\n"
               "then reports the rest. kubectl's connection flags pass through. --context may be\n"
               "repeated, or given as DESTINATION=CONTEXT or PATH=CONTEXT.\n\n"
               "With no -f or -k, it checks the cluster's own Applications, Kustomizations and\n"
               "HelmReleases, each at the revision that its tool last compared or applied. That\n"
               "implies --fetch and --keep-going, and -n and --app choose among them.\n\n"
               "Examples:\n"
               "  kubectl canon drift\n"
               "  kubectl canon drift -o prometheus\n"
               "  kubectl canon drift --render -f clusters/production --prune\n"
               "  kubectl canon drift -f manifests/ -n shop --ask-server\n"
               "  kubectl canon drift -k overlays/prod --context eu --context us -o markdown\n"
               "  helm template shop ./chart | kubectl canon drift -f -\n",
    .options = (DIFF_OPTIONS & ~OPTION_BIT(OPTION_BY_DIR)) | TARGET_OPTIONS |
               OPTION_BIT(OPTION_ASK_SERVER) | OPTION_BIT(OPTION_PRUNE) | OPTION_BIT(OPTION_LOCAL) |
               OPTION_BIT(OPTION_ALL_APPLICATIONS),
    .usual = OPTION_LIST(OPTION_FILENAME, OPTION_KUSTOMIZE, OPTION_RENDER, OPTION_APP, OPTION_PRUNE,
                         OPTION_OUTPUT, OPTION_VERBOSE),
    .formats = formats,
    .run = run,
};
