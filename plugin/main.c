/* Picks the command, runs it, and turns how it went into a message and an exit status. */
#include "plugin/common/command.h"
#include "plugin/common/process.h"
#include "plugin/common/terminal.h"
#include "plugin/kubectl/plugin.h"
#include "src/base/suggest.h"

#include <unistd.h>

const Command *const commands[] = {
    &plan_command,     &init_command,   &normalize_command, &hash_command,
    &diff_command,     &lint_command,   &explain_command,   &rules_command,
    &textconv_command, &verify_command, &argocd_command,    NULL,
};

const Command *command_find(const Command *const *list, const char *name) {
    while (*list && strcmp((*list)->name, name) != 0)
        list++;
    return *list;
}

/* A first operand that is neither a command nor a file may be a mistyped command. */
static bool check_spelling(const char *word, Error *error) {
    const char *names[COUNT_OF(commands)] = {0};
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    if (strpbrk(word, "./") || access(word, F_OK) == 0)
        return true;
    if (command_find(plugin_commands, word))
        return fail(error, "%s talks to a cluster, so run it as `" PLUGIN_PROGRAM " %s`", word,
                    word);
    return !suggest(text_of(word), names) || fail_unknown(error, "command", word, names);
}

/* Takes the command's name out of the operands. `*command` is NULL if there is none. */
static bool take_command(Options *options, const Command **command, Error *error) {
    Words *operands = &options->operands;
    if (operands->count && strcmp(operands->items[0], "help") == 0) {
        VECTOR_PUSH(options->given[OPTION_HELP]) = "";
        options_remove_operand(options, operands->items[0]);
    }
    bool follows_list =
        operands->count > 1 && operands->items[0] == options->after_check &&
        command_find(commands, operands->items[1]) == &hash_command; /* --check LIST hash */
    *command = operands->count ? command_find(commands, operands->items[follows_list]) : NULL;
    if (*command)
        options_remove_operand(options, operands->items[follows_list]);
    return *command || !operands->count || check_spelling(operands->items[0], error);
}

static bool check_options(const Command *command, const Options *options, Error *error) {
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (option_given(options, id) && !command_takes(command, id))
            return fail(error, "%s does not take --%s; see %s %s --help", command->name,
                        option_specs[id].name, command_program(command), command->name);
    return true;
}

static Outcome show_help(const Command *command, Error *error) {
    Buffer help = {0};
    help_write(&help, command);
    bool ok = terminal_write(buffer_text(&help), error);
    buffer_free(&help);
    return outcome_of(ok, false);
}

static Outcome run_command(const Command *command, Options *options, Error *error) {
    if (!check_options(command, options, error))
        return OUTCOME_ERROR;
    if (option_given(options, OPTION_OFFLINE))
        process_keep_git_offline();
    const void *prepared = command->prepare ? command->prepare(options, error) : NULL;
    if (command->prepare && !prepared)
        return OUTCOME_ERROR;
    Session session;
    bool is_open = session_open(&session, options, error);
    session.prepared = prepared;
    Outcome outcome = is_open ? command->run(&session, error) : OUTCOME_ERROR;
    if (outcome != OUTCOME_ERROR && !terminal_flush(error))
        outcome = OUTCOME_ERROR;
    if (outcome != OUTCOME_ERROR)
        session_report_unused_rules(&session);
    session_close(&session);
    return outcome;
}

static Outcome run(int argc, char **argv, Options *options, Error *error) {
    const Command *command = NULL;
    if (!plugin_parse(options, argv, &command, error))
        return OUTCOME_ERROR;
    if (!command &&
        (!options_parse(options, argc, argv, error) || !take_command(options, &command, error)))
        return OUTCOME_ERROR;
    if (option_given(options, OPTION_VERSION))
        return outcome_of(terminal_write(text_of("kubecanon " KUBECANON_VERSION "\n"), error),
                          false);
    if (option_given(options, OPTION_HELP) || (!command && argc == 1 && isatty(STDIN_FILENO)))
        return show_help(command, error);
    return run_command(command ? command : &normalize_command, options, error);
}

int main(int argc, char **argv) {
    Options options = {0};
    Error error;
    Error write_error;
    process_set_up();
    terminal_start();
    Outcome outcome = run(argc, argv, &options, &error);
    if (!terminal_flush(outcome == OUTCOME_ERROR ? &write_error : &error))
        outcome = OUTCOME_ERROR;
    if (outcome == OUTCOME_ERROR)
        terminal_say(error.message);
    options_free(&options);
    return (int)outcome;
}
