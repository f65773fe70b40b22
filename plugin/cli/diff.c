#include "plugin/cli/diff.h"

#include "plugin/cluster/local_server.h"
#include "plugin/common/repository.h"

#include <stdlib.h>

/* Prints the report, and frees the sides. */
static Outcome compare(const Session *session, bool ok, DiffPart *part, SourceSide sides[2],
                       Error *error) {
    for (size_t i = 0; ok && option_given(session->options, OPTION_DECRYPT) && i < 2; i++)
        ok = decrypt_files(&sides[i].files, session->jobs, &sides[i].arena, error);
    ThrowawayServer *server = NULL;
    if (ok && option_given(session->options, OPTION_LOCAL_SERVER))
        ok = (part->comparison.server = server = local_server_new(error)) != NULL;
    Outcome outcome = ok ? diff_run_parts(session, part, 1, error) : OUTCOME_ERROR;
    local_server_free(server);
    if (outcome != OUTCOME_ERROR && !repository_check_complete(sides, 2, error))
        outcome = OUTCOME_ERROR;
    source_side_free(&sides[0]);
    source_side_free(&sides[1]);
    return outcome;
}

static Outcome diff_paths(const Session *session, Error *error) {
    const Words *paths = &session->options->operands;
    SourceOptions options;
    SourceSide sides[2] = {0};
    DiffPart part = {.engine = session->engine};
    bool ok = repository_options(session, &options, error) &&
              (paths->count == 2 || fail(error,
                                         "diff takes two paths, DESIRED and LIVE, and was given "
                                         "%zu; see kubecanon diff --help",
                                         paths->count)) &&
              repository_read_pair(session, &options, paths->items, sides, &part.comparison, error);
    return compare(session, ok, &part, sides, error);
}

/* Returns how many failures no longer count. */
static size_t forgive(SourceSide *side) {
    size_t count = 0;
    for (size_t i = 0; i < side->omissions.count; i++)
        count += side->omissions.items[i].is_untouched;
    side->failures -= count;
    return count;
}

static const char *describe_other_edits(const Words *files, bool verbose, Arena *arena) {
    enum { MOST_NAMED = 3 };
    Buffer hint = {0};
    buffer_format(&hint, "passed over %zu other edited file%s", files->count,
                  files->count == 1 ? "" : "s");
    if (!verbose && files->count > MOST_NAMED)
        buffer_put(&hint, ", which -v shows");
    else
        for (size_t i = 0; i < files->count; i++)
            buffer_format(&hint, "%s%s", i ? ", " : ": ", files->items[i]);
    return arena_take(arena, &hint).data;
}

static void add_plan_hints(const Revisions *revisions, SourceSide sides[2], bool verbose,
                           Words *hints) {
    Arena *arena = &sides[NEWER].arena;
    forgive(&sides[OLDER]);
    size_t broken = forgive(&sides[NEWER]);
    for (size_t i = 0; i < revisions->hints.count; i++)
        VECTOR_PUSH(*hints) = revisions->hints.items[i];
    if (sides[NEWER].other_edits.count)
        VECTOR_PUSH(*hints) = describe_other_edits(&sides[NEWER].other_edits, verbose, arena);
    if (sides[NEWER].unreached)
        VECTOR_PUSH(*hints) =
            arena_format(arena, "passed over %zu release%s whose chart the change does not reach",
                         sides[NEWER].unreached, sides[NEWER].unreached == 1 ? "" : "s")
                .data;
    if (broken)
        VECTOR_PUSH(*hints) =
            arena_format(arena,
                         "%zu source%s broken before this change, so the exit status ignores %s",
                         broken, broken == 1 ? " was" : "s were", broken == 1 ? "it" : "them")
                .data;
    if (revisions->hint_on_failure && (broken || sides[NEWER].failures))
        VECTOR_PUSH(*hints) = revisions->hint_on_failure;
}

/* `--charts all` asks for them, and a selection is to be shown whole. A server needs the CRDs and
 * policies that unchanged charts hold. */
static bool needs_every_chart(const Options *options) {
    return option_given(options, OPTION_CHARTS) || option_given(options, OPTION_APP) ||
           option_given(options, OPTION_SELECTOR) || option_given(options, OPTION_LOCAL_SERVER);
}

Outcome diff_revisions(const Session *session, const Revisions *revisions, Error *error) {
    const SideRequest *request = &revisions->request;
    const char *revision = option_value(session->options, OPTION_REV);
    SourceOptions options;
    SourceSide sides[2] = {0};
    Words hints = {0};
    bool ok = repository_options(session, &options, error) &&
              (request->paths.count ||
               fail(error, "diff --base takes one PATH or more; see kubecanon diff --help"));
    options.defers_charts = revisions->is_plan && !needs_every_chart(session->options);
    options.base_name = revisions->base_name;
    options.accounts_for_checkout = request->targets != NULL;
    ok = ok && sources_read_revisions(&options, request, revision, sides, error);
    if (ok && revisions->is_plan)
        add_plan_hints(revisions, sides, option_given(session->options, OPTION_VERBOSE), &hints);
    DiffPart part = {
        .engine = session->engine,
        .comparison = {repository_input(&sides[OLDER], request->revision),
                       repository_input(&sides[NEWER], revision ? revision : "the work tree"),
                       .may_be_empty = true, .is_repository = true},
        .targets = request->targets ? request->paths : (Strings){0},
        .hints = strings_of(&hints),
        .passes_over_some = sides[NEWER].unreached > 0,
    };
    Outcome outcome = compare(session, ok, &part, sides, error);
    free(hints.items);
    return outcome;
}

static Outcome run(Session *session, Error *error) {
    Revisions revisions = {.request = {strings_of(&session->options->operands),
                                       .revision = option_value(session->options, OPTION_BASE)}};
    return revisions.request.revision ? diff_revisions(session, &revisions, error)
                                      : diff_paths(session, error);
}

const Command diff_command = {
    .name = "diff",
    .usage = "[OPTION...] DESIRED LIVE",
    .summary = "report real drift between two sets of objects",
    .details = "Exits 1 if anything drifted. -o is text, unified, markdown, json or name. If the\n"
               "second side does not come from a cluster, the two are called old and new.\n"
               "With --base REV it takes any number of PATHs, and compares each at that git\n"
               "revision with the work tree.\n\n"
               "Examples:\n"
               "  kubecanon diff --render --base origin/main clusters/production\n"
               "  kubectl get -f manifests/ -o yaml --show-managed-fields |\n"
               "      kubecanon diff manifests/ -\n"
               "  kubecanon diff --rules application.yaml -n shop manifests/ live.yaml\n"
               "  kubecanon diff -o markdown --by-dir main/rendered branch/rendered\n",
    .options = DIFF_COMMAND_OPTIONS,
    .usual = OPTION_LIST(OPTION_NAMESPACE, OPTION_RENDER, OPTION_BASE, OPTION_RULES, OPTION_OUTPUT,
                         OPTION_VERBOSE),
    .formats = diff_formats,
    .run = run,
};
