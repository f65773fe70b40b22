/* Gets what is not in the checkout, once in a run, and keeps it in the cache.
 *
 * Between revisions and under --offline, what cannot be had is noted as left out, and the job's
 * error has ERROR_LEFT_OUT. The caller gives up, or goes on without it. A version that the server
 * says it lacks is a failure everywhere, which a task tells by ERROR_NOT_FOUND. */
#ifndef KUBECANON_SOURCES_FETCH_H
#define KUBECANON_SOURCES_FETCH_H

#include "plugin/sources/tools/permit.h"

/* Whether the run looks beyond checkouts, if only into the cache. */
static inline bool fetch_is_wanted(const Job *job) {
    return job->options->fetches || job->options->is_offline;
}

/* Each snapshot lasts for the whole run. */

/* fetch_git.c */
bool fetch_repository(Job *job, const char *url, Revision revision, Snapshot **snapshot);

/* fetch_artifact.c */

/* An OCI artifact. No string is NULL, and the first of the three that is not empty picks it. */
typedef struct {
    const char *url;
    const char *digest, *range, *tag;
    const char *media_type; /* of the layer, or "" for the first */
    bool is_insecure;
} Artifact;

bool fetch_artifact(Job *job, const Artifact *artifact, Snapshot **snapshot);
/* Gives a snapshot that holds just the file at the URL, at `*path`. */
bool fetch_file(Job *job, const char *url, Snapshot **snapshot, const char **path);

/* fetch.c: what repositories, artifacts and charts share */

typedef struct {
    Permit permit;
    const char *shelf; /* its folder in the cache, or NULL */
    Text key;
    bool is_pinned; /* it never changes, so the cache serves even with a network; `task` may say */
    WorkspaceTask *task;
    void *context;
} Fetch;

/* Whether --offline would find it. It must have a shelf. */
bool fetch_is_cached(const Fetch *fetch);
/* Gives what the task gives, for as long as the workspace lasts. It notes nothing as left out. */
bool fetch_bytes(const Fetch *fetch, Text *out, Error *error);
/* As fetch_bytes, for a task that gives a chart_archive. `prefix` starts the name of each file. */
bool fetch_files(const Fetch *fetch, const char *prefix, Snapshot **snapshot, Text *digest);
/* Appends the files under the folder to a chart_archive. */
bool fetch_pack(const char *folder, Arena *arena, Buffer *archive, Error *error);
/* Makes the folder, and fills it from a gzipped tar archive that has only files and folders. */
bool fetch_untar(Text bytes, const char *folder, Error *error);

/* Shows that the network is in use for the permit's URL, or fails under --offline. */
bool fetch_begin(const Permit *permit, Error *error);
/* Runs a tool as workspace_run_child does, and again while the server says that it is too busy. */
bool fetch_run(const char *folder, Child child, Error *error);
/* Fails if the text holds a secret, which a request would give away. */
bool fetch_check_no_secret(Job *job, const char *text);
/* Takes the job's error as why the source cannot be had at `version`. Returns false. */
bool fetch_fail(Job *job, const char *source, const char *version);

#endif
