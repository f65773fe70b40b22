/* `kubecanon argocd`: what Argo CD's plugin server runs. */
#include "plugin/common/command.h"

#include "plugin/argocd/diff.h"
#include "plugin/argocd/generate.h"
#include "src/base/suggest.h"

static bool run_action(Session *session, Error *error) {
    static const char *const actions[] = {"diff",       "audit",    "generate",
                                          "parameters", "discover", NULL};
    const Words *operands = &session->options->operands;
    if (operands->count != 1)
        return fail(error,
                    "argocd takes one word, generate, parameters or discover, and works on the "
                    "current directory");
    if (strcmp(operands->items[0], "generate") == 0)
        return plugin_generate(session, error);
    if (strcmp(operands->items[0], "parameters") == 0)
        return plugin_announce(session, error);
    if (strcmp(operands->items[0], "discover") == 0)
        return plugin_discover(session, error);
    return fail_unknown(error, "argocd command", operands->items[0], actions);
}

static Outcome run(Session *session, Error *error) {
    const Words *words = &session->options->operands;
    if (words->count &&
        (strcmp(words->items[0], "diff") == 0 || strcmp(words->items[0], "audit") == 0))
        return argocd_diff_files(session, error);
    for (OptionId id = 0; id < FIRST_COMMON_OPTION; id++)
        if (option_given(session->options, id))
            return outcome_of(
                fail(error, "--%s goes with argocd diff and audit", option_specs[id].name), false);
    return outcome_of(run_action(session, error), false);
}

const Command argocd_command = {
    .name = "argocd",
    .usage = "diff|audit [OPTION...] DESIRED LIVE, or generate|parameters|discover",
    .summary = "explain and cure Argo CD's OutOfSync, or run as its plugin",
    .details = "diff predicts Argo CD's verdict on each object, and exits 1 unless all is Synced.\n"
               "For each OutOfSync field it says whether that is real or spurious, why, and what\n"
               "cures it. -o is text, markdown, json, name, ignore-differences or prometheus.\n"
               "audit names the ignore rules that match nothing, are too wide or hide a real\n"
               "change. Both take the mode and the rules from an Application or argocd-cm given\n"
               "by --rules.\n\n"
               "generate renders the directory, Helm chart or kustomization in the current\n"
               "directory, and prints it as --for argocd does, with a stamp on each object.\n"
               "It prints everything or nothing. parameters lists what ARGOCD_APP_PARAMETERS may\n"
               "hold. discover prints a line if the plugin takes the application.\n\n"
               "Examples:\n"
               "  kubecanon argocd diff --rules application.yaml manifests/ live.yaml\n"
               "  ARGOCD_APP_NAME=shop ARGOCD_APP_NAMESPACE=prod kubecanon argocd generate\n"
               "  ARGOCD_APP_PARAMETERS='[{\"name\":\"recurse\",\"string\":\"true\"}]' \\\n"
               "    kubecanon argocd generate\n",
    .options = ARGOCD_OPTIONS | SOURCE_OPTIONS,
    .usual = OPTION_LIST(OPTION_RULES, OPTION_MODE, OPTION_OUTPUT),
    .formats = argocd_formats,
    .run = run,
};
