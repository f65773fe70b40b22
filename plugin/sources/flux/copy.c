/* Copies files from a source into an artifact in memory. */
#include "plugin/sources/flux/flux.h"

bool flux_copy_excludes(const FluxCopy *copy, const char *path) {
    const char *below = copy->base ? path_within(path, copy->base) : NULL;
    return glob_matches(copy->excluded, text_of(path)) ||
           glob_matches(copy->excluded, path_name(text_of(path))) ||
           (below && *below && glob_matches(copy->excluded, text_of(below)));
}

static bool merge(Job *job, const FluxCopy *copy, const char *to, const char *name, Text *text) {
    Text known;
    Value *values = NULL;
    Value *more = NULL;
    if (!snapshot_read(copy->target, to, job->arena, &known, job->error) ||
        !helm_parse_values(job, known, snapshot_name(copy->target, to, job->arena), &values) ||
        !helm_parse_values(job, *text, name, &more))
        return false;
    helm_merge_values(job->arena, values, more);
    *text = documents_yaml(job->arena, values);
    return true;
}

static bool copy_file(const Job *job, const FluxCopy *copy, const char *from, const char *to,
                      bool may_merge) {
    Arena scratch = {0};
    Job brief = {.arena = &scratch, .error = job->error};
    const char *name = snapshot_name(copy->source, from, &scratch);
    Text text;
    bool ok = snapshot_read(copy->source, from, &scratch, &text, job->error) &&
              (!may_merge || !snapshot_has_file(copy->target, "", to) ||
               merge(&brief, copy, to, name, &text)) &&
              snapshot_put(copy->target, to, text, name, job->error);
    if (ok)
        snapshot_trace(copy->target, to, copy->source, from);
    arena_free(&scratch);
    return ok;
}

typedef struct {
    Job *job;
    const FluxCopy *copy;
    const char *from, *to;
} FolderCopy;

static WalkStep copy_entry(void *context, const char *path, EntryType type) {
    const FolderCopy *folder = context;
    Job *job = folder->job;
    if (flux_copy_excludes(folder->copy, path))
        return WALK_SKIP;
    const char *to =
        snapshot_join(job->arena, folder->to, text_of(path_within(path, folder->from)), job->error);
    bool ok = type == ENTRY_FOLDER ? job_check_submodule(job, folder->copy->source, path)
                                   : copy_file(job, folder->copy, path, to, false);
    return ok ? WALK_ON : WALK_FAILED;
}

bool flux_copy(Job *job, const FluxCopy *copy, const char *from, const char *to) {
    Entry entry;
    if (!snapshot_find(copy->source, from, &entry, job->error))
        return false;
    if (entry.type != ENTRY_FOLDER)
        return copy_file(job, copy, from, to, copy->merges);
    return job_check_submodule(job, copy->source, from) &&
           snapshot_walk(copy->source, from, copy_entry, &(FolderCopy){job, copy, from, to},
                         job->error);
}
