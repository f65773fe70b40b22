#include "plugin/cli/plan_file.h"
#include "plugin/common/command.h"
#include "plugin/common/repository.h"
#include "plugin/common/terminal.h"

#include <errno.h>
#include <stdio.h>

static void write_targets(Buffer *out, const PlanTargets *targets) {
    buffer_put(out, "# What `kubecanon plan` renders. Paths start at the top of the checkout.\n"
                    "targets:\n");
    for (size_t i = 0; i < targets->count; i++) {
        const PlanTarget *target = &targets->items[i];
        bool is_optional = target->has_environments;
        buffer_put(out, is_optional ? "# - " : "- ");
        plan_file_write_target(out, target);
        buffer_put(out, is_optional ? "  # if it is deployed with no values file\n" : "\n");
    }
}

static bool write_new_file(const char *path, Text text, Error *error) {
    FILE *file = fopen(path, "wx");
    if (!file)
        return errno == EEXIST ? fail(error, "%s: exists already, and is left as it is", path)
                               : fail_errno(error, path, "write");
    bool ok = fwrite(text.data, 1, text.size, file) == text.size;
    ok = (fclose(file) == 0 && ok) || fail_errno(error, path, "write");
    if (!ok)
        remove(path);
    return ok;
}

static bool write_found(const Proposal *proposal, const EntryPoints *found, Error *error) {
    const PlanTargets *targets = found->targets.count ? &found->targets : &found->suggestions;
    const char *path = arena_format(proposal->arena, "%s/" PLAN_FILE, proposal->top).data;
    if (!targets->count)
        return fail(error, "found no manifest, kustomization, chart or helmfile in %s",
                    proposal->top);
    Buffer content = {0};
    write_targets(&content, targets);
    plan_file_write_sources(&content, found);
    Text text = arena_take(proposal->arena, &content);
    if (!write_new_file(path, text, error))
        return false;
    terminal_say(arena_format(proposal->arena, "wrote %s; check it, and commit it", path).data);
    return terminal_write(text, error);
}

static Outcome run(Session *session, Error *error) {
    Options *options = session->options;
    if (options->operands.count)
        return outcome_of(fail(error, "init takes no PATH; run it in the checkout"), false);
    Proposal proposal;
    EntryPoints found = {0};
    bool ok =
        proposal_open(&proposal, ".", NULL, (Strings){0}, &options->storage, error) &&
        entry_points_find(&found, &proposal, strings_of(&options->given[OPTION_EXCLUDE]), error) &&
        write_found(&proposal, &found, error);
    entry_points_free(&found);
    proposal_close(&proposal);
    return outcome_of(ok, false);
}

const Command init_command = {
    .name = "init",
    .usage = "[OPTION...]",
    .summary = "write the entry points that plan finds to " PLAN_FILE,
    .details = "Writes " PLAN_FILE " at the top of the checkout, for you to edit and commit.\n"
               "It overwrites nothing. `kubecanon plan` needs that file only where it cannot\n"
               "find its way.\n\n"
               "Examples:\n"
               "  kubecanon init\n"
               "  kubecanon init --exclude examples\n",
    .options = OPTION_BIT(OPTION_EXCLUDE),
    .usual = OPTION_LIST(OPTION_EXCLUDE),
    .run = run,
};
