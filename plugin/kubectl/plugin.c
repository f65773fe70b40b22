#include "plugin/kubectl/plugin.h"

#include "plugin/common/terminal.h"
#include "plugin/kubectl/words.h"
#include "plugin/kubectl/wrapper.h"
#include "src/base/suggest.h"

#include <stdlib.h>
#include <unistd.h>

const Command *const plugin_commands[] = {&drift_command,          &learn_command,
                                          &kubectl_diff_command,   &get_command,
                                          &kubectl_argocd_command, NULL};

const Command *plugin_find_command(const char *name) {
    const Command *own = command_find(plugin_commands, name);
    return own ? own : command_find(commands, name);
}

static void write_commands(Buffer *out, const Command *const *list) {
    for (; *list; list++)
        if (plugin_find_command((*list)->name) == *list)
            buffer_format(out, "  %-12s %s\n", (*list)->name, (*list)->summary);
}

static Outcome show_overview(Session *session, Error *error) {
    (void)session;
    Buffer help = {0};
    buffer_put(&help, "Usage: " PLUGIN_PROGRAM " COMMAND [OPTION...]\n\n"
                      "Commands that talk to the cluster, and take kubectl's --context,\n"
                      "--kubeconfig, --namespace and the like:\n");
    write_commands(&help, plugin_commands);
    buffer_put(&help, "\nCommands that read files, as in kubecanon:\n");
    write_commands(&help, commands);
    buffer_put(&help, "\nExit status: 0 for success, 1 for a difference, 2 for an error.\n"
                      "`" PLUGIN_PROGRAM " COMMAND --help` has each command's options.\n");
    bool ok = terminal_write(buffer_text(&help), error);
    buffer_free(&help);
    return outcome_of(ok, false);
}

static const Command overview_command = {.name = "help", .run = show_overview};

/* A command line on its way to options_parse. */
typedef struct {
    const Command *command;
    Words ours, theirs;
} Route;

static bool names_manifests(const char *word) {
    const char *letters = word + 1 + strspn(word + (*word != '\0'), "R");
    return word_is_option(word, "filename") || word_is_option(word, "kustomize") ||
           (*word == '-' && (*letters == 'f' || *letters == 'k'));
}

/* `diff DESIRED LIVE` is the ordinary command, and `diff -f PATH` is kubectl's. */
static bool compares_files(const char *const *words) {
    for (size_t i = 0; words[i]; i++)
        if (names_manifests(words[i]))
            return false;
    return words[words_first_operand(words)] != NULL;
}

/* `argocd diff APP` and `argocd diff -A` talk to the cluster. `argocd diff DESIRED LIVE` and
 * `argocd generate` are the ordinary command. */
static bool names_applications(const char *const *words) {
    const char *action = words[words_first_operand(words)];
    size_t operands = 0;
    for (words += words_first_operand(words); *words; words += 1 + words_first_operand(words + 1))
        operands++;
    return !action || strcmp(action, "fix") == 0 ||
           (operands != 3 && (strcmp(action, "diff") == 0 || strcmp(action, "audit") == 0));
}

/* `words` no longer has the command's name. */
static void route_command(Route *route, const Command *command, const char *const *words) {
    if (command == &drift_command || command == &learn_command ||
        (command == &kubectl_argocd_command && names_applications(words))) {
        words_take_connection(words, &route->theirs, &route->ours);
    } else if (command == &get_command) {
        words_take_options(words, command, &route->ours, &route->theirs);
    } else if (command == &kubectl_diff_command && !compares_files(words)) {
        /* The options are the wrapper's to act on: a pipe of rules can be read only once. */
        words_append(&route->theirs, words);
        for (; *words; words++)
            if (word_asks_for_help(*words))
                VECTOR_PUSH(route->ours) = *words;
    } else {
        return;
    }
    route->command = command;
}

static bool check_spelling(const char *word, Error *error) {
    const char *names[] = {drift_command.name, learn_command.name, get_command.name, NULL};
    return access(word, F_OK) == 0 || strpbrk(word, "./") || !suggest(text_of(word), names) ||
           fail_unknown(error, "command", word, names);
}

static bool route_plugin(Route *route, const char *const *words, Error *error) {
    bool says_help = words[0] && strcmp(words[0], "help") == 0;
    words += says_help;
    if (!words[0] || (word_asks_for_help(words[0]) && !words[1])) {
        route->command = &overview_command;
        return true;
    }
    size_t at = words_first_operand(words);
    if (!words[at])
        return true;
    const Command *command = plugin_find_command(words[at]);
    Words rest = {0};
    if (says_help)
        VECTOR_PUSH(rest) = "--help";
    for (size_t i = 0; words[i]; i++)
        if (i != at)
            VECTOR_PUSH(rest) = words[i];
    VECTOR_PUSH(rest) = NULL;
    route_command(route, command, rest.items);
    free(rest.items);
    return command || check_spelling(words[at], error);
}

bool plugin_parse(Options *options, char **argv, const Command **command, Error *error) {
    const char *const *words = (const char *const *)argv + 1;
    Text program = text_of(base_name(argv[0]));
    Arena storage = {0};
    Route route = {0};
    bool ok = true;
    VECTOR_PUSH(route.ours) = argv[0];
    if (text_is(program, "kubectl_complete-canon")) {
        route.command = &plugin_complete_command;
        words_append(&route.theirs, words);
    } else if (words[0] && strcmp(words[0], complete_command.name) == 0) {
        route.command = &complete_command;
        words_append(&route.theirs, words + 1);
    } else if (wrapper_recognize((const char *const *)argv, &storage, &route.ours)) {
        route.command = &wrapper_command;
    } else if (text_is(program, "kubectl-canon")) {
        ok = route_plugin(&route, words, error);
    }
    if (ok && route.command) {
        VECTOR_PUSH(route.ours) = NULL;
        VECTOR_PUSH(route.theirs) = NULL;
        ok = options_parse(options, (int)route.ours.count - 1, (char **)route.ours.items, error);
        options->for_kubectl = route.theirs.items;
        options->storage = storage;
        *command = route.command;
    }
    free(route.ours.items);
    return ok;
}
