/* The files that differ between two revisions. */
#ifndef KUBECANON_SOURCES_EDITS_H
#define KUBECANON_SOURCES_EDITS_H

#include "plugin/sources/repository/checkout.h"
#include "src/base/table.h"

enum { OLDER, NEWER, REVISION_COUNT };

typedef struct {
    size_t index;         /* in the list */
    const char *location; /* as snapshot_location gives it */
    const char *path;     /* in each snapshot */
    const char *name;     /* for reports */
    Snapshot *snapshots[REVISION_COUNT];
    bool is_private; /* git does not track it, or stores it through a filter such as git-crypt */
    bool is_absent_submodule; /* its commit has moved, and none of its files can be read */
} Edit;

/* All zero is empty. It borrows the snapshots, and owns the rest until edits_free. */
typedef struct {
    VECTOR(Edit *) list;
    Table by_location;
    Arena arena;
} Edits;

/* Adds the files that differ between two snapshots of the checkout. The older is from git. */
bool edits_add(Edits *edits, Checkout *checkout, Snapshot *const snapshots[REVISION_COUNT],
               Error *error);
void edits_free(Edits *edits);

/* The file's bytes in one revision, in `arena`. `data` is NULL if it is no file there. A file that
 * cannot be read gives the cause instead, so that it never passes for unchanged. */
Text edit_text(const Edit *edit, size_t revision, Arena *arena);

#endif
