/* Completion. kubectl runs kubectl_complete-canon with the words so far, the last being the one at
 * the cursor. It wants a candidate a line, with a tab before its description, then a directive. */
#include "plugin/cli/child.h"
#include "plugin/cli/terminal.h"
#include "plugin/kubectl/plugin.h"
#include "plugin/kubectl/words.h"

#include <stdlib.h>

#define OFFER_FILES ":0\n"
#define OFFER_NO_FILES ":4\n"
#define OFFER_DIRECTORIES ":16\n"

typedef struct {
    Words before;           /* the words before the cursor's, less the command's name; then NULL */
    const char *word;       /* at the cursor */
    const Command *command; /* or NULL */
    Buffer out;
} Request;

static void offer(Request *request, const char *prefix, const char *name, const char *help) {
    Buffer *out = &request->out;
    size_t start = out->size;
    buffer_format(out, "%s%s", prefix, name);
    if (text_starts(text_from(buffer_text(out), start), request->word))
        buffer_format(out, "%s%s\n", *help ? "\t" : "", help);
    else
        out->size = start;
}

static void offer_commands(Request *request, const Command *const *list) {
    for (; *list; list++)
        if (plugin_find_command((*list)->name) == *list)
            offer(request, "", (*list)->name, (*list)->summary);
}

static void offer_options(Request *request) {
    const Command *command = request->command;
    unsigned own = command ? command->options : 0;
    if (command == &kubectl_diff_command)
        own |= OPTION_BIT(OPTION_FILENAME) | OPTION_BIT(OPTION_KUSTOMIZE);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (id >= FIRST_COMMON_OPTION || (own & OPTION_BIT(id)))
            offer(request, "--", option_specs[id].name, option_specs[id].help);
    for (const OptionSpec *flag = connection_flags; command && command->program && flag->name;
         flag++)
        offer(request, "--", flag->name, flag->help);
    buffer_put(&request->out, OFFER_NO_FILES);
}

static const char *choices_of(const Command *command, const OptionSpec *option) {
    bool reports = command == &drift_command || command == &kubectl_diff_command;
    if (option == &option_specs[OPTION_COLOR])
        return "auto always never";
    if (option == &option_specs[OPTION_FOR])
        return "compare apply";
    if (option != &option_specs[OPTION_OUTPUT])
        return "";
    if (reports)
        return "text unified markdown json name";
    return command == &get_command || command == &normalize_command ? "yaml json" : "text json";
}

static void offer_values(Request *request, const OptionSpec *option) {
    Arena arena = {0};
    for (Text rest = text_of(choices_of(request->command, option)); rest.size;)
        offer(request, "", arena_text(&arena, text_split(&rest, ' ')).data, "");
    arena_free(&arena);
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

static void answer(Request *request) {
    static const char *const known_to_kubectl[] = {"cluster", "context", "namespace", "user", NULL};
    size_t count = request->before.count - 1;
    const char *previous = count ? request->before.items[count - 1] : "";
    const OptionSpec *option = word_awaits_value(previous) ? word_option(previous) : NULL;
    bool is_option = !option && request->word[0] == '-';
    if (option ? text_among(text_of(option->name), known_to_kubectl)
               : !is_option && request->command == &get_command) {
        ask_kubectl(request);
    } else if (option) {
        offer_values(request, option);
    } else if (is_option) {
        offer_options(request);
    } else if (request->command) {
        buffer_put(&request->out,
                   request->command == &drift_command ? OFFER_NO_FILES : OFFER_FILES);
    } else {
        offer_commands(request, plugin_commands);
        offer_commands(request, commands);
        buffer_put(&request->out, OFFER_NO_FILES);
    }
}

static Outcome run(Session *session, Error *error) {
    const char **words = session->options->for_kubectl;
    size_t name_at = words_first_operand(words);
    Request request = {.word = ""};
    for (size_t i = 0; words[i]; i++) {
        if (!words[i + 1])
            request.word = words[i];
        else if (i == name_at)
            request.command = plugin_find_command(words[i]);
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

const Command complete_command = {.name = "complete", .run = run};
