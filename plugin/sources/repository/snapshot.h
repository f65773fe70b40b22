/* A tree of files to read: a work tree, a git revision, or files in memory. Every read of a
 * repository goes through one, so no path or symbolic link leads out of it, or into `.git`.
 *
 * Paths are relative to the root, which is "". Threads may share a snapshot. */
#ifndef KUBECANON_SNAPSHOT_H
#define KUBECANON_SNAPSHOT_H

#include "plugin/sources/repository/git.h"
#include "src/value/value.h"

typedef struct Snapshot Snapshot;

typedef enum { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER } EntryType;

typedef struct {
    EntryType type;
    const char *path; /* with symbolic links followed */
} Entry;

/* Joins `path` to `folder` and resolves each "." and "..". A `path` that starts with a slash starts
 * at the root. NULL, with an error, if it leads out. */
const char *snapshot_join(Arena *arena, const char *folder, Text path, Error *error);

/* What follows `folder` and its slash in `path`, or NULL if the path is not within the folder. */
const char *path_within(const char *path, const char *folder);
/* What follows the last slash of a path, and what precedes that slash, which is "" without one. */
Text path_name(Text path);
Text path_folder(Text path);

static inline Text path_without_slash(Text path) {
    return (Text){path.data, path.size - text_ends(path, "/")};
}

/* Gives the entry at `path`, which is ENTRY_MISSING if nothing is there. */
bool snapshot_find(Snapshot *snapshot, const char *path, Entry *entry, Error *error);
/* Gives the entry at `path`, which is ENTRY_MISSING also if it cannot be reached. */
Entry snapshot_peek(Snapshot *snapshot, const char *path);
/* Fails unless a folder is there, and gives its path with symbolic links followed. */
bool snapshot_find_folder(Snapshot *snapshot, const char **path, Error *error);
/* Whether `folder` has a file of this name. */
bool snapshot_has_file(Snapshot *snapshot, const char *folder, const char *name);
/* The bytes of a file, in `arena`. A NUL follows. */
bool snapshot_read(Snapshot *snapshot, const char *path, Arena *arena, Text *text, Error *error);
/* The file's YAML or JSON documents, as documents_parse gives them. */
bool snapshot_load(Snapshot *snapshot, const char *path, Arena *arena, Value **list, Error *error);

typedef enum { WALK_ON, WALK_SKIP, WALK_FAILED } WalkStep;
typedef WalkStep SnapshotVisit(void *context, const char *path, EntryType type);

/* Visits what is under `folder` in order of name, each folder before its content. `path` starts
 * with `folder`, and lasts for the call. A symbolic link is followed. One that leads out or to
 * nothing is visited as a file, and fails only if it is read. */
bool snapshot_walk(Snapshot *snapshot, const char *folder, SnapshotVisit *visit, void *context,
                   Error *error);
/* Walks as snapshot_walk does, but `on_link` gets each link that snapshot_drop_links passes over,
 * as a file. */
bool snapshot_walk_with_links(Snapshot *snapshot, const char *folder, SnapshotVisit *visit,
                              SnapshotVisit *on_link, void *context, Error *error);

/* The snapshot that this one is a filtered view of, or else itself. */
Snapshot *snapshot_unfiltered(Snapshot *snapshot);

/* What reports call a file. It lasts as long as the snapshot and `arena`. */
const char *snapshot_name(Snapshot *snapshot, const char *path, Arena *arena);

/* Where a file or folder is in the file system, with links followed, whichever revision holds it.
 * It lasts as long as the snapshot and `arena`. NULL if it is missing, fixed or made in memory. */
const char *snapshot_location(Snapshot *snapshot, const char *path, Arena *arena);
/* The object name of the snapshot's tree, or NULL if it is not from git. */
const char *snapshot_git_tree(Snapshot *snapshot);

/* Hears of each file of a checkout that is read, also through a copy, and of each link that is
 * followed. It may replace the text, which is NULL for a link. */
typedef struct {
    void (*hear)(void *context, const char *location, bool is_fixed, Text *text);
    void *context;
} ReadListener;

/* Sets who hears of this thread's reads, which may be nobody, and returns who did before. */
ReadListener snapshot_listen(ReadListener listener);

/* Each snapshot that the following functions make is freed by snapshot_free, and borrows its
 * arguments. `prefix` starts the name of each file. */

typedef bool SnapshotFilter(const void *context, const char *path, EntryType type);

Snapshot *snapshot_of_folder(const char *folder, const char *prefix);
/* `tree` is the object name of a git tree, and `folder` is where the repository is checked out. */
Snapshot *snapshot_of_git(GitReader *git, const char *tree, const char *folder, const char *prefix);
/* A folder or a submodule of a git tree, as a snapshot of its own. `folder` is where that is
 * checked out, and `submodule` reads the repository there. NULL if `base` has no such folder, or is
 * not from git. */
Snapshot *snapshot_of_git_folder(Snapshot *base, const char *path, GitReader *submodule,
                                 const char *folder, const char *prefix);
/* `base` without what `hides` is true of. */
Snapshot *snapshot_filtered(Snapshot *base, SnapshotFilter *hides, const void *context);
/* An empty snapshot for snapshot_put to fill, before it is shared. */
Snapshot *snapshot_in_memory(void);
/* Adds or replaces a file, and copies all that it is given. `name` is for snapshot_name. */
bool snapshot_put(Snapshot *snapshot, const char *path, Text text, const char *name, Error *error);
/* Notes that the file at `path` was copied from `from` in `source`, for those who hear of reads. */
void snapshot_trace(Snapshot *snapshot, const char *path, Snapshot *source, const char *from);
/* Notes that the snapshot is a tag, a commit or a tip, which is the same on both sides of a run. */
void snapshot_fix(Snapshot *snapshot);
/* Makes every symbolic link of the snapshot an error, wherever it leads. */
void snapshot_refuse_links(Snapshot *snapshot);
/* Makes a walk pass over a symbolic link, and a path through one an error that names
 * `dropper`. */
void snapshot_drop_links(Snapshot *snapshot, const char *dropper);
void snapshot_free(Snapshot *snapshot);

#endif
