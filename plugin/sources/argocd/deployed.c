#include "plugin/sources/argocd/deployed.h"

#include "src/process/child.h"
#include "src/read/manifest.h"

/* The hydrator pushes plain manifests to the branch that Argo CD syncs. */
static Value *hydrated_source(Arena *arena, const Value *hydrator) {
    const Value *synced = map_get(hydrator, "syncSource");
    Text url = map_text(synced, "repoURL");
    Value *source = value_new(arena, VALUE_MAP);
    map_put_text(arena, source, "repoURL",
                 url.size ? url : value_text(map_dig(hydrator, "drySource.repoURL")));
    map_put_text(arena, source, "path", map_text(synced, "path"));
    map_put_text(arena, source, "targetRevision", map_text(synced, "targetBranch"));
    return source;
}

void argocd_take_compared_sources(Job *job) {
    Value *spec = map_get(job->definition, "spec");
    Value *compared = map_dig(job->definition, "status.sync.comparedTo");
    const Value *hydrator = map_take(spec, "sourceHydrator");
    if (value_is_set(hydrator)) {
        map_take(spec, "sources");
        map_put(job->arena, spec, text_of("source"), hydrated_source(job->arena, hydrator));
    } else if (list_count(map_get(compared, "sources"))) {
        map_put(job->arena, spec, text_of("sources"), map_take(compared, "sources"));
    } else if (value_text(map_dig(compared, "source.repoURL")).size) {
        map_take(spec, "sources");
        map_put(job->arena, spec, text_of("source"), map_take(compared, "source"));
    }
}

Text argocd_source_revision(const Job *job, const Value *source) {
    const Value *sources = map_dig(job->definition, "spec.sources");
    const Value *revisions = map_dig(job->definition, "status.sync.revisions");
    const Value *compared =
        list_count(sources) > 1 ? NULL : map_dig(job->definition, "status.sync.revision");
    for (size_t i = 0; i < list_count(sources) && i < list_count(revisions); i++)
        if (sources->items[i] == source)
            compared = revisions->items[i];
    return job->options->takes_deployed && value_text(compared).size
               ? value_text(compared)
               : map_text(source, "targetRevision");
}

/* An older `argocd` takes a namespace only in the name, and only for an Application that is not in
 * Argo CD's own. */
bool argocd_ask_manifests(Job *job) {
    Text own = value_text(map_dig(job->definition, "status.controllerNamespace"));
    Text name = manifest_name(job->definition);
    if (own.size && !text_is(own, job->own_namespace))
        name = arena_format(job->arena, "%s/%s", job->own_namespace, name.data);
    Buffer out = {0};
    Buffer said = {0};
    Child argocd = {.argv = (const char *[]){"argocd", "app", "manifests", name.data, NULL},
                    .input = &(Text){"", 0},
                    .out = &out,
                    .err = &said};
    bool ok = child_run(&argocd, job->error);
    Text manifests = arena_take(job->arena, &out);
    buffer_free(&said);
    return ok && documents_add(&job->documents, manifests, "argocd app manifests", job->arena,
                               job->error);
}
