/* One folder where a repository is checked out: its work tree, its revisions and its remotes. */
#ifndef KUBECANON_CHECKOUT_H
#define KUBECANON_CHECKOUT_H

#include "plugin/sources/repository/branches.h"
#include "plugin/sources/repository/snapshot.h"

typedef enum {
    REVISION_BRANCH,
    REVISION_TAG,
    REVISION_COMMIT,
    REVISION_SEMVER, /* the highest tag in a range */
    REVISION_ANY,    /* one of those, to be told by the name, as with Argo CD's targetRevision */
} RevisionType;

/* All zero is the checkout's content. */
typedef struct {
    RevisionType type;
    const char *name;
    const char *tag_prefix; /* what precedes the version in the tags of a range; may be NULL */
} Revision;

/* The highest of the tags, one a line, that is in the range, or else "". */
const char *revision_highest_tag(Arena *arena, Text tags, Revision range);

/* It owns the snapshots that it gives. Only one thread at a time may use it. */
typedef struct Checkout Checkout;

/* Borrows `folder`, which is a real path, and `prefix`, which starts the name of each file. With
 * `hides_ignored`, the work tree is without the files that git ignores. */
Checkout *checkout_new(const char *folder, const char *prefix, bool hides_ignored);
void checkout_free(Checkout *checkout);

const char *checkout_folder(const Checkout *checkout);
bool checkout_has_remote(Checkout *checkout, const char *url, bool *has, Error *error);
/* Runs git in the checkout. The answer lasts as long as the checkout. */
bool checkout_ask(Checkout *checkout, const char *const *arguments, Text *answer, Error *error);
/* `*branch` is NULL if the checkout lacks it. Each call has the same `revisions`, the run's. */
bool checkout_branch(Checkout *checkout, const char *name, Strings revisions, const Branch **branch,
                     Error *error);

bool checkout_work_tree(Checkout *checkout, Snapshot **snapshot, Error *error);
/* `*snapshot` is NULL if git does not know the name. */
bool checkout_revision(Checkout *checkout, const char *name, Snapshot **snapshot, Error *error);
/* As checkout_revision, for a revision that is no side of the run, so the snapshot is fixed. */
bool checkout_fixed(Checkout *checkout, const char *name, Snapshot **snapshot, Error *error);
/* Gives the fixed snapshot of a tag, a commit or a range. `*snapshot` stays NULL for a branch. */
bool checkout_pinned(Checkout *checkout, Revision revision, Snapshot **snapshot, Error *error);
/* For a checkout at `path` within `outer`: its content as `side`, a snapshot of `outer`, has it. So
 * a folder or a submodule moves with its repository from one revision to another. */
bool checkout_within(Checkout *checkout, const Checkout *outer, Snapshot *side, const char *path,
                     Snapshot **snapshot, Error *error);

#endif
