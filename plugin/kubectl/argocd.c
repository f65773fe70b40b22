/* `kubectl canon argocd diff`, `audit` and `fix`: Applications from the cluster, rendered and
 * compared with their live objects. */
#include "plugin/common/argocd.h"
#include "plugin/kubectl/fix/fix.h"
#include "plugin/kubectl/inquiry.h"
#include "plugin/kubectl/plugin.h"

#define FIX_OPTIONS (OPTION_BIT(OPTION_CURE) | OPTION_BIT(OPTION_WRITE))

static bool is_fix(const Options *options) {
    return strcmp(options->operands.items[0], "fix") == 0;
}

static bool check_operands(const Options *options, Error *error) {
    const Words *words = &options->operands;
    if (!words->count)
        return fail(error, "argocd takes diff, audit or fix; see " PLUGIN_PROGRAM " argocd --help");
    if (option_given(options, OPTION_ALL_APPLICATIONS) ? words->count == 1 : words->count == 2)
        return true;
    return fail(error, "argocd %s takes the name of one Application, or -A for all%s",
                words->items[0], is_fix(options) ? "" : "; or else two paths, DESIRED and LIVE");
}

/* A cure is judged in the Application's own mode, and by all of its objects. */
static bool check_options(const Options *options, Error *error) {
    OptionSet refused =
        is_fix(options) ? ARGOCD_OPTIONS | OPTION_BIT(OPTION_SELECTOR) : FIX_OPTIONS;
    for (OptionId id = 0; id < FIRST_COMMON_OPTION; id++)
        if (option_given(options, id) && (refused & OPTION_BIT(id)))
            return fail(error, "--%s goes with argocd %s", option_specs[id].name,
                        is_fix(options) ? "diff and audit" : "fix");
    return true;
}

static Outcome report(Session *session, DeployedQuery query, Error *error) {
    Inquiry inquiry;
    bool ok = inquiry_render(&inquiry, session, query, error) && inquiry_fetch(&inquiry);
    ArgoComparison request = inquiry_comparison(&inquiry);
    request.audits = strcmp(session->options->operands.items[0], "audit") == 0;
    request.ranks_causes = !query.name;
    Outcome outcome = ok ? argocd_run(session, request, error) : OUTCOME_ERROR;
    if (outcome != OUTCOME_ERROR && !inquiry_check_complete(&inquiry))
        outcome = OUTCOME_ERROR;
    inquiry_free(&inquiry);
    return outcome;
}

static Outcome run(Session *session, Error *error) {
    const Words *words = &session->options->operands;
    if (!check_operands(session->options, error) || !check_options(session->options, error))
        return OUTCOME_ERROR;
    DeployedQuery query = {option_value(session->options, OPTION_NAMESPACE),
                           words->count == 2 ? words->items[1] : NULL, .only_argocd = true};
    return (is_fix(session->options) ? fix_run : report)(session, query, error);
}

const Command kubectl_argocd_command = {
    .program = PLUGIN_PROGRAM,
    .name = "argocd",
    .usage = "diff|audit|fix (APP | -A) [OPTION...]",
    .summary = "say why an Argo CD Application is OutOfSync, and what cures it",
    .details =
        "Reads the Application, argocd-cm and the live objects from the cluster, renders the\n"
        "revision that Argo CD compared, and reports as `kubecanon argocd diff` or `audit`\n"
        "does. That revision is fetched unless the checkout has it. -n is the Application's\n"
        "namespace. -A covers every Application, and opens with a table.\n\n"
        "fix prints a patch to the files of this checkout that define the Application, its\n"
        "ApplicationSet or argocd-cm. By default it sets server-side diff, and adds ignore rules\n"
        "for what is left. It exits 1 if the patch will not make all Synced. Nothing in the\n"
        "cluster is changed.\n\n"
        "Examples:\n"
        "  kubectl canon argocd diff shop\n"
        "  kubectl canon argocd diff shop -o ignore-differences\n"
        "  kubectl canon argocd diff shop --local\n"
        "  kubectl canon argocd audit -A\n"
        "  kubectl canon argocd fix -A --write\n",
    .options = ARGOCD_OPTIONS | SOURCE_OPTIONS | OPTION_BIT(OPTION_ALL_APPLICATIONS) |
               OPTION_BIT(OPTION_LOCAL) | OPTION_BIT(OPTION_ASK_ARGOCD) | FIX_OPTIONS,
    .usual = OPTION_LIST(OPTION_ALL_APPLICATIONS, OPTION_NAMESPACE, OPTION_LOCAL, OPTION_OUTPUT),
    .formats = argocd_formats,
    .run = run,
};
