/* Where tools run. A tool never sees a checkout: it gets a temporary copy of just the files that it
 * needs. The same files and arguments give the same output, so the tool runs once for them. */
#ifndef KUBECANON_WORKSPACE_H
#define KUBECANON_WORKSPACE_H

#include "plugin/sources/repository/snapshot.h"
#include "src/base/table.h"
#include "src/process/child.h"

typedef struct {
    const char *path; /* as snapshot_join gives it */
    Text text;
    bool is_secret; /* it never lies on a disk, and the tool must not resolve its link */
} ToolFile;

/* The files that a tool gets. With only `arena` set it is empty. It borrows the texts. */
typedef struct {
    Arena *arena;
    VECTOR(ToolFile *) list;
    Table by_path;
} ToolFiles;

/* Adds or replaces a file. */
ToolFile *tool_files_put(ToolFiles *files, const char *path, Text text);
/* Adds the file at `from`, or every file under that folder, at `to`. It replaces none. */
bool tool_files_copy(ToolFiles *files, Snapshot *snapshot, const char *from, const char *to,
                     Error *error);
/* It passes over those that are secret. */
bool tool_files_write(const ToolFiles *files, const char *folder, Error *error);
void tool_files_free(ToolFiles *files);

/* Threads may share a workspace. Its folder is made at the first need, and removed by
 * workspace_free. */
typedef struct Workspace Workspace;

/* With `keeps_results`, the cache has the results of earlier runs, and gets those of this one. */
Workspace *workspace_new(bool keeps_results);
void workspace_free(Workspace *workspace);

/* A task fills in `out`, which is empty, or fails. `folder` is new and empty, and is removed
 * afterwards.
 */
typedef bool WorkspaceTask(void *context, const char *folder, Buffer *out, Error *error);

/* Runs `task` unless it has run for `key`, and either way gives what it gave. `out` lasts as long
 * as the workspace. */
bool workspace_once(Workspace *workspace, Text key, WorkspaceTask *task, void *context, Text *out,
                    Error *error);

/* All that a tool can read in one run, and so the key of its result. */
typedef struct {
    const ToolFiles *files;
    const char *const *argv; /* ends in NULL; its paths are relative to the root of the files */
    unsigned attempt;        /* another number runs the tool again */
    bool may_be_kept;        /* in the cache, since no secret went into it but by a secret file */
    bool has_charts;         /* Helm templates them, so the output may vary */
    const char *const *variables; /* NULL, or NAME=VALUE for what a command line may not show */
} ToolRun;

/* Whether any of the files is secret. The result of such a run must not be stored, and its error
 * says nothing of what the tool said. */
bool tool_run_is_secret(const ToolRun *run);

/* Gives the tool's standard output, which lasts as long as the workspace. */
bool workspace_run(Workspace *workspace, const ToolRun *run, Text *out, Error *error);

/* Runs a tool within the limits, with `folder` for all that it would leave behind, unless
 * the child has an environment of its own. */
bool workspace_run_child(const char *folder, Child child, Error *error);

#endif
