#include "plugin/sources/tools/chart_pull.h"

#include "plugin/sources/tools/http.h"
#include "plugin/sources/tools/registry.h"
#include "src/process/folder.h"
#include "src/process/private_file.h"
#include "src/scalar/semver.h"

#include <stdlib.h>

#define CHART_CONTENT "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
/* What a repository that Helm has not added is called in a list of its own. */
#define OWN_NAME "kubecanon"
#define OWN_LIST "--repository-config=" OWN_NAME ".yaml"
#define OWN_INDEXES "--repository-cache=."

typedef struct {
    const Permit *permit;
    const ChartAddress *address;
    const char *folder;
    Arena *arena;
    Buffer said; /* by the last command, on both streams */
    Error *error;
} Pull;

static const char *path_in(const Pull *pull, const char *name) {
    return arena_format(pull->arena, "%s/%s", pull->folder, name).data;
}

static bool run(Pull *pull, const char *const *argv) {
    return fetch_run(pull->folder, (Child){.argv = argv, .out = &pull->said, .err = &pull->said},
                     pull->error);
}

static bool run_pull(Pull *pull, const char *chart, const char *version, const char *const *flags) {
    static const char *const absences[] = {"not found", "no chart version found",
                                           "could not locate a version"};
    Words argv = {0};
    words_append(
        &argv, (const char *[]){"helm", "pull", "--untar", "--untardir", CHART_PULL_FOLDER, NULL});
    words_append(&argv, flags);
    if (*version)
        VECTOR_PUSH(argv) = arena_format(pull->arena, "--version=%s", version).data;
    words_append(&argv, (const char *[]){"--", chart, NULL});
    VECTOR_PUSH(argv) = NULL;
    bool ok = run(pull, argv.items);
    for (size_t i = 0; !ok && i < COUNT_OF(absences); i++)
        if (text_contains(buffer_text(&pull->said), absences[i]))
            pull->error->code = ERROR_NOT_FOUND;
    free(argv.items);
    return ok;
}

static bool pull_from_registry(Pull *pull, Buffer *digest) {
    const ChartAddress *address = pull->address;
    const char *chart = pull->permit->url;
    const char *version = address->version;
    if (!pull->permit->has_credentials) {
        const char *range = *version ? version : "*";
        Artifact artifact = {chart, address->digest, semver_is_exact(text_of(version)) ? "" : range,
                             version, .media_type = CHART_CONTENT};
        return registry_pull(pull->permit, &artifact, pull->folder,
                             path_in(pull, CHART_PULL_FOLDER), digest, pull->error);
    }
    if (*address->digest) {
        chart = arena_format(pull->arena, "%s@%s", chart, address->digest).data;
        version = "";
    }
    bool is_insecure = pull->permit->is_insecure;
    bool ok = (!is_insecure && run_pull(pull, chart, version, (const char *[]){NULL})) ||
              ((is_insecure || registry_is_local(chart)) &&
               run_pull(pull, chart, version, (const char *[]){"--plain-http", NULL}));
    for (Text rest = buffer_text(&pull->said); ok && rest.size;) {
        Text line = text_split(&rest, '\n');
        if (text_starts(line, "Digest: ") && !digest->size)
            buffer_add(digest, text_trim(text_from(line, strlen("Digest: "))));
    }
    return ok;
}

/* The name under which `helm repo add` knows the URL or the alias, or NULL. */
static const char *added_name(Pull *pull) {
    Error error;
    Buffer out = {0};
    Text url = path_without_slash(text_of(pull->permit->url));
    Text alias =
        text_from(url, text_starts(url, "alias:") ? strlen("alias:") : text_starts(url, "@"));
    Child helm = {.argv = (const char *[]){"helm", "repo", "list", "--output=json", NULL},
                  .out = &out};
    bool ok = workspace_run_child(pull->folder, helm, &error);
    const Value *list = ok ? documents_try(pull->arena, buffer_text(&out)) : NULL;
    buffer_free(&out);
    for (size_t i = 0; list && i < list_count(list->items[0]); i++) {
        const Value *entry = list->items[0]->items[i];
        if (text_equal(path_without_slash(map_text(entry, "url")), url) ||
            (alias.size < url.size && text_equal(map_text(entry, "name"), alias)))
            return map_text(entry, "name").data;
    }
    return NULL;
}

static const char *in_repository(const Pull *pull, const char *name) {
    Text url = path_without_slash(text_of(pull->permit->url));
    return arena_format(pull->arena, "%.*s/%s", TEXT_ARGS(url), name).data;
}

static bool has_secret_url(const Pull *pull) {
    Text url = text_of(pull->permit->url);
    return job_is_secret(pull->permit->job, url) || credential_is_in(url);
}

/* Writes the list that has only this repository. The caller closes `file` after a success. */
static bool write_own_list(const Pull *pull, PrivateFile *file) {
    Value *list = value_new(pull->arena, VALUE_MAP);
    Value *entry = value_new(pull->arena, VALUE_MAP);
    map_put_text(pull->arena, entry, "name", text_of(OWN_NAME));
    map_put_text(pull->arena, entry, "url", text_of(pull->permit->url));
    list_append(pull->arena, map_ensure_list(pull->arena, list, "repositories"), entry);
    const char *path = path_in(pull, OWN_NAME ".yaml");
    Text yaml = documents_yaml(pull->arena, list);
    *file = (PrivateFile){-1};
    return has_secret_url(pull) ? private_file_make(file, path, yaml, pull->error)
                                : folder_write_file(path, yaml, pull->error);
}

/* Any other scheme would run a downloader plugin, or read a folder of this machine. */
static bool update_index(Pull *pull, const char *added) {
    const char *url = pull->permit->url;
    if (added)
        return run(pull,
                   (const char *[]){"helm", "repo", "update", OWN_INDEXES, "--", added, NULL});
    if (!text_starts(text_of(url), "https://") && !text_starts(text_of(url), "http://"))
        return fail(
            pull->error,
            "the repository '%s' is not an http, https or oci URL, nor one that Helm has added",
            url);
    static const char own_list[] = OWN_LIST;
    if (!has_secret_url(pull))
        return run(pull, (const char *[]){"helm", "repo", "add", OWN_INDEXES, own_list, "--",
                                          OWN_NAME, url, NULL});
    PrivateFile list;
    if (!write_own_list(pull, &list))
        return false;
    bool ok = run(pull, (const char *[]){"helm", "repo", "update", OWN_INDEXES, own_list, NULL});
    private_file_close(list);
    return ok;
}

/* Gives a line with the name under which Helm has added the repository, if any, and its index. */
static bool download_index(void *context, const char *folder, Buffer *out, Error *error) {
    const Pull *outer = context;
    Pull pull = {outer->permit, .folder = folder, .arena = outer->arena, .error = error};
    HttpAnswer answer = {0};
    const char *added = pull.permit->has_credentials ? added_name(&pull) : NULL;
    Snapshot *files = snapshot_of_folder(folder, "");
    bool ok =
        pull.permit->has_credentials
            ? update_index(&pull, added) &&
                  snapshot_read(
                      files,
                      arena_format(pull.arena, "%s-index.yaml", added ? added : OWN_NAME).data,
                      pull.arena, &answer.body, error)
            : http_get(&(HttpClient){pull.permit, folder, NULL}, in_repository(&pull, "index.yaml"),
                       &answer, error);
    buffer_format(out, "%s\n", added ? added : "");
    if (ok)
        buffer_add(out, answer.body);
    snapshot_free(files);
    buffer_free(&pull.said);
    return ok;
}

static bool pull_with_helm(Pull *pull, Text added, Text index) {
    static const char own_list[] = OWN_LIST;
    const char *name = added.size ? arena_text(pull->arena, added).data : OWN_NAME;
    PrivateFile list = {-1};
    if (!folder_write_file(path_in(pull, arena_format(pull->arena, "%s-index.yaml", name).data),
                           index, pull->error) ||
        (!added.size && !write_own_list(pull, &list)))
        return false;
    bool ok = run_pull(pull, arena_format(pull->arena, "%s/%s", name, pull->address->name).data,
                       pull->address->version,
                       (const char *[]){OWN_INDEXES, added.size ? NULL : own_list, NULL});
    private_file_close(list);
    return ok;
}

static const Value *find_entry(const Pull *pull, const Value *entries) {
    Text wanted = text_of(*pull->address->version ? pull->address->version : "*");
    Buffer versions = {0};
    for (size_t i = 0; i < list_count(entries); i++)
        buffer_format(&versions, "%s\n", map_text(entries->items[i], "version").data);
    Text highest = semver_highest(arena_take(pull->arena, &versions), wanted);
    const Value *found = NULL;
    for (size_t i = 0; i < list_count(entries); i++) {
        Text version = map_text(entries->items[i], "version");
        if (text_equal(version, wanted) || (!found && highest.size && text_equal(version, highest)))
            found = entries->items[i];
    }
    return found;
}

static bool pull_with_curl(const Pull *pull, Text index) {
    const Value *documents = documents_try(pull->arena, index);
    const Value *entries = documents ? map_get(documents->items[0], "entries") : NULL;
    const Value *urls = map_get(find_entry(pull, map_get(entries, pull->address->name)), "urls");
    Remote remote;
    HttpAnswer answer;
    if (!entries || !remote_parse(&remote, pull->permit->url, pull->arena))
        return fail(pull->error, "the repository's index.yaml cannot be read");
    if (!list_count(urls))
        return fail_as(pull->error, ERROR_NOT_FOUND, "the repository has no such chart or version");
    Text url = value_text(urls->items[0]);
    if (text_starts(url, "/"))
        url = arena_format(pull->arena, "%.*s%s", (int)(remote.path - remote.url) - 1, remote.url,
                           url.data);
    return http_get(&(HttpClient){pull->permit, pull->folder, NULL},
                    text_contains(url, "://") ? url.data : in_repository(pull, url.data), &answer,
                    pull->error) &&
           fetch_untar(answer.body, path_in(pull, CHART_PULL_FOLDER), pull->error);
}

static bool pull_from_repository(Pull *pull) {
    Fetch fetch = {*pull->permit,
                   .key = arena_format(pull->arena, "index\n%s", in_repository(pull, "")),
                   .task = download_index, .context = pull};
    Text index;
    if (!fetch_bytes(&fetch, &index, pull->error))
        return false;
    Text added = text_split(&index, '\n');
    return pull->permit->has_credentials ? pull_with_helm(pull, added, index)
                                         : pull_with_curl(pull, index);
}

bool chart_pull(const Permit *permit, const ChartAddress *address, const char *folder,
                Buffer *digest, Error *error) {
    Pull pull = {permit, address, folder, permit->job->arena, .error = error};
    bool ok = text_starts(text_of(permit->url), "oci://") ? pull_from_registry(&pull, digest)
                                                          : pull_from_repository(&pull);
    buffer_free(&pull.said);
    return ok;
}
