/* The branches of one checkout, and which of them its content stands for. */
#ifndef KUBECANON_SOURCES_BRANCHES_H
#define KUBECANON_SOURCES_BRANCHES_H

#include "plugin/sources/repository/git.h"
#include "src/base/table.h"
#include "src/base/words.h"

typedef struct {
    const char *tip; /* its ref, which is origin's if origin has the branch */
    bool is_checked_out, is_default;
    bool is_compared; /* one of the run's revisions names it */
} Branch;

/* All zero is empty. The arena that it was listed with holds its content. */
typedef struct {
    Table by_name;
} Branches;

/* Lists the branches of the repository in `folder`. `revisions` are those of the run. */
bool branches_list(Branches *branches, const char *folder, Strings revisions, Arena *arena,
                   Error *error);
/* NULL if the checkout lacks it. The name may start with refs/heads/. */
const Branch *branches_find(const Branches *branches, const char *name);
void branches_free(Branches *branches);

/* A revision's name without what leads back from it, as `main` is of `main~2`. */
Text revision_start(const char *revision);

#endif
