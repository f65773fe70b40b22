#include "plugin/common/command.h"

enum { LEFT_COLUMN = 22 };

/* An option that is in none of these lists comes last, under "Other options". */
static const struct {
    const char *title;
    const OptionId *options;
} tasks[] = {
    {"Options to choose what is read",
     OPTION_LIST(OPTION_FILENAME, OPTION_KUSTOMIZE, OPTION_ALL_APPLICATIONS, OPTION_BASE,
                 OPTION_REV, OPTION_LOCAL, OPTION_APP, OPTION_SELECTOR, OPTION_EXCLUDE,
                 OPTION_NAMESPACE, OPTION_DECRYPT, OPTION_FROM_CRDS, OPTION_RECURSIVE)},
    {"Options for rendering", OPTION_LIST(OPTION_RENDER, OPTION_VALUES, OPTION_SET, OPTION_VAR,
                                          OPTION_CLUSTERS, OPTION_KUBE_VERSION, OPTION_API_VERSIONS,
                                          OPTION_ASK_ARGOCD, OPTION_ALLOW_COMMANDS)},
    {"Options for fetching and caching",
     OPTION_LIST(OPTION_FETCH, OPTION_OFFLINE, OPTION_ALLOW_HOST, OPTION_REPO, OPTION_CHARTS,
                 OPTION_NO_CACHE)},
    {"Options to decide what counts",
     OPTION_LIST(OPTION_RULES, OPTION_IGNORE, OPTION_CRDS, OPTION_STRICT, OPTION_PRUNE,
                 OPTION_ASK_SERVER, OPTION_LOCAL_SERVER, OPTION_BY_DIR, OPTION_MODE, OPTION_SKIP,
                 OPTION_SKIP_CHECK, OPTION_HASH_VERSION)},
    {"Options for the output",
     OPTION_LIST(OPTION_OUTPUT, OPTION_FOR, OPTION_STAMP, OPTION_TOTAL, OPTION_OUT_DIR,
                 OPTION_JSON_OUT, OPTION_CURE, OPTION_WRITE, OPTION_TITLE, OPTION_SHOW_SECRETS,
                 OPTION_VERBOSE, OPTION_COLOR)},
    {"Options for gating", OPTION_LIST(OPTION_FAIL_ON, OPTION_CHECK, OPTION_KEEP_GOING)},
};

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

/* Writes the options of `list` that are still `due` as one table, and strikes them off. */
static void write_group(Buffer *out, const char *title, const OptionId *list, bool *due) {
    bool has_title = false;
    for (; *list != OPTION_COUNT; list++) {
        if (!due[*list])
            continue;
        if (!has_title)
            buffer_format(out, "\n%s:\n", title);
        has_title = true;
        write_option(out, &option_specs[*list]);
        due[*list] = false;
    }
}

static void write_options(Buffer *out, const Command *command) {
    bool due[OPTION_COUNT];
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        due[id] = command_takes(command, id);
    if (command->usual)
        write_group(out, "Options that most people need", command->usual, due);
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        write_group(out, tasks[i].title, tasks[i].options, due);
    buffer_put(out, "\nOther options:\n");
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (due[id])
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
                    "  kubectl canon drift\n"
                    "  kubecanon deploy.yaml\n"
                    "  kubectl get crd,deploy -A -o yaml | kubecanon hash\n"
                    "  kubecanon diff manifests/ live.yaml\n"
                    "  kubecanon explain deploy.yaml\n\n"
                    "Exit status: 0 for success, 1 for a difference, 2 for an error.\n"
                    "`kubecanon COMMAND --help` has each command's options and examples,\n"
                    "`kubectl canon --help` has the commands that talk to a cluster, and\n"
                    "`kubecanon explain --help` lists the names for --skip.\n");
}

void help_write(Buffer *out, const Command *command) {
    if (!command) {
        write_overview(out);
        return;
    }
    buffer_format(out, "Usage: %s %s %s\n\n%s", command_program(command), command->name,
                  command->usage, command->details);
    write_options(out, command);
    if (command == &explain_command)
        write_skippable(out);
}
