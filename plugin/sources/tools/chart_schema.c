#include "plugin/sources/tools/chart_schema.h"

#include "plugin/sources/tools/chart_package.h"

#include <stdlib.h>

#define SCHEMA_NAME "values.schema.json"

enum { MOST_NESTED_PACKAGES = 10 };

/* Helm has these built in, and would fetch any other. */
static bool is_known_draft(Text url) {
    static const char *const drafts[] = {"schema",
                                         "draft-04/schema",
                                         "draft-06/schema",
                                         "draft-07/schema",
                                         "draft/2019-09/schema",
                                         "draft/2020-12/schema",
                                         NULL};
    static const char *const sites[] = {"http://json-schema.org/", "https://json-schema.org/"};
    Text page = text_split(&url, '#');
    for (size_t i = 0; i < COUNT_OF(sites); i++)
        if (text_starts(page, sites[i]))
            return text_among(text_from(page, strlen(sites[i])), drafts);
    return false;
}

/* Takes the next JSON string off `rest`, with its escapes as they are. */
static Text next_string(Text *rest) {
    text_split(rest, '"');
    size_t size = 0;
    while (size < rest->size && rest->data[size] != '"')
        size += rest->data[size] == '\\' && size + 1 < rest->size ? 2 : 1;
    Text string = {rest->data, size};
    *rest = text_from(*rest, size + 1);
    return string;
}

static bool skip_to(Text *rest, const char *mark) {
    *rest = text_trim(*rest);
    return text_starts(*rest, mark);
}

/* This scans the text and builds no tree, since Helm accepts JSON that our parser refuses. A key
 * with an escape could spell any keyword. */
static bool reaches_outside(Text schema) {
    static const char *const keywords[] = {"$ref", "$dynamicRef", "$recursiveRef", "$schema", NULL};
    for (Text rest = schema; rest.size;) {
        Text key = next_string(&rest);
        if (!(text_among(key, keywords) || text_contains(key, "\\u00")) || !skip_to(&rest, ":"))
            continue;
        rest = text_from(rest, 1);
        if (!skip_to(&rest, "\""))
            continue;
        Text target = next_string(&rest);
        if (!text_starts(target, "#") && !is_known_draft(target))
            return true;
    }
    return false;
}

typedef struct {
    Text bytes;
    size_t nesting;
    Error *error;
    const char *folder; /* where gzip runs */
} Package;

static bool unpack_confined(const Package *package, Buffer *tar, bool *is_changed);

static bool check_inner(const Package *outer, Text bytes) {
    Buffer tar = {0};
    bool is_changed = false;
    Package inner = {bytes, outer->nesting + 1, outer->error, outer->folder};
    bool ok = unpack_confined(&inner, &tar, &is_changed);
    buffer_free(&tar);
    return ok && (!is_changed || fail(outer->error, "a package inside it has a " SCHEMA_NAME
                                                    " that refers to a file or a URL; unpack it"));
}

/* An entry's name may stand in its header or in entries before it, so all of those are searched.
 * What could make Helm's reader see other entries than this one does is refused. */
static bool unpack_confined(const Package *package, Buffer *tar, bool *is_changed) {
    if (package->nesting > MOST_NESTED_PACKAGES)
        return fail(package->error, "packages nest more than %d deep", MOST_NESTED_PACKAGES);
    if (!package_gzip(package->folder, "-d", package->bytes, tar, package->error))
        return false;
    for (size_t start = 0, at = 0; at + TAR_BLOCK <= tar->size;) {
        char type = tar->data[at + TAR_TYPE_AT];
        size_t size = package_entry_size(tar->data + at);
        at += TAR_BLOCK;
        Text heading = {tar->data + start, at - start};
        bool is_extension = type && strchr("xgLK", type);
        if (size > tar->size - at || (size && type != '0' && !is_extension) ||
            text_contains(heading, " size=") || text_contains(heading, " GNU.sparse."))
            return fail(package->error, "is not a plain tar archive");
        Text content = {tar->data + at, size};
        if (!is_extension && text_contains(heading, SCHEMA_NAME) && reaches_outside(content)) {
            memset(tar->data + at, ' ', size);
            memcpy(tar->data + at, "{}", 2);
            *is_changed = true;
        } else if (text_starts(content, "\x1f\x8b") && text_contains(heading, ".tgz") &&
                   !check_inner(package, content)) {
            return false;
        }
        at += (size + TAR_BLOCK - 1) / TAR_BLOCK * TAR_BLOCK;
        start = is_extension ? start : at;
    }
    return true;
}

/* Leaves `out` empty if the package can stay as it is. */
static bool repack(void *bytes, const char *folder, Buffer *out, Error *error) {
    Package package = {*(const Text *)bytes, 0, error, folder};
    Buffer tar = {0};
    bool is_changed = false;
    bool ok = unpack_confined(&package, &tar, &is_changed) &&
              (!is_changed || package_gzip(folder, "-1", buffer_text(&tar), out, error));
    buffer_free(&tar);
    return ok;
}

bool chart_confine_schemas(Job *job, const Chart *chart, const char *path, ToolFiles *files) {
    for (size_t i = 0; i < files->list.count; i++) {
        ToolFile *file = files->list.items[i];
        Text name = path_name(text_of(file->path));
        const char *below = path_within(file->path, path);
        Text confined = {0};
        if (!below)
            continue;
        if (text_is(name, SCHEMA_NAME) && reaches_outside(file->text))
            confined = text_of("{}");
        else if (text_ends(name, ".tgz") && (!*below || text_contains(text_of(below), "charts/")) &&
                 !workspace_once(job->run->workspace, file->text, repack, &file->text, &confined,
                                 job->error))
            return fail_within(job->error, "%s", name.data);
        if (!confined.size)
            continue;
        file->text = confined;
        if (!chart->is_downloaded)
            job_warn(job,
                     "values are not checked against the schema in %s, which refers to a file or "
                     "a URL",
                     *below ? below : chart->folder);
    }
    return true;
}
