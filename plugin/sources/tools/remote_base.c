#include "plugin/sources/tools/remote_base.h"

#include "plugin/sources/repository/repository_url.h"
#include "plugin/sources/tools/fetch.h"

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

static Text with_scheme(Arena *arena, Text address) {
    if (text_starts(address, "gh:"))
        return arena_format(arena, "https://github.com/%s", address.data + strlen("gh:"));
    if (text_starts(address, "github.com"))
        return arena_format(arena, "https://github.com/%s",
                            text_from(address, strlen("github.com/")).data);
    if (text_starts(address, "git@github.com/"))
        return arena_format(arena, "git@github.com:%s", address.data + strlen("git@github.com/"));
    return address;
}

static const char *segment_end(const char *path) {
    return path + strcspn(path, "/");
}

/* Where a mark in the URL's path says that the repository ends, as kustomize finds it, or NULL. */
static const char *marked_end(const char *path) {
    const char *found = strstr(path, "_git/");
    if (found)
        return segment_end(found + strlen("_git/"));
    found = strstr(path, "//");
    for (const char *suffix = path; !found && (suffix = strstr(suffix, ".git"));) {
        suffix += strlen(".git");
        found = !*suffix || *suffix == '/' ? suffix : NULL;
    }
    return found;
}

bool remote_base_fetch(Job *job, Text url, bool may_be_base, Snapshot **snapshot,
                       const char **path) {
    Text query = text_from(url, text_starts(url, "git::") ? strlen("git::") : 0);
    Text address = with_scheme(job->arena, arena_text(job->arena, text_split(&query, '?')));
    Revision revision = revision_of(job->arena, query);
    Remote remote;
    if (!remote_parse(&remote, address.data, job->arena))
        return fetch_repository(job, address.data, revision, snapshot); /* which refuses it */
    const char *end = marked_end(remote.path);
    bool names_file = documents_is_yaml_name(remote.path) || text_ends(address, ".json");
    if (!may_be_base || (remote_is_web(&remote) && names_file && !end))
        return fetch_file(job, arena_text(job->arena, url).data, snapshot, path);
    if (!end) { /* the repository is the first two segments */
        end = segment_end(remote.path);
        end = *end ? segment_end(end + 1) : end;
    }
    *path = snapshot_join(job->arena, "", text_of(end), job->error);
    Text repository = arena_text(job->arena, (Text){remote.url, (size_t)(end - remote.url)});
    return *path && fetch_repository(job, repository.data, revision, snapshot);
}

bool remote_base_fail(Job *job, Text url, bool may_be_given) {
    const char *shown = repository_url_shown(job->arena, arena_text(job->arena, url).data);
    const char *host = strstr(shown, "://") ? strstr(shown, "://") + strlen("://") : shown;
    return fail(job->error,
                "%s: is remote; %scommit a copy%s, or leave it "
                "out with --exclude %.*s",
                shown, fetch_is_wanted(job) ? "" : "pass --fetch, ",
                may_be_given ? ", pass --repo URL=DIR for a start of that URL" : "",
                (int)strcspn(host, "/"), host);
}
