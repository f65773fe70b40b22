#include "plugin/sources/tools/permit.h"

#include <strings.h>

/* A repository as the old revision spells it. */
typedef struct {
    const char *url;
    bool is_insecure;
} Named;

bool permits_are_limited(const Run *run) {
    return run->is_between_revisions && (run->options->fetches || run->options->is_offline);
}

static const Named *find_named(Job *job, const char *kind, const char *name) {
    Text key = arena_format(job->arena, "%s %s", kind, name);
    pthread_mutex_lock(&job->run->share_lock);
    const Named *named = table_get(&job->run->named, key);
    pthread_mutex_unlock(&job->run->share_lock);
    return named;
}

/* Of two addresses the same one stays, whichever comes first. */
static void put_named(Run *run, const char *kind, const char *name, const Named *named) {
    Text key = arena_format(&run->shared_arena, "%s %s", kind, name);
    const Named *known = table_get(&run->named, key);
    int order = known ? strcmp(named->url, known->url) : -1;
    if (order < 0 || (!order && known->is_insecure))
        table_put(&run->named, key, (Named *)named);
}

void permit_note(Job *job, const char *url, bool is_insecure) {
    Run *run = job->run;
    Remote remote;
    if (!job->is_trusted || !permits_are_limited(run))
        return;
    pthread_mutex_lock(&run->share_lock);
    Named *named = ARENA_NEW(&run->shared_arena, Named);
    *named = (Named){arena_text(&run->shared_arena, text_of(url)).data, is_insecure};
    put_named(run, "url", url, named);
    if (remote_parse(&remote, url, job->arena)) {
        put_named(run, remote.scheme == SCHEME_OCI ? "image" : "repository",
                  remote_identity(&remote, job->arena).data, named);
        put_named(run, "host", remote.host, named);
        put_named(run, "host", remote.authority, named);
    }
    pthread_mutex_unlock(&run->share_lock);
}

bool permit_check_host(const Permit *permit, const Remote *remote, Error *error) {
    Strings allowed = permit->job->options->allowed_hosts;
    for (size_t i = 0; i < allowed.count; i++)
        if (!strcasecmp(allowed.items[i], remote->host) ||
            !strcasecmp(allowed.items[i], remote->authority))
            return true;
    return find_named(permit->job, "host", remote->authority) ||
           fail(error, "the old revision does not name that host; --allow-host %s allows it",
                remote->authority);
}

bool permit_get(Job *job, const char *url, bool is_insecure, Permit *permit) {
    Remote remote;
    *permit = (Permit){job, url, is_insecure, .has_credentials = true};
    permit_note(job, url, is_insecure);
    if (!permits_are_limited(job->run) || job->is_trusted)
        return true;
    bool is_url = remote_parse(&remote, url, job->arena);
    const Named *named = find_named(job, "url", url);
    if (!named && is_url)
        named = find_named(job, remote.scheme == SCHEME_OCI ? "image" : "repository",
                           remote_identity(&remote, job->arena).data);
    if (named) {
        permit->url = named->url;
        permit->is_insecure = named->is_insecure;
        return true;
    }
    permit->has_credentials = false;
    if (!is_url || remote.scheme == SCHEME_SSH)
        return fail(job->error,
                    "only the new revision names it, so it must be an https, http or oci URL");
    permit->url = remote.url;
    return job->options->is_offline || permit_check_host(permit, &remote, job->error);
}
