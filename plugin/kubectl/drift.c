/* `kubectl canon drift`: fetches the live counterpart of each manifest, and compares the two. */
#include "plugin/cluster/dry_run.h"
#include "plugin/common/diff.h"
#include "plugin/common/terminal.h"
#include "plugin/kubectl/plugin.h"
#include "plugin/kubectl/targets.h"

#include <stdlib.h>

/* What a comparison borrows, for one target. */
typedef struct {
    FileList objects;
    DryRunner runner;
    ApiServer server;
} LiveSide;

static bool fetch(const Targets *targets, Target *target, LiveSide *side, Error *error) {
    const Session *session = targets->session;
    if (!live_read_manifests(&target->live, &target->manifests, session->jobs, error) ||
        !live_fetch(&target->live, error))
        return false;
    files_add_text(&side->objects, KUBECTL_OUTPUT, buffer_text(&target->live.json))->origin =
        &target->origin;
    /* What could not be read would look left over. */
    return (!option_given(session->options, OPTION_PRUNE) ||
            prune_fetch(&target->live, &target->applications, !targets->failures,
                        engine_settings(session->engine), &side->objects, error)) &&
           target_prepare(target, session, error);
}

static Comparison comparison_of(const Targets *targets, const FileList *manifests,
                                const OmissionList *omissions, const FileList *live) {
    return (Comparison){
        .baseline = {.name = "the manifests",
                     .files = manifests,
                     .is_from_git = targets->is_from_git,
                     .omissions = omissions},
        .candidate = {.name = "the cluster", .files = live},
        .may_be_empty = true,
        .is_repository = targets->is_from_git || targets->all.count > 1,
    };
}

/* With --keep-going, a cluster that cannot be read is named in the report. */
static bool pass_over(Targets *targets, Target *target, Error *error) {
    if (target->origin.cluster)
        fail(error, "%s: %s", target->origin.cluster, error->message);
    VECTOR_PUSH(targets->not_compared) =
        (Omission){.kind = OMISSION_FAILED,
                   .cluster = target->origin.cluster,
                   .detail = arena_text(&target->cluster.arena, text_of(error->message)).data};
    return option_given(targets->session->options, OPTION_KEEP_GOING);
}

static Outcome compare(Targets *targets, LiveSide *sides, DiffPart *parts, Error *error) {
    const Session *session = targets->session;
    size_t count = 0;
    size_t findings = 0;
    for (size_t i = 0; i < targets->all.count; i++) {
        Target *target = targets->all.items[i];
        LiveSide *side = &sides[i];
        if (!fetch(targets, target, side, error)) {
            if (!pass_over(targets, target, error))
                return OUTCOME_ERROR;
            continue;
        }
        side->runner = (DryRunner){.cluster = &target->cluster, .jobs = session->jobs};
        side->server = dry_run_server(&side->runner);
        findings += target->live.names->count + target->omissions.count + side->objects.count - 1;
        parts[count++] = (DiffPart){
            target->engine,
            comparison_of(targets, &target->manifests, &target->omissions, &side->objects),
            option_given(session->options, OPTION_ASK_SERVER) ? &side->server : NULL};
    }
    const FileList none = {0};
    if (targets->not_compared.count)
        parts[count++] = (DiffPart){
            session->engine, comparison_of(targets, &none, &targets->not_compared, &none), NULL};
    else if (!findings)
        return outcome_of(fail(error, "there are no objects in what -f or -k names"), false);
    Outcome outcome = diff_run_parts(session, parts, count, error);
    if (outcome != OUTCOME_ERROR && targets->failures + targets->not_compared.count)
        return outcome_of(fail(error, "the result is incomplete: not everything could be compared"),
                          false);
    return outcome;
}

static Outcome run(Session *session, Error *error) {
    const Options *options = session->options;
    if (option_given(options, OPTION_PRUNE) && option_given(options, OPTION_EXCLUDE))
        terminal_say("warning: to --prune, git no longer has what --exclude leaves out");
    Targets targets;
    bool ok =
        targets_open(&targets, session, error) &&
        targets_read(&targets, &drift_command, option_given(options, OPTION_KEEP_GOING), error);
    LiveSide *sides = memory_new(targets.all.count + 1, sizeof *sides);
    DiffPart *parts = memory_new(targets.all.count + 1, sizeof *parts);
    Outcome outcome = ok ? compare(&targets, sides, parts, error) : OUTCOME_ERROR;
    for (size_t i = 0; i < targets.all.count; i++)
        files_free(&sides[i].objects);
    free(sides);
    free(parts);
    targets_close(&targets);
    return outcome;
}

const Command drift_command = {
    .program = PLUGIN_PROGRAM,
    .name = "drift",
    .usage = "(-f PATH | -k DIR)... [OPTION...]",
    .summary = "compare manifests with the cluster, changing nothing",
    .details = "Fetches each manifest's live object and the CRDs behind them, and compares the\n"
               "two sides as `kubecanon diff` does. It needs only permission to get. An object\n"
               "that is missing is drift, and one that cannot be read is an error. --kubeconfig,\n"
               "--as and kubectl's other connection flags pass through. --context may be\n"
               "repeated, or given as DESTINATION=CONTEXT or PATH=CONTEXT.\n\n"
               "Examples:\n"
               "  kubectl canon drift --render -f clusters/production --prune\n"
               "  kubectl canon drift -f manifests/ -n shop --ask-server\n"
               "  kubectl canon drift -k overlays/prod --context eu --context us -o markdown\n"
               "  helm template shop ./chart | kubectl canon drift -f -\n",
    .options = (DIFF_OPTIONS & ~OPTION_BIT(OPTION_BY_DIR)) | TARGET_OPTIONS |
               OPTION_BIT(OPTION_ASK_SERVER) | OPTION_BIT(OPTION_PRUNE),
    .formats = diff_formats,
    .run = run,
};
