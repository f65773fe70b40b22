/* What Flux has deployed, as the status of an application and of its source records it. */
#include "plugin/sources/flux/flux.h"

enum { SHORT_COMMIT = 12 };

/* Flux writes NAME@ALGORITHM:DIGEST, and a source with no name leaves out that part. */
static Text digest_in(Text revision) {
    const char *at = strrchr(revision.data, '@');
    return at ? text_of(at + 1) : revision;
}

/* A failed upgrade stands first in the history, and leaves the release before it deployed. */
static const Value *deployed_release(const Job *job) {
    const Value *history = map_dig(job->definition, "status.history");
    if (!job->options->takes_deployed || !list_count(history))
        return NULL;
    for (size_t i = 0; i < history->count; i++)
        if (text_is(map_text(history->items[i], "status"), "deployed"))
            return history->items[i];
    return history->items[0];
}

Text flux_deployed_version(const Job *job) {
    return map_text(deployed_release(job), "chartVersion");
}

Text flux_deployed_digest(const Job *job, const Value *source, size_t depth) {
    Text applied = value_text(map_dig(job->definition, "status.lastAppliedRevision"));
    Text pulled = map_text(deployed_release(job), "ociDigest");
    if (!job->options->takes_deployed)
        return text_of("");
    if (!depth && pulled.size)
        return pulled;
    if (!depth && text_contains(applied, ":"))
        return digest_in(applied);
    return digest_in(value_text(map_dig(source, "status.artifact.revision")));
}

/* Only under the strategy Revision does a chart's version tell its commit. Otherwise the source's
 * own commit is the last that Flux has looked at. */
Text flux_deployed_commit(Job *job, const Value *source, size_t depth) {
    Text commit = flux_deployed_digest(job, source, depth);
    Text build = flux_deployed_version(job);
    text_split(&commit, ':');
    text_split(&build, '+');
    Text start = arena_text(job->arena, text_split(&build, '.'));
    bool tells_commit = !depth && start.size == SHORT_COMMIT &&
                        strspn(start.data, "0123456789abcdef") == SHORT_COMMIT;
    return tells_commit && !text_starts(commit, start.data) ? start
                                                            : arena_text(job->arena, commit);
}

bool flux_take_deployed_version(Job *job, Chart *chart) {
    Text build = flux_deployed_version(job);
    Text deployed = text_split(&build, '+');
    Value *files = NULL;
    if (!deployed.size || chart->is_left_out ||
        !snapshot_has_file(chart->snapshot, chart->folder, "Chart.yaml"))
        return true;
    const char *path = snapshot_join(job->arena, chart->folder, text_of("Chart.yaml"), job->error);
    if (!snapshot_load(chart->snapshot, path, job->arena, &files, job->error))
        return false;
    Text rest = map_text(list_count(files) ? files->items[0] : NULL, "version");
    Text own = text_split(&rest, '+');
    if (own.size && !text_equal(text_from(own, text_starts(own, "v")),
                                text_from(deployed, text_starts(deployed, "v"))))
        return fail(job->error,
                    "version %.*s of its chart is deployed, but its source now has %.*s, and Flux "
                    "does not record where the former came from",
                    TEXT_ARGS(deployed), TEXT_ARGS(own));
    bool sets_build = chart->has_unknown_build && build.size;
    chart->has_unknown_build = false;
    return !sets_build || chart_set_build(job, chart, build);
}
