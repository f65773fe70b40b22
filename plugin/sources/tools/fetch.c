#include "plugin/sources/tools/fetch.h"

#include "plugin/sources/repository/cache.h"
#include "plugin/sources/repository/repository_url.h"
#include "plugin/sources/tools/chart_archive.h"
#include "src/process/interrupt.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_RETRIES = 3, FIRST_PAUSE_MS = 1000, PAUSE_STEP_MS = 100, MOST_REASON_SIZE = 300 };

/* What was fetched with credentials has another name than what was not. */
static Text key_of(const Fetch *fetch, bool is_pinned) {
    return arena_format(fetch->permit.job->arena, "%s%s%s",
                        fetch->permit.has_credentials ? "" : "public ", is_pinned ? "" : "latest ",
                        fetch->key.data);
}

bool fetch_begin(const Permit *permit, Error *error) {
    Job *job = permit->job;
    Remote remote;
    if (job->options->is_offline)
        return fail(error, "it is not cached, and --offline is given");
    if (job->options->fetching && remote_parse(&remote, permit->url, job->arena)) {
        const char *name =
            substituted_hide(job->arena, job->notes->secrets, remote_identity(&remote, job->arena))
                .data;
        pthread_mutex_lock(&job->run->host_lock);
        job->options->fetching(name);
        pthread_mutex_unlock(&job->run->host_lock);
    }
    return true;
}

static bool obtain(void *context, const char *folder, Buffer *out, Error *error) {
    const Fetch *fetch = context;
    const Job *job = fetch->permit.job;
    const char *shelf = fetch->shelf;
    if (shelf && (cache_read(shelf, key_of(fetch, true), out) ||
                  (job->options->is_offline && cache_read(shelf, key_of(fetch, false), out))))
        return true;
    if (!fetch_begin(&fetch->permit, error) || !fetch->task(fetch->context, folder, out, error))
        return false;
    if (shelf)
        cache_write(shelf, key_of(fetch, fetch->is_pinned), buffer_text(out));
    return true;
}

bool fetch_is_cached(const Fetch *fetch) {
    return cache_has(fetch->shelf, key_of(fetch, true)) ||
           cache_has(fetch->shelf, key_of(fetch, false));
}

bool fetch_bytes(const Fetch *fetch, Text *out, Error *error) {
    return workspace_once(fetch->permit.job->run->workspace, key_of(fetch, true), obtain,
                          (void *)fetch, out, error);
}

typedef struct {
    Text archive;
    const char *prefix;
} Unpacking;

static bool unpack(Job *job, const void *context, Snapshot **snapshot) {
    const Unpacking *unpacking = context;
    Text rest = unpacking->archive;
    *snapshot = snapshot_in_memory();
    const char *path = NULL;
    for (Text content; chart_archive_next(&rest, &path, &content);)
        if (!snapshot_put(*snapshot, path, content,
                          arena_format(job->arena, "%s%s", unpacking->prefix, path).data,
                          job->error))
            return false;
    return true;
}

bool fetch_files(const Fetch *fetch, const char *prefix, Snapshot **snapshot, Text *digest) {
    Job *job = fetch->permit.job;
    Unpacking unpacking = {.prefix = prefix};
    if (!fetch_bytes(fetch, &unpacking.archive, job->error))
        return false;
    *digest = text_split(&unpacking.archive, '\0');
    return job_share(job, key_of(fetch, true), unpack, &unpacking, snapshot);
}

bool fetch_pack(const char *folder, Arena *arena, Buffer *archive, Error *error) {
    ToolFiles files = {.arena = arena};
    Snapshot *unpacked = snapshot_of_folder(folder, "");
    bool ok = tool_files_copy(&files, unpacked, "", "", error);
    for (size_t i = 0; ok && i < files.list.count; i++)
        chart_archive_add(archive, files.list.items[i]->path, files.list.items[i]->text);
    snapshot_free(unpacked);
    tool_files_free(&files);
    return ok;
}

static bool run_on(Text input, const char *folder, const char *const *argv, Buffer *out,
                   Error *error) {
    return workspace_run_child(folder, (Child){.argv = argv, .input = &input, .out = out}, error);
}

/* gzip runs alone, so that the limit on a tool's output holds for all the files together. */
bool fetch_untar(Text bytes, const char *folder, Error *error) {
    Buffer tar = {0};
    Buffer listing = {0};
    bool ok = (mkdir(folder, 0700) == 0 || fail_errno(error, folder, "make the folder")) &&
              run_on(bytes, folder, (const char *[]){"gzip", "-d", NULL}, &tar, error) &&
              run_on(buffer_text(&tar), folder, (const char *[]){"tar", "-tvf", "-", NULL},
                     &listing, error);
    for (Text rest = buffer_text(&listing); ok && rest.size;) {
        Text line = text_split(&rest, '\n');
        ok = text_starts(line, "-") || text_starts(line, "d") ||
             fail(error, "its archive holds a link or a device");
    }
    ok = ok && run_on(buffer_text(&tar), folder,
                      (const char *[]){"tar", "-xf", "-", "--no-same-owner",
                                       "--no-same-permissions", NULL},
                      &listing, error);
    buffer_free(&tar);
    buffer_free(&listing);
    return ok;
}

/* git, Helm and flux tell the status of an answer only in these words. */
static bool is_busy(const Error *error) {
    static const char *const signs[] = {"error: 429", "error: 503", "HTTP 429",
                                        "HTTP 503",   "429 Too",    "503 Service",
                                        "code 429",   "code 503",   "TOOMANYREQUESTS"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(error->message, signs[i]))
            return true;
    return false;
}

bool fetch_run(const char *folder, Child child, Error *error) {
    for (unsigned retries = 0;; retries++) {
        child.out->size = 0;
        if (workspace_run_child(folder, child, error))
            return true;
        if (retries == MOST_RETRIES || !is_busy(error))
            return false;
        for (unsigned ms = 0; ms < (unsigned)FIRST_PAUSE_MS << retries && !interrupt_is_pending();
             ms += PAUSE_STEP_MS)
            poll(NULL, 0, PAUSE_STEP_MS);
    }
}

bool fetch_check_no_secret(Job *job, const char *text) {
    return !job_is_secret(job, text_of(text)) || fail(job->error, "its address holds a secret");
}

bool fetch_fail(Job *job, const char *source, const char *version) {
    const char *shown = repository_url_shown(job->arena, source);
    const char *name = arena_format(job->arena, "%s%s%s", shown, *version ? " " : "", version).data;
    if (job->error->code == ERROR_NOT_FOUND ||
        (!permits_are_limited(job->run) && !job->options->is_offline))
        return fail(job->error, "%s: %s", name, job->error->message);
    Text reason = substituted_hide(job->arena, job->notes->secrets, text_of(job->error->message));
    job_leave(
        job, OMISSION_UNFETCHED,
        arena_format(job->arena, "%s (%.*s)", name, TEXT_ARGS(text_clip(reason, MOST_REASON_SIZE)))
            .data);
    job_note_unrendered(job, substituted_hide(job->arena, job->notes->secrets, text_of(shown)).data,
                        text_of(version));
    return fail_as(job->error, ERROR_LEFT_OUT, "it is left out");
}
