/* What outlasts a run, in $XDG_CACHE_HOME/kubecanon. An entry is a file or a folder on a shelf,
 * such as "charts", and is named by the SHA-256 of its key. Threads and processes may share the
 * cache. Nothing here fails: a cache that cannot be used costs only time. */
#ifndef KUBECANON_SOURCES_CACHE_H
#define KUBECANON_SOURCES_CACHE_H

#include "src/base/arena.h"
#include "src/base/buffer.h"
#include "src/base/error.h"

bool cache_has(const char *shelf, Text key);
/* Appends what was written for the key. False if there is nothing, or it is damaged. */
bool cache_read(const char *shelf, Text key, Buffer *out);
/* A reader gets all of the content or none. */
void cache_write(const char *shelf, Text key, Text content);

/* Gives the path, in `arena`, for an entry that is a folder, or NULL if there is no cache. A folder
 * that is there counts as used, and is not removed within the next hour. */
const char *cache_path(Arena *arena, const char *shelf, Text key);
/* Counts a folder of the cache towards the limit, after something was put in it. */
void cache_count(const char *folder);

/* Removes the entries that were used least recently, if the cache may have outgrown its limit. It
 * fails only if KUBECANON_CACHE_MB is no number. */
bool cache_trim(Error *error);

#endif
