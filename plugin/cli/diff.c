#include "plugin/common/diff.h"
#include "plugin/common/repository.h"

static bool read_two_paths(const Session *session, const SourceOptions *options,
                           SourceSide sides[2], Comparison *comparison, Error *error) {
    const Words *paths = &session->options->operands;
    if (paths->count != 2)
        return fail(error,
                    "diff takes two paths, DESIRED and LIVE, and was given %zu; "
                    "see kubecanon diff --help",
                    paths->count);
    return repository_read_pair(session, options, paths->items, sides, comparison, error);
}

static bool read_two_revisions(const Session *session, const SourceOptions *options,
                               SourceSide sides[2], Comparison *comparison, Error *error) {
    const Words *paths = &session->options->operands;
    const char *base = option_value(session->options, OPTION_BASE);
    const char *revision = option_value(session->options, OPTION_REV);
    if (!paths->count)
        return fail(error, "diff --base takes one PATH or more; see kubecanon diff --help");
    if (!sources_read_revisions(options, strings_of(paths), base, revision, sides, error))
        return false;
    comparison->baseline = repository_input(&sides[0], base);
    comparison->candidate = repository_input(&sides[1], revision ? revision : "the work tree");
    comparison->is_repository = true;
    comparison->may_be_empty = true;
    return true;
}

static Outcome run(Session *session, Error *error) {
    SourceOptions options;
    SourceSide sides[2] = {0};
    Comparison comparison = {0};
    bool has_base = option_given(session->options, OPTION_BASE);
    bool ok = repository_options(session, &options, error) &&
              (has_base ? read_two_revisions : read_two_paths)(session, &options, sides,
                                                               &comparison, error);
    for (size_t i = 0; ok && option_given(session->options, OPTION_DECRYPT) && i < COUNT_OF(sides);
         i++)
        ok = decrypt_files(&sides[i].files, session->jobs, &sides[i].arena, error);
    Outcome outcome = ok ? diff_run(session, comparison, error) : OUTCOME_ERROR;
    if (outcome != OUTCOME_ERROR && !repository_check_complete(sides, COUNT_OF(sides), error))
        outcome = OUTCOME_ERROR;
    source_side_free(&sides[0]);
    source_side_free(&sides[1]);
    return outcome;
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
    .options = DIFF_OPTIONS | SOURCE_OPTIONS | OPTION_BIT(OPTION_BASE) | OPTION_BIT(OPTION_DECRYPT),
    .formats = diff_formats,
    .run = run,
};
