/* `plan` chooses the options, the base and the targets, and leaves the rest to `diff`. */
#include "plugin/cli/diff.h"
#include "plugin/cli/plan_file.h"
#include "plugin/common/repository.h"

#include <stdlib.h>

enum { MOST_SUGGESTIONS = 8 };

typedef struct {
    Options *options;
    Proposal proposal;
    PlanFile older, newer;
    PlanTargets targets;
    Words hints;
} Planner;

/* Otherwise no pull request could repair the file. */
static void read_older_file(Planner *planner) {
    const Proposal *proposal = &planner->proposal;
    Error error;
    if (plan_file_read(&planner->older, proposal, &proposal->older, &error))
        return;
    free(planner->older.targets.items);
    planner->older = (PlanFile){0};
    VECTOR_PUSH(planner->hints) =
        arena_format(proposal->arena, "the base's file is passed over: %s", error.message).data;
}

static bool read_files(Planner *planner, Error *error) {
    const Proposal *proposal = &planner->proposal;
    if (!plan_file_read(&planner->newer, proposal, &proposal->newer, error))
        return false;
    read_older_file(planner);
    if (planner->newer.exists && !planner->older.exists)
        VECTOR_PUSH(planner->hints) = PLAN_FILE " is new, so only its targets count until it is "
                                                "merged";
    else if (!value_equal(planner->older.options, planner->newer.options))
        VECTOR_PUSH(planner->hints) = "the options in " PLAN_FILE " are the base's until their "
                                      "edit is merged";
    return plan_file_apply(&planner->older, proposal, planner->options, error);
}

static bool is_same_target(const PlanTarget *a, const PlanTarget *b) {
    PlanTarget renamed = *b;
    Buffer lines[2] = {0};
    renamed.name = a->name;
    plan_file_write_target(&lines[0], a);
    plan_file_write_target(&lines[1], &renamed);
    bool is_same = text_equal(buffer_text(&lines[0]), buffer_text(&lines[1]));
    buffer_free(&lines[0]);
    buffer_free(&lines[1]);
    return is_same;
}

static bool has_name(const PlanTargets *targets, const char *name) {
    for (size_t i = 0; i < targets->count; i++)
        if (strcmp(targets->items[i].name, name) == 0)
            return true;
    return false;
}

/* A target that the pull request edits stands beside the base's, and does not replace it. */
static void add_newer_target(Planner *planner, PlanTarget target, size_t older_count,
                             bool is_users_own) {
    PlanTargets *targets = &planner->targets;
    for (size_t i = 0; i < older_count; i++) {
        if (is_same_target(&targets->items[i], &target)) {
            targets->items[i].is_required = true;
            return;
        }
    }
    while (has_name(targets, target.name))
        target.name = arena_format(planner->proposal.arena, "%s (new)", target.name).data;
    target.is_required = true;
    target.is_new = !is_users_own;
    target.refusal = is_users_own ? NULL : "it runs only once the base revision names it";
    VECTOR_PUSH(*targets) = target;
}

static bool is_replaced(const Planner *planner, const PlanTarget *entry_point) {
    const PlanTargets *newer = &planner->newer.targets;
    for (size_t i = 0; !planner->older.exists && i < newer->count; i++)
        if (!newer->items[i].repository && strcmp(newer->items[i].path, entry_point->path) == 0)
            return true;
    return false;
}

static bool fail_without_targets(const PlanTargets *suggestions, Error *error) {
    Buffer list = {0};
    for (size_t i = 0; i < suggestions->count && i < MOST_SUGGESTIONS; i++) {
        buffer_put(&list, i ? ", " : "");
        plan_file_write_target(&list, &suggestions->items[i]);
    }
    fail(error,
         "found no Flux cluster, Argo CD application, kustomization or chart%s; name a PATH, or %s "
         "in " PLAN_FILE ": `targets: [%s%s]`",
         list.size ? ", but plain manifests or another tool's files" : "",
         list.size ? "let `kubecanon init` put this" : "put what is deployed",
         list.size ? buffer_string(&list) : "{path: FOLDER}",
         suggestions->count > MOST_SUGGESTIONS ? ", ..." : "");
    buffer_free(&list);
    return false;
}

static void name_own_source(Planner *planner, OwnSource source) {
    Arena *arena = planner->proposal.arena;
    const char *start = arena_format(arena, "%s=", source.name).data;
    Words *given = &planner->options->given[OPTION_REPO];
    for (size_t i = 0; i < given->count; i++)
        if (text_starts(text_of(given->items[i]), start))
            return;
    VECTOR_PUSH(*given) =
        arena_format(arena, "%s%s/%s", start, planner->proposal.top, source.folder).data;
    VECTOR_PUSH(planner->hints) =
        arena_format(
            arena, "the source %s was taken to hold %s; if that is wrong, pass --repo %sDIR",
            source.name, strcmp(source.folder, ".") == 0 ? "this checkout" : source.folder, start)
            .data;
}

static bool add_entry_points(Planner *planner, Error *error) {
    EntryPoints found;
    bool ok = entry_points_find(&found, &planner->proposal,
                                strings_of(&planner->options->given[OPTION_EXCLUDE]), error) &&
              (found.targets.count || planner->newer.targets.count ||
               fail_without_targets(&found.suggestions, error));
    for (size_t i = 0; ok && i < found.targets.count; i++)
        if (!is_replaced(planner, &found.targets.items[i]))
            VECTOR_PUSH(planner->targets) = found.targets.items[i];
    for (size_t i = 0; ok && planner->targets.count && i < found.hints.count; i++)
        VECTOR_PUSH(planner->hints) = found.hints.items[i];
    for (size_t i = 0; ok && i < found.sources.count; i++)
        name_own_source(planner, found.sources.items[i]);
    entry_points_free(&found);
    return ok;
}

static bool choose_targets(Planner *planner, Error *error) {
    PlanTargets *targets = &planner->targets;
    for (size_t i = 0; i < planner->older.targets.count; i++)
        VECTOR_PUSH(*targets) = planner->older.targets.items[i];
    if (!targets->count && !add_entry_points(planner, error))
        return false;
    size_t older_count = targets->count;
    bool is_users_own = false;
    if (planner->newer.exists && !planner->older.exists &&
        !proposal_is_uncommitted(&planner->proposal, PLAN_FILE, &is_users_own, error))
        return false;
    for (size_t i = 0; i < planner->newer.targets.count; i++)
        add_newer_target(planner, planner->newer.targets.items[i], older_count, is_users_own);
    for (size_t i = 0; i < targets->count; i++)
        if (!option_given(planner->options, OPTION_ALLOW_COMMANDS))
            targets->items[i].refusal = "it runs only under --allow-commands";
    return true;
}

static void *keep(Arena *arena, const void *items, size_t count, size_t size) {
    return count ? memcpy(arena_array(arena, count, size), items, count * size) : NULL;
}

static const Revisions *describe_revisions(const Planner *planner) {
    Arena *arena = planner->proposal.arena;
    const PlanTargets *targets = &planner->targets;
    const Words *hints = &planner->hints;
    const char **names = arena_array(arena, targets->count, sizeof *names);
    bool is_doubtful = false;
    for (size_t i = 0; i < targets->count; i++) {
        names[i] = targets->items[i].name;
        is_doubtful |= targets->items[i].is_doubtful;
    }
    Revisions *revisions = ARENA_NEW(arena, Revisions);
    *revisions = (Revisions){
        .request = {.paths = targets->count ? (Strings){names, targets->count}
                                            : strings_of(&planner->options->operands),
                    .revision = planner->proposal.base,
                    .targets = keep(arena, targets->items, targets->count, sizeof(PlanTarget)),
                    .top = planner->proposal.top},
        .base_name = planner->proposal.base_name,
        .hints = {keep(arena, hints->items, hints->count, sizeof(char *)), hints->count},
        .hint_on_failure = is_doubtful ? "if a chart fails for lack of values, run `kubecanon "
                                         "init` and give them in " PLAN_FILE
                                       : NULL,
        .is_plan = true,
    };
    return revisions;
}

static const void *prepare(Options *options, Error *error) {
    static const OptionId implied[] = {OPTION_RENDER, OPTION_FETCH, OPTION_KEEP_GOING};
    const Words *paths = &options->operands;
    const char *revision = option_value(options, OPTION_REV);
    Planner planner = {.options = options};
    for (size_t i = 0; i < COUNT_OF(implied); i++)
        VECTOR_PUSH(options->given[implied[i]]) = "";
    if (!plan_check_options(options, error))
        return NULL;
    bool ok = proposal_open(&planner.proposal, paths->count ? paths->items[0] : ".", revision,
                            strings_of(&options->given[OPTION_REPO]), &options->storage, error) &&
              proposal_find_base(&planner.proposal, option_value(options, OPTION_BASE), revision,
                                 error) &&
              read_files(&planner, error) && (paths->count || choose_targets(&planner, error));
    const Revisions *revisions = ok ? describe_revisions(&planner) : NULL;
    VECTOR_PUSH(options->given[OPTION_BASE]) = planner.proposal.base;
    proposal_close(&planner.proposal);
    free(planner.older.targets.items);
    free(planner.newer.targets.items);
    free(planner.targets.items);
    free(planner.hints.items);
    return revisions;
}

static Outcome run(Session *session, Error *error) {
    return diff_revisions(session, session->prepared, error);
}

const Command plan_command = {
    .name = "plan",
    .usage = "[OPTION...] [PATH...]",
    .summary = "show what this branch would change in the clusters",
    .details = "Renders the checkout before and after the branch, and compares the two. Without a\n"
               "PATH it takes the targets of " PLAN_FILE ", or else finds the Flux clusters and\n"
               "Argo CD roots itself. It starts at the merge base with --base, by default\n"
               "origin/HEAD, main or master. -o is text, unified, markdown, json or name.\n\n"
               "Exits 0 if nothing changes, 1 for changes, 2 for an error or if the branch breaks\n"
               "an application, and 3 for a class of change that --fail-on names.\n\n"
               "Examples:\n"
               "  kubecanon plan\n"
               "  kubecanon plan -o markdown > comment.md\n"
               "  kubecanon plan --fail-on destroy,refuse\n"
               "  kubecanon plan --base origin/release clusters/production\n",
    .options =
        DIFF_COMMAND_OPTIONS | OPTION_BIT(OPTION_ALLOW_COMMANDS) | OPTION_BIT(OPTION_JSON_OUT),
    .usual = OPTION_LIST(OPTION_BASE, OPTION_OUTPUT, OPTION_FAIL_ON, OPTION_APP, OPTION_VERBOSE),
    .formats = diff_formats,
    .prepare = prepare,
    .run = run,
};
