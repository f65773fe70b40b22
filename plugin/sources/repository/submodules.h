/* The submodules that a repository's .gitmodules declares. */
#ifndef KUBECANON_SUBMODULES_H
#define KUBECANON_SUBMODULES_H

#include "plugin/sources/render/application.h"

/* A list of their paths. */
Value *submodules_list(Snapshot *snapshot, Arena *arena);
/* Whether the folder is a submodule that is not checked out. */
bool submodule_is_absent(Snapshot *snapshot, const char *folder, Arena *arena);
/* Fails if it is, unless --exclude leaves it out. Read as empty, it would hide a new commit. */
bool submodule_check(Job *job, Snapshot *snapshot, const char *folder);

#endif
