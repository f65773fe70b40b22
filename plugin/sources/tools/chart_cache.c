/* Gives a chart from the cache, or else has it downloaded. A version or a digest pins it. */
#include "plugin/sources/tools/chart_archive.h"
#include "plugin/sources/tools/chart_pull.h"
#include "plugin/sources/tools/fetch.h"
#include "src/process/folder.h"
#include "src/scalar/semver.h"

typedef struct {
    Fetch fetch;
    ChartAddress address;
} Download;

/* Helm has applied .helmignore in packaging. It would apply it again to a folder. */
static bool obtain(void *context, const char *folder, Buffer *out, Error *error) {
    const Download *download = context;
    Arena *arena = download->fetch.permit.job->arena;
    Buffer all = {0};
    bool ok =
        chart_pull(&download->fetch.permit, &download->address, folder, out, error) &&
        fetch_pack(arena_format(arena, "%s/" CHART_PULL_FOLDER, folder).data, arena, &all, error);
    buffer_char(out, '\0');
    const char *path = NULL;
    for (Text content, rest = buffer_text(&all); chart_archive_next(&rest, &path, &content);) {
        const char *below = strchr(path, '/');
        if (below && strcmp(below, "/.helmignore") != 0)
            chart_archive_add(out, below + 1, content);
    }
    buffer_free(&all);
    return ok;
}

static bool make_empty(Job *job, const void *context, Snapshot **snapshot) {
    (void)job;
    (void)context;
    *snapshot = snapshot_in_memory();
    return true;
}

static bool leave_out(Job *job, Chart *chart) {
    *chart = (Chart){.folder = "", .is_downloaded = true, .is_left_out = true};
    return job_share(job, text_of("no chart"), make_empty, NULL, &chart->snapshot);
}

static const char *or_empty(const char *string) {
    return string ? string : "";
}

/* In a registry, each chart is a repository of its own. */
static const char *repository_of(Arena *arena, const ChartAddress *address) {
    Text url = path_without_slash(text_of(address->url));
    if (!text_starts(url, "oci://"))
        return address->url;
    return arena_format(arena, "%.*s%s%s", TEXT_ARGS(url), *address->name ? "/" : "", address->name)
        .data;
}

/* What follows the repository's URL must not lead to another. */
static bool check_address(const ChartAddress *address, Error *error) {
    Text name = text_of(address->name);
    if ((!name.size && !text_starts(text_of(address->url), "oci://")) || text_starts(name, ".") ||
        text_starts(name, "/") || text_contains(name, ".."))
        return fail(error, "'%s' is not the name of a chart", name.data);
    return (!strpbrk(address->version, "/@") && !strpbrk(address->digest, "/@")) ||
           fail(error, "'%s%s' is not the version of a chart", address->version, address->digest);
}

/* Argo CD's URL lacks the scheme of a registry, and a tag has `_` for a version's `+`. */
static bool is_spelled_as(Arena *arena, const char *part, Text field) {
    Text tag = arena_replace(arena, text_of(part), '+', '_');
    return field.size && (text_is(field, part) || text_equal(field, tag) ||
                          text_is(arena_format(arena, "oci://%s", field.data), part));
}

/* Whether Helm's command line would show a field that was made of a secret. Only the URL of an
 * index goes by a file. job_is_secret would also refuse a chart that is called like a user. */
static bool would_show_secret(const Job *job, const ChartAddress *address) {
    static const char *const keys[] = {"url", "repoURL", "chart",          "version", "semver",
                                       "tag", "digest",  "targetRevision", NULL};
    const char *parts[] = {text_starts(text_of(address->url), "oci://") ? address->url : "",
                           address->name, address->version, address->digest};
    for (size_t i = 0; i < list_count(job->notes->secrets); i++) {
        const Value *entry = job->notes->secrets->items[i];
        if (!list_count(entry) || !text_among(value_text(entry->items[0]), keys))
            continue;
        for (size_t j = 0; j < COUNT_OF(parts); j++)
            if (is_spelled_as(job->arena, parts[j], value_text(entry->items[1])))
                return true;
    }
    return false;
}

static ChartAddress without_nulls(ChartAddress address) {
    address.name = or_empty(address.name);
    address.version = or_empty(address.version);
    address.digest = or_empty(address.digest);
    return address;
}

bool chart_download(Workspace *workspace, const ChartAddress *address, const char *folder,
                    Arena *arena, Error *error) {
    Run run = {.options = &(SourceOptions){0}, .workspace = workspace};
    JobNotes notes = {0};
    Job job = {
        .run = &run, .options = run.options, .arena = arena, .error = error, .notes = &notes};
    Download download = {.address = without_nulls(*address)};
    download.fetch.permit =
        (Permit){&job, repository_of(arena, &download.address), .has_credentials = true};
    Text archive = {0};
    bool ok = check_address(&download.address, error) &&
              workspace_once(workspace, text_of(folder), obtain, &download, &archive, error);
    text_split(&archive, '\0');
    const char *path = NULL;
    for (Text content; ok && chart_archive_next(&archive, &path, &content);)
        ok = folder_write_file(arena_format(arena, "%s/%s", folder, path).data, content, error);
    job_notes_free(&notes);
    return ok;
}

bool chart_fetch(Job *job, const ChartAddress *address, Chart *chart) {
    Download download = {{.shelf = "charts", .task = obtain, .context = &download},
                         without_nulls(*address)};
    const ChartAddress *own = &download.address;
    const char *pin = *own->digest ? own->digest : own->version;
    const char *name =
        arena_format(job->arena, "%s%s%s", *own->name ? own->name : own->url, *pin ? " " : "", pin)
            .data;
    const char *url = repository_of(job->arena, own);
    bool is_limited = permits_are_limited(job->run);
    permit_note(job, url, own->plain_http);
    if (job_leaves_chart(job, name))
        return leave_out(job, chart);
    if (would_show_secret(job, own)) {
        job_leave(job, OMISSION_UNFETCHED,
                  "its chart (the address, name or version holds a secret)");
        return leave_out(job, chart);
    }
    if (!check_address(own, job->error))
        return false;
    Text digest = {0};
    *chart = (Chart){.folder = "", .is_downloaded = true};
    bool ok =
        permit_get(job, url, own->plain_http, &download.fetch.permit) &&
        (!is_limited || (fetch_check_no_secret(job, url) && fetch_check_no_secret(job, name)));
    download.fetch.key =
        arena_format(job->arena, "chart\n%s\n%s\n%s", download.fetch.permit.url, own->name, pin);
    download.fetch.is_pinned = *own->digest || semver_is_exact(text_of(pin));
    /* Under --offline, a chart that is not cached is named whether it is reached or not. */
    if (ok && job->defers_charts &&
        (!job->options->is_offline || fetch_is_cached(&download.fetch))) {
        job->notes->deferred++;
        job_leave(job, OMISSION_CHART, name);
        return leave_out(job, chart);
    }
    if (ok && fetch_files(&download.fetch, "", &chart->snapshot, &digest)) {
        chart->digest = digest.size ? digest.data : NULL;
        return true;
    }
    if (job->options->is_offline) {
        job_leave(job, OMISSION_CHART, name);
        return leave_out(job, chart);
    }
    if (job->error->code == ERROR_NO_PROGRAM && download.fetch.permit.has_credentials)
        return fail_within(job->error, "chart %s", name);
    if (!is_limited || job->error->code == ERROR_NOT_FOUND)
        return fail(job->error, "chart %s: %s; --charts local leaves out downloaded charts", name,
                    job->error->message);
    fetch_fail(job, url, url == own->url ? name : pin);
    return leave_out(job, chart);
}
