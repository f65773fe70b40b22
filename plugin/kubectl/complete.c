/* Completion, in kubectl's protocol. It runs kubectl_complete-canon, and our own scripts run
 * `kubecanon __complete`, with the words so far, the last being the one at the cursor. The answer
 * is a candidate a line, with a tab before its description, then what to offer if there is none. */
#include "plugin/common/terminal.h"
#include "plugin/kubectl/fix/fix.h"
#include "plugin/kubectl/plugin.h"
#include "plugin/kubectl/words.h"
#include "src/process/child.h"

#include <stdlib.h>

#define OFFER_FILES ":0\n"
#define OFFER_NO_FILES ":4\n"
#define OFFER_DIRECTORIES ":16\n"

typedef struct {
    Words before;           /* the words before the cursor's, less the command's name; then NULL */
    const char *word;       /* at the cursor */
    const Command *command; /* or NULL */
    bool is_plugin;         /* the program is `kubectl canon` */
    Buffer out;
} Request;

static const Command *find_command(const Request *request, const char *name) {
    return request->is_plugin ? plugin_find_command(name) : command_find(commands, name);
}

static void offer(Request *request, Text prefix, const char *name, const char *help) {
    Buffer *out = &request->out;
    size_t start = out->size;
    buffer_format(out, "%.*s%s", TEXT_ARGS(prefix), name);
    if (text_starts(text_from(buffer_text(out), start), request->word))
        buffer_format(out, "%s%s\n", *help ? "\t" : "", help);
    else
        out->size = start;
}

static void offer_commands(Request *request, const Command *const *list) {
    for (; *list; list++)
        if (find_command(request, (*list)->name) == *list)
            offer(request, text_of(""), (*list)->name, (*list)->summary);
}

static void offer_options(Request *request) {
    const Command *command = request->command;
    OptionSet own = command ? command->options : 0;
    if (command == &kubectl_diff_command)
        own |= OPTION_BIT(OPTION_FILENAME) | OPTION_BIT(OPTION_KUSTOMIZE);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (id >= FIRST_COMMON_OPTION || (own & OPTION_BIT(id)))
            offer(request, text_of("--"), option_specs[id].name, option_specs[id].help);
    for (const OptionSpec *flag = connection_flags; command && command->program && flag->name;
         flag++)
        offer(request, text_of("--"), flag->name, flag->help);
    buffer_put(&request->out, OFFER_NO_FILES);
}

/* `start` is where the option's value begins in the word at the cursor. */
static void offer_values(Request *request, const OptionSpec *option, size_t start) {
    const Command *command = request->command ? request->command : &normalize_command;
    Words skippable = engine_skip_names();
    const char *const *const choices[OPTION_COUNT] = {
        [OPTION_OUTPUT] = command->formats, [OPTION_COLOR] = color_names,
        [OPTION_FOR] = profile_names,       [OPTION_MODE] = argo_mode_names,
        [OPTION_CURE] = cure_names,         [OPTION_SKIP] = skippable.items,
    };
    const char *const *values = NULL;
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (option == &option_specs[id]) /* kubectl's own flags are in another table */
            values = choices[id];
    const char *comma = values == skippable.items ? strrchr(request->word, ',') : NULL;
    Text kept = {request->word, comma ? (size_t)(comma + 1 - request->word) : start};
    for (; values && *values; values++)
        offer(request, kept, *values, "");
    free(skippable.items);
    buffer_put(&request->out, strcmp(option->argument, "PATH") == 0  ? OFFER_FILES
                              : strcmp(option->argument, "DIR") == 0 ? OFFER_DIRECTORIES
                                                                     : OFFER_NO_FILES);
}

/* kubectl knows the contexts, namespaces, kinds and names. If it fails, there are no candidates. */
static void ask_kubectl(Request *request) {
    Words argv = {0};
    Words ours = {0};
    Buffer chatter = {0};
    Error ignored;
    VECTOR_PUSH(argv) = "kubectl";
    VECTOR_PUSH(argv) = "__complete";
    VECTOR_PUSH(argv) = "get";
    words_take_options(request->before.items, request->command ? request->command : &get_command,
                       &ours, &argv);
    VECTOR_PUSH(argv) = request->word;
    VECTOR_PUSH(argv) = NULL;
    if (!child_run(&(Child){.argv = argv.items, .out = &request->out, .err = &chatter}, &ignored))
        buffer_put(&request->out, OFFER_NO_FILES);
    buffer_free(&chatter);
    free(ours.items);
    free(argv.items);
}

static bool is_kubectls_to_answer(const Request *request, const OptionSpec *option) {
    static const char *const known_to_kubectl[] = {"cluster", "context", "namespace", "user", NULL};
    if (option)
        return request->is_plugin && text_among(text_of(option->name), known_to_kubectl);
    return request->word[0] != '-' && request->command == &get_command;
}

static void answer(Request *request) {
    size_t count = request->before.count - 1;
    const char *previous = count ? request->before.items[count - 1] : "";
    const OptionSpec *option = word_awaits_value(previous) ? word_option(previous) : NULL;
    const char *equals = option ? NULL : strchr(request->word, '=');
    if (equals && word_option(request->word) && word_option(request->word)->argument)
        option = word_option(request->word);
    if (is_kubectls_to_answer(request, option)) {
        ask_kubectl(request);
    } else if (option && equals && request->is_plugin) {
        request->word = equals + 1; /* kubectl's scripts put the option back themselves */
        offer_values(request, option, 0);
    } else if (option) {
        offer_values(request, option, equals ? (size_t)(equals + 1 - request->word) : 0);
    } else if (request->word[0] == '-') {
        offer_options(request);
    } else if (request->command) {
        buffer_put(&request->out,
                   request->command == &drift_command || request->command == &learn_command
                       ? OFFER_NO_FILES
                       : OFFER_FILES);
    } else {
        offer_commands(request, plugin_commands);
        offer_commands(request, commands);
        buffer_put(&request->out, request->is_plugin ? OFFER_NO_FILES : OFFER_FILES);
    }
}

static Outcome complete(const char **words, bool is_plugin, Error *error) {
    size_t name_at = words_first_operand(words);
    Request request = {.word = "", .is_plugin = is_plugin};
    for (size_t i = 0; words[i]; i++) {
        if (!words[i + 1])
            request.word = words[i];
        else if (i == name_at)
            request.command = find_command(&request, words[i]);
        else
            VECTOR_PUSH(request.before) = words[i];
    }
    VECTOR_PUSH(request.before) = NULL;
    answer(&request);
    bool ok = terminal_write(buffer_text(&request.out), error);
    buffer_free(&request.out);
    free(request.before.items);
    return outcome_of(ok, false);
}

static Outcome run(Session *session, Error *error) {
    return complete(session->options->for_kubectl, false, error);
}

static Outcome run_for_plugin(Session *session, Error *error) {
    return complete(session->options->for_kubectl, true, error);
}

const Command complete_command = {.name = "__complete", .run = run};
const Command plugin_complete_command = {.name = "__complete", .run = run_for_plugin};
