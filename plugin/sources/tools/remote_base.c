#include "plugin/sources/tools/remote_base.h"

#include "plugin/sources/repository/repository_url.h"

#include <strings.h>

bool remote_base_is(Text reference) {
    static const char *const starts[] = {
        "http:", "https:", "ssh:", "file:", "git::", "git@", "gh:", "github.com/", "github.com:"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (reference.size >= strlen(starts[i]) &&
            !strncasecmp(reference.data, starts[i], strlen(starts[i])))
            return true;
    return false;
}

/* `version` is the older name of `ref`, which wins. */
static Revision revision_of(Arena *arena, Text query) {
    Revision revision = {.type = REVISION_ANY};
    while (query.size) {
        Text value = text_split(&query, '&');
        Text name = text_split(&value, '=');
        if (text_is(name, "ref") || (text_is(name, "version") && !revision.name))
            revision.name = arena_text(arena, value).data;
    }
    return revision;
}

bool remote_base_find(Job *job, Text url, Snapshot **snapshot, const char **path) {
    Text query = text_from(url, text_starts(url, "git::") ? strlen("git::") : 0);
    Text address = text_split(&query, '?');
    *snapshot = NULL;
    for (size_t size = address.size; size; size--) {
        if (size < address.size && address.data[size] != '/')
            continue;
        const char *start = arena_text(job->arena, (Text){address.data, size}).data;
        if (checkouts_lack(job->run->checkouts, job->place, start))
            continue;
        *path = snapshot_join(job->arena, "", text_from(address, size), job->error);
        return *path && job_repository(job, start, revision_of(job->arena, query), snapshot);
    }
    return true;
}

bool remote_base_fail(Job *job, Text url, bool may_be_given) {
    const char *shown = repository_url_shown(job->arena, arena_text(job->arena, url).data);
    const char *host = strstr(shown, "://") ? strstr(shown, "://") + strlen("://") : shown;
    return fail(
        job->error,
        "%s: is remote, and kubecanon fetches no base or file; commit a copy%s, or leave it "
        "out with --exclude %.*s",
        shown, may_be_given ? ", pass --repo URL=DIR for a start of that URL" : "",
        (int)strcspn(host, "/"), host);
}
