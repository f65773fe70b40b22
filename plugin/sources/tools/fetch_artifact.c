/* Gets an OCI artifact with `flux pull artifact`, and so with the credentials that Docker has, and
 * a single file with curl. */
#include "plugin/sources/tools/chart_archive.h"
#include "plugin/sources/tools/http.h"
#include "plugin/sources/tools/registry.h"
#include "src/scalar/semver.h"

#include <sys/stat.h>

#define FLUX_CONTENT "application/vnd.cncf.flux.content.v1.tar+gzip"

typedef struct {
    Fetch fetch;
    const Artifact *artifact;
} Pull;

static bool run_flux(const Pull *pull, const char *folder, const char *verb, const char *noun,
                     const char *flag, const char *url, Buffer *out, Error *error) {
    const char *security =
        pull->fetch.permit.is_insecure ? "--insecure-registry" : "--insecure-registry=false";
    const char *argv[] = {"flux", verb, noun, flag, security, "--", url, NULL};
    return fetch_run(folder, (Child){.argv = argv, .out = out}, error) ||
           (strstr(error->message, "MANIFEST_UNKNOWN") &&
            fail_as(error, ERROR_NOT_FOUND, "the registry has no such tag or digest"));
}

/* Each line of the table starts with URL:TAG. */
static bool find_tag(const Pull *pull, const char *folder, const char **tag, Error *error) {
    Arena *arena = pull->fetch.permit.job->arena;
    const char *range = pull->artifact->range;
    Buffer table = {0};
    Buffer tags = {0};
    bool ok = run_flux(pull, folder, "list", "artifacts",
                       arena_format(arena, "--filter-semver=%s", range).data,
                       pull->fetch.permit.url, &table, error);
    for (Text rest = buffer_text(&table); rest.size;) {
        Text line = text_split(&rest, '\n');
        Text name = path_name(text_trim(text_split(&line, '\t')));
        text_split(&name, ':');
        buffer_format(&tags, "%.*s\n", TEXT_ARGS(name));
    }
    buffer_free(&table);
    Text all = arena_take(arena, &tags);
    return ok && registry_highest_tag(arena, all, range, tag, error);
}

static bool pull_with_flux(const Pull *pull, const char *folder, const char *target, Error *error) {
    Arena *arena = pull->fetch.permit.job->arena;
    const char *digest = pull->artifact->digest;
    const char *tag = pull->artifact->tag;
    Buffer unused = {0};
    bool ok =
        (*digest || !*pull->artifact->range || find_tag(pull, folder, &tag, error)) &&
        (mkdir(target, 0700) == 0 || fail_errno(error, target, "make the folder")) &&
        run_flux(pull, folder, "pull", "artifact", arena_format(arena, "--output=%s", target).data,
                 arena_format(arena, "%s%c%s", pull->fetch.permit.url, *digest ? '@' : ':',
                              *digest ? digest : tag)
                     .data,
                 &unused, error);
    buffer_free(&unused);
    return ok;
}

/* flux takes the first layer, and cannot be told another. */
static bool pull_artifact(void *context, const char *folder, Buffer *out, Error *error) {
    const Pull *pull = context;
    const Permit *permit = &pull->fetch.permit;
    const char *type = pull->artifact->media_type;
    const char *target = arena_format(permit->job->arena, "%s/unpacked", folder).data;
    bool ok = permit->has_credentials && (!*type || strcmp(type, FLUX_CONTENT) == 0)
                  ? pull_with_flux(pull, folder, target, error)
                  : registry_pull(permit, pull->artifact, folder, target, out, error);
    buffer_char(out, '\0');
    return ok && fetch_pack(target, permit->job->arena, out, error);
}

/* Whatever follows the URL must not make another repository of it. */
static bool check_artifact(Job *job, const Artifact *artifact, Remote *remote) {
    if (!remote_parse(remote, artifact->url, job->arena) || remote->scheme != SCHEME_OCI ||
        !remote_is_word(text_of(remote->path), "._-/"))
        return fail_as(job->error, ERROR_NOT_FOUND, "it is no oci URL of a repository");
    return (*artifact->digest
                ? remote_is_word(text_of(artifact->digest), ":")
                : *artifact->range || remote_is_word(text_of(artifact->tag), "._-")) ||
           fail_as(job->error, ERROR_NOT_FOUND, "that is no tag or digest");
}

bool fetch_artifact(Job *job, const Artifact *artifact, Snapshot **snapshot) {
    const char *version = *artifact->range ? artifact->range : artifact->tag;
    version = *artifact->digest ? artifact->digest : version;
    Pull pull = {{.shelf = "artifacts",
                  .is_pinned = *artifact->digest || semver_is_exact(text_of(version)),
                  .task = pull_artifact,
                  .context = &pull},
                 artifact};
    Remote remote;
    Text digest;
    if (!fetch_check_no_secret(job, artifact->url) || !fetch_check_no_secret(job, version) ||
        !check_artifact(job, artifact, &remote) ||
        !permit_get(job, remote.url, artifact->is_insecure, &pull.fetch.permit))
        return fetch_fail(job, artifact->url, version);
    pull.fetch.key = arena_format(job->arena, "artifact\n%s\n%s\n%s", pull.fetch.permit.url,
                                  artifact->media_type, version);
    Text prefix = arena_format(job->arena, "%s/", remote_identity(&remote, job->arena).data);
    return fetch_files(&pull.fetch, prefix.data, snapshot, &digest) ||
           fetch_fail(job, artifact->url, version);
}

typedef struct {
    Fetch fetch;
    const char *name;
} Download;

static bool download_file(void *context, const char *folder, Buffer *out, Error *error) {
    const Download *download = context;
    const Permit *permit = &download->fetch.permit;
    HttpAnswer answer;
    if (!http_get(&(HttpClient){permit, folder, NULL}, permit->url, &answer, error))
        return false;
    buffer_char(out, '\0');
    chart_archive_add(out, download->name, answer.body);
    return true;
}

bool fetch_file(Job *job, const char *url, Snapshot **snapshot, const char **path) {
    Download download = {{.shelf = "files", .task = download_file, .context = &download}, NULL};
    Remote remote;
    Text digest;
    if (!fetch_check_no_secret(job, url) ||
        !(remote_parse(&remote, url, job->arena) ||
          fail(job->error, "it is no https or http URL")) ||
        !permit_get(job, remote.url, false, &download.fetch.permit))
        return fetch_fail(job, url, "");
    Text place = {remote.path, strcspn(remote.path, "?#")};
    Text name = path_name(place);
    *path = download.name =
        name.size && *name.data != '.' ? arena_text(job->arena, name).data : "index";
    download.fetch.key = arena_format(job->arena, "file\n%s", download.fetch.permit.url);
    Text prefix = arena_format(job->arena, "%s/%.*s", remote.authority,
                               (int)(place.size - name.size), place.data);
    return fetch_files(&download.fetch, prefix.data, snapshot, &digest) || fetch_fail(job, url, "");
}
