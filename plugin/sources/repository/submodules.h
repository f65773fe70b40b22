/* The submodules that a repository's .gitmodules declares. */
#ifndef KUBECANON_SUBMODULES_H
#define KUBECANON_SUBMODULES_H

#include "plugin/sources/repository/snapshot.h"

/* A list of the submodules' paths. */
Value *submodules_list(Snapshot *snapshot, Arena *arena);
/* Whether the folder is a submodule that is not checked out. */
bool submodule_is_absent(Snapshot *snapshot, const char *folder, Arena *arena);

#endif
