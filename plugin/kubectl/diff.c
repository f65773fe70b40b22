/* `kubectl canon diff`: kubectl diff, with this program as its wrapper. */
#include "plugin/common/diff.h"
#include "plugin/kubectl/plugin.h"
#include "plugin/kubectl/words.h"
#include "plugin/kubectl/wrapper.h"
#include "src/process/child.h"
#include "src/process/platform.h"

#include <stdlib.h>

static bool write_arguments(Buffer *setting, const Words *arguments, Error *error) {
    const char *inherited = getenv(WRAPPER_ARGUMENTS);
    buffer_format(setting, WRAPPER_ARGUMENTS "=%s\n", inherited ? inherited : "");
    for (size_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if (!*word || strchr(word, '\n'))
            return fail(error, "an option's value must be one line, and not empty");
        buffer_format(setting, "%s\n", word);
    }
    return true;
}

static Outcome run(Session *session, Error *error) {
    Words ours = {0};
    Words argv = {0};
    VECTOR_PUSH(argv) = "kubectl";
    VECTOR_PUSH(argv) = "diff";
    words_take_options(session->options->for_kubectl, &wrapper_command, &ours, &argv);
    VECTOR_PUSH(argv) = NULL;

    /* kubectl splits the variable at spaces, and this path to ourselves has none. */
    Buffer program = {0};
    Buffer arguments = {0};
    buffer_put(&program, "KUBECTL_EXTERNAL_DIFF=");
    bool ok = (platform_own_program(&program) || fail_errno(error, "kubecanon", "find itself")) &&
              write_arguments(&arguments, &ours, error);
    Child kubectl = {
        .argv = argv.items,
        .environment = (const char *[]){buffer_string(&program), buffer_string(&arguments), NULL},
        .censor = quotations_conceal,
    };
    int status = 0;
    ok = ok && child_status(&kubectl, &status, error) &&
         (status <= OUTCOME_DIFFERENT || child_fail(&kubectl, status, error));
    buffer_free(&program);
    buffer_free(&arguments);
    free(ours.items);
    free(argv.items);
    return outcome_of(ok, status == OUTCOME_DIFFERENT);
}

const Command kubectl_diff_command = {
    .program = PLUGIN_PROGRAM,
    .name = "diff",
    .usage = "(-f PATH | -k DIR) [OPTION...] [KUBECTL-FLAG...]",
    .summary = "show what kubectl apply would change, by a dry run on the server",
    .details = "Runs kubectl diff, and reports what the apply would change. It needs permission\n"
               "to patch. Flags that are not listed here go to kubectl diff. With two paths and\n"
               "no -f or -k, it is `kubecanon diff DESIRED LIVE`.\n\n"
               "Examples:\n"
               "  kubectl canon diff -f manifests/ -R\n"
               "  kubectl canon diff -k overlays/prod --server-side -o markdown\n",
    .options = WRAPPER_OPTIONS,
    .usual = OPTION_LIST(OPTION_OUTPUT, OPTION_NAMESPACE, OPTION_RULES),
    .formats = diff_formats,
    .run = run,
};
