/* Keeps each downloaded chart whose version or digest pins it. One that is damaged is downloaded
 * again. */
#include "plugin/sources/tools/chart_archive.h"
#include "plugin/sources/tools/chart_pull.h"
#include "src/base/sha256.h"
#include "src/process/folder.h"
#include "src/scalar/semver.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    ChartAddress address;
    Arena *arena;
    const char *cache_file; /* NULL if the chart may change */
} Download;

static const char *cache_folder(Arena *arena) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && *cache == '/')
        return arena_format(arena, "%s/kubecanon/charts", cache).data;
    return home && *home == '/' ? arena_format(arena, "%s/.cache/kubecanon/charts", home).data
                                : NULL;
}

static bool read_cache(const Download *download, Buffer *out) {
    Error error;
    Text text = {0};
    Snapshot *cache = snapshot_of_folder(cache_folder(download->arena), "");
    bool is_sound = snapshot_read(cache, strrchr(download->cache_file, '/') + 1, download->arena,
                                  &text, &error) &&
                    chart_archive_open(text, &text);
    snapshot_free(cache);
    if (is_sound)
        buffer_add(out, text);
    return is_sound;
}

/* A cache that cannot be written costs only another download. */
static void write_cache(const Download *download, Text chart) {
    Error error;
    Buffer content = {0};
    chart_archive_seal(&content, chart);
    const char *draft =
        arena_format(download->arena, "%s.%ld", download->cache_file, (long)getpid()).data;
    if (!folder_write_file(draft, buffer_text(&content), &error) ||
        rename(draft, download->cache_file) != 0)
        unlink(draft);
    buffer_free(&content);
}

/* Helm has applied .helmignore in packaging. It would apply it again to a folder. */
static bool pack(const Download *download, const char *folder, Buffer *out, Error *error) {
    ToolFiles files = {.arena = download->arena};
    Snapshot *unpacked = snapshot_of_folder(folder, "");
    bool ok = tool_files_copy(&files, unpacked, CHART_PULL_FOLDER, "", error);
    for (size_t i = 0; ok && i < files.list.count; i++) {
        const ToolFile *file = files.list.items[i];
        const char *path = strchr(file->path, '/');
        if (path && strcmp(path, "/.helmignore") != 0)
            chart_archive_add(out, path + 1, file->text);
    }
    snapshot_free(unpacked);
    tool_files_free(&files);
    return ok;
}

static bool obtain(void *context, const char *folder, Buffer *out, Error *error) {
    const Download *download = context;
    if (download->cache_file && read_cache(download, out))
        return true;
    if (!chart_pull(&download->address, folder, download->arena, out, error))
        return false;
    buffer_char(out, '\0');
    if (!pack(download, folder, out, error))
        return false;
    if (download->cache_file)
        write_cache(download, buffer_text(out));
    return true;
}

static bool unpack(Job *job, const void *context, Snapshot **snapshot) {
    Text rest = *(const Text *)context;
    *snapshot = snapshot_in_memory();
    const char *path = NULL;
    for (Text content; chart_archive_next(&rest, &path, &content);)
        if (!snapshot_put(*snapshot, path, content, path, job->error))
            return false;
    return true;
}

static const char *or_empty(const char *string) {
    return string ? string : "";
}

bool chart_fetch(Job *job, const ChartAddress *address, Chart *chart) {
    Download download = {.address = *address, .arena = job->arena};
    ChartAddress *own = &download.address;
    own->name = or_empty(own->name);
    own->version = or_empty(own->version);
    own->digest = or_empty(own->digest);
    const char *pin = *own->digest ? own->digest : own->version;
    const char *name =
        arena_format(job->arena, "%s%s%s", *own->name ? own->name : own->url, *pin ? " " : "", pin)
            .data;
    Text key = arena_format(job->arena, "chart\n%s\n%s\n%s", own->url, own->name, pin);
    if ((*own->digest || semver_is_exact(text_of(pin))) && cache_folder(job->arena))
        download.cache_file =
            arena_format(job->arena, "%s/%s", cache_folder(job->arena), sha256(key).hex).data;
    bool is_left_out = job_leaves_chart(job, name);
    if (!is_left_out && job->options->is_offline &&
        (!download.cache_file || access(download.cache_file, R_OK) != 0)) {
        VECTOR_PUSH(job->notes->left_out) =
            (LeftOut){OMISSION_CHART, arena_text(&job->notes->arena, text_of(name)).data};
        is_left_out = true;
    }
    if (is_left_out) {
        *chart = (Chart){.folder = "", .is_downloaded = true, .is_left_out = true};
        return job_share(job, text_of("no chart"), unpack, &(Text){"", 0}, &chart->snapshot);
    }
    Text packed;
    if (!workspace_once(job->run->workspace, key, obtain, &download, &packed, job->error))
        return fail(job->error, "chart %s: %s; --charts local leaves out downloaded charts", name,
                    job->error->message);
    Text digest = text_split(&packed, '\0');
    *chart =
        (Chart){.folder = "", .is_downloaded = true, .digest = digest.size ? digest.data : NULL};
    return job_share(job, key, unpack, &packed, &chart->snapshot);
}
