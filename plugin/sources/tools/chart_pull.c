#include "plugin/sources/tools/chart_pull.h"

#include "src/base/words.h"

#include <stdlib.h>

typedef struct {
    const ChartAddress *address;
    const char *folder;
    Arena *arena;
    Buffer said; /* by the last command, on both streams */
    Error *error;
} Pull;

static bool run(Pull *pull, const char *const *argv) {
    pull->said.size = 0;
    return workspace_run_child(
        pull->folder, (Child){.argv = argv, .out = &pull->said, .err = &pull->said}, pull->error);
}

static bool run_pull(Pull *pull, const char *chart, const char *version, const char *const *flags) {
    Words argv = {0};
    words_append(
        &argv, (const char *[]){"helm", "pull", "--untar", "--untardir", CHART_PULL_FOLDER, NULL});
    words_append(&argv, flags);
    if (*version)
        VECTOR_PUSH(argv) = arena_format(pull->arena, "--version=%s", version).data;
    words_append(&argv, (const char *[]){"--", chart, NULL});
    VECTOR_PUSH(argv) = NULL;
    bool ok = run(pull, argv.items);
    free(argv.items);
    return ok;
}

static bool pull_from_registry(Pull *pull) {
    const ChartAddress *address = pull->address;
    Text url = path_without_slash(text_of(address->url));
    const char *version = address->version;
    const char *chart = arena_format(pull->arena, "%.*s%s%s", TEXT_ARGS(url),
                                     *address->name ? "/" : "", address->name)
                            .data;
    if (*address->digest) {
        chart = arena_format(pull->arena, "%s@%s", chart, address->digest).data;
        version = "";
    }
    if (!address->plain_http && run_pull(pull, chart, version, (const char *[]){NULL}))
        return true;
    /* As with Docker, a registry on this machine may do without TLS. */
    bool is_local = text_starts(url, "oci://localhost:") || text_starts(url, "oci://127.0.0.1:");
    return (address->plain_http || is_local) &&
           run_pull(pull, chart, version, (const char *[]){"--plain-http", NULL});
}

/* The name under which `helm repo add` knows the URL or the alias, or NULL. */
static const char *added_name(Pull *pull) {
    Error error;
    Buffer out = {0};
    Text url = path_without_slash(text_of(pull->address->url));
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

/* Any other scheme would run a downloader plugin, or read a folder of this machine. */
static bool pull_from_repository(Pull *pull) {
    const ChartAddress *address = pull->address;
    const char *name = added_name(pull);
    if (name)
        return run(pull, (const char *[]){"helm", "repo", "update", "--", name, NULL}) &&
               run_pull(pull, arena_format(pull->arena, "%s/%s", name, address->name).data,
                        address->version, (const char *[]){NULL});
    if (!text_starts(text_of(address->url), "https://") &&
        !text_starts(text_of(address->url), "http://"))
        return fail(
            pull->error,
            "the repository '%s' is not an http, https or oci URL, nor one that Helm has added",
            address->url);
    /* With the list of added repositories, Helm would insist on an index of each. */
    const char *flags[] = {arena_format(pull->arena, "--repo=%s", address->url).data,
                           "--repository-config=none.yaml", NULL};
    return run_pull(pull, address->name, address->version, flags);
}

bool chart_pull(const ChartAddress *address, const char *folder, Arena *arena, Buffer *digest,
                Error *error) {
    bool is_oci = text_starts(text_of(address->url), "oci://");
    Text name = text_of(address->name);
    if ((!name.size && !is_oci) || text_starts(name, ".") || text_starts(name, "/") ||
        text_contains(name, ".."))
        return fail(error, "'%s' is not the name of a chart", name.data);
    Pull pull = {.address = address, .folder = folder, .arena = arena, .error = error};
    bool ok = (is_oci ? pull_from_registry : pull_from_repository)(&pull);
    for (Text rest = buffer_text(&pull.said); ok && rest.size;) {
        Text line = text_split(&rest, '\n');
        if (text_starts(line, "Digest: ") && !digest->size)
            buffer_add(digest, text_trim(text_from(line, strlen("Digest: "))));
    }
    buffer_free(&pull.said);
    return ok;
}
