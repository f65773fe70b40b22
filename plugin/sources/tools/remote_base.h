/* A kustomization's reference to a URL. A checkout may stand in for it, or it is fetched. */
#ifndef KUBECANON_SOURCES_REMOTE_BASE_H
#define KUBECANON_SOURCES_REMOTE_BASE_H

#include "plugin/sources/tools/job.h"

bool remote_base_is(Text reference);
/* Finds the checkout of the longest start of the URL, at its `ref`, and the rest as a path in that.
 * `*snapshot` is NULL if there is none. */
bool remote_base_find(Job *job, Text url, Snapshot **snapshot, const char **path);
/* As remote_base_find, but fetches the URL. What does not look like a folder of a repository is one
 * file, and so is everything without `may_be_base`. */
bool remote_base_fetch(Job *job, Text url, bool may_be_base, Snapshot **snapshot,
                       const char **path);
/* Fails with a message that says how the user can supply the remote base, or leave it out. */
bool remote_base_fail(Job *job, Text url, bool may_be_given);

#endif
