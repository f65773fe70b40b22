/* A change that is proposed to a git checkout, as by a pull request: where it starts, and the files
 * before and after it. */
#ifndef KUBECANON_SOURCES_PROPOSAL_H
#define KUBECANON_SOURCES_PROPOSAL_H

#include "plugin/sources/repository/checkouts.h"
#include "src/read/files.h"

/* Its strings last as long as the arena that it was opened with, and the rest until it is closed.
 */
typedef struct {
    const char *top;       /* the checkout's folder */
    const char *base_name; /* the branch or revision that it would be merged into */
    const char *base;      /* the commit where it leaves that */
    Place older, newer;    /* each is the top; `older` is unset until proposal_find_base */
    Checkouts *checkouts;
    Arena *arena;
} Proposal;

/* Opens the checkout that holds `path`, at `revision` or as its work tree if that is NULL.
 * `repositories` are URL=DIR. Call proposal_close even if it fails. */
bool proposal_open(Proposal *proposal, const char *path, const char *revision, Strings repositories,
                   Arena *arena, Error *error);
/* Finds the merge base of `revision`, or of HEAD, with `base_name`, or with the default branch. */
bool proposal_find_base(Proposal *proposal, const char *base_name, const char *revision,
                        Error *error);
void proposal_close(Proposal *proposal);

/* Gives a file of one revision, even if git ignores it. `text->data` is NULL if it is not there. */
bool proposal_read(const Proposal *proposal, const Place *side, const char *path, Text *text,
                   Error *error);
/* Adds a file, or the YAML and JSON files of a folder, each named `prefix` and then its path. */
bool proposal_add_files(const Proposal *proposal, const Place *side, const char *path,
                        const char *prefix, FileList *files, Error *error);
/* Whether the file is the user's own: only the work tree has it, and no commit that is proposed. */
bool proposal_is_uncommitted(const Proposal *proposal, const char *path, bool *is_uncommitted,
                             Error *error);

#endif
