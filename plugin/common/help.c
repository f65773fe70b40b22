#include "plugin/common/command.h"

enum { LEFT_COLUMN = 22 };

static void write_row(Buffer *out, const char *left, const char *right) {
    buffer_format(out, "  %-*s %s\n", LEFT_COLUMN, left, right);
}

static void write_option(Buffer *out, const OptionSpec *spec) {
    Buffer left = {0};
    if (spec->letter)
        buffer_format(&left, "-%c, ", spec->letter);
    buffer_format(&left, "--%s %s", spec->name, spec->argument ? spec->argument : "");
    write_row(out, buffer_string(&left), spec->help);
    buffer_free(&left);
}

static void write_own_options(Buffer *out, OptionSet own) {
    buffer_put(out, own ? "\nOptions:\n" : "");
    for (size_t id = 0; id < FIRST_COMMON_OPTION; id++)
        if (own & OPTION_BIT(id))
            write_option(out, &option_specs[id]);
}

static void write_common_options(Buffer *out) {
    buffer_put(out, "\nOptions of every command:\n");
    for (size_t id = FIRST_COMMON_OPTION; id < OPTION_COUNT; id++)
        write_option(out, &option_specs[id]);
}

static void write_skippable(Buffer *out) {
    buffer_put(out, "\nNormalizers, for --skip:\n");
    for (size_t i = 0; engine_normalizer(i).name; i++)
        write_row(out, engine_normalizer(i).name, engine_normalizer(i).summary);
    buffer_put(out, "\nRule packs, for --skip:\n");
    for (size_t i = 0; engine_pack(i).name; i++)
        write_row(out, engine_pack(i).name, engine_pack(i).summary);
}

static void write_overview(Buffer *out) {
    buffer_put(out, "Usage: kubecanon [COMMAND] [OPTION...] [PATH...]\n\n"
                    "Puts Kubernetes manifests in canonical form, so that git and the cluster\n"
                    "compare equal exactly when they mean the same. A PATH is a file, a\n"
                    "directory, a pipe or -; none means standard input.\n\nCommands:\n");
    for (size_t i = 0; commands[i]; i++)
        write_row(out, commands[i]->name, commands[i]->summary);
    write_common_options(out);
    buffer_put(out, "\nExamples:\n"
                    "  kubecanon plan\n"
                    "  kubecanon deploy.yaml\n"
                    "  kubectl get crd,deploy -A -o yaml | kubecanon hash\n"
                    "  kubecanon diff manifests/ live.yaml\n"
                    "  kubecanon explain deploy.yaml\n\n"
                    "Exit status: 0 for success, 1 for a difference, 2 for an error.\n"
                    "`kubecanon COMMAND --help` has each command's options and examples, and\n"
                    "`kubecanon explain --help` lists the names for --skip.\n");
}

void help_write(Buffer *out, const Command *command) {
    if (!command) {
        write_overview(out);
        return;
    }
    buffer_format(out, "Usage: %s %s %s\n\n%s", command_program(command), command->name,
                  command->usage, command->details);
    write_own_options(out, command->options);
    write_common_options(out);
    if (command == &explain_command)
        write_skippable(out);
}
