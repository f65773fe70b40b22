/* Knows where repositories are checked out, and gives snapshots of them. It clones nothing. */
#ifndef KUBECANON_CHECKOUTS_H
#define KUBECANON_CHECKOUTS_H

#include "plugin/sources/repository/edits.h"
#include "src/base/words.h"

/* Threads may share the checkouts, which own every snapshot that they give. */
typedef struct Checkouts Checkouts;

/* A PATH on one side of a run. */
typedef struct {
    Checkout *checkout;   /* that holds the PATH */
    Snapshot *snapshot;   /* the checkout's content on this side */
    const char *path;     /* in the snapshot */
    const char *revision; /* of this side; NULL for the work tree */
    bool is_in_git;
    const char *absolute; /* where it is in the file system, less the first slash */
} Place;

/* `repositories` are URL=DIR, and `revisions` are all that the run names. Both are borrowed. With
 * `hides_ignored`, a work tree is without the files that git ignores. Call checkouts_free even if
 * it fails. */
bool checkouts_open(Checkouts **checkouts, Strings repositories, Strings revisions,
                    bool hides_ignored, Error *error);
void checkouts_free(Checkouts *checkouts);

/* Finds the place of a PATH. `revision` is NULL for the work tree. The PATH need not exist. */
bool checkouts_locate(Checkouts *checkouts, const char *path, const char *revision, Place *place,
                      Error *error);
/* The repository at `url`, or that of `place` if it is NULL, as seen from that side. */
bool checkouts_find(Checkouts *checkouts, const Place *place, const char *url, Revision revision,
                    Snapshot **snapshot, Error *error);
/* A commit of a repository that was fetched into `folder`. `name` starts the name of each file. */
bool checkouts_open_fetched(Checkouts *checkouts, const char *folder, const char *name,
                            const char *commit, Snapshot **snapshot, Error *error);
/* Adds what differs between two sides of one PATH, in each checkout that moves with them. */
bool checkouts_add_edits(Checkouts *checkouts, const Place *older, const Place *newer, Edits *edits,
                         Error *error);
/* Whether the revision is a branch that the checkout lacks, so that its content stands in. */
bool checkouts_lack_branch(Checkouts *checkouts, const Place *place, const char *url,
                           Revision revision);
/* Whether --repo names the repository at `url`. */
bool checkouts_has(const Checkouts *checkouts, const char *url);
/* Whether neither --repo nor a remote of the checkout of `place` names the repository at `url`. */
bool checkouts_lack(Checkouts *checkouts, const Place *place, const char *url);
/* The whole file system without its symbolic links, for a PATH that is in no repository. */
Snapshot *checkouts_file_system(Checkouts *checkouts);

#endif
