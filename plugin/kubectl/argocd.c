/* `kubectl canon argocd diff` and `audit`: Applications from the cluster, rendered and compared
 * with their live objects. */
#include "plugin/common/argocd.h"
#include "plugin/kubectl/inquiry.h"
#include "plugin/kubectl/plugin.h"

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
    if (!check_operands(session->options, error))
        return OUTCOME_ERROR;
    DeployedQuery query = {option_value(session->options, OPTION_NAMESPACE),
                           words->count == 2 ? words->items[1] : NULL, .only_argocd = true};
    return report(session, query, error);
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
    .usual = OPTION_LIST(OPTION_ALL_APPLICATIONS, OPTION_NAMESPACE, OPTION_LOCAL, OPTION_OUTPUT),
    .formats = argocd_formats,
    .run = run,
};
