/* Finds what a chart makes up anew on each render, such as a password or a certificate. */
#ifndef KUBECANON_RANDOM_H
#define KUBECANON_RANDOM_H

#include "plugin/sources/tools/job.h"

/* What the first and the second render use for a word that only the cluster knows. */
extern const char *const random_stand_ins[2];

/* Adds the objects of one render to `out`, and gives the tool's output. */
typedef bool RenderAttempt(void *context, unsigned attempt, Text *output, Documents *out);

/* Calls `render` twice, unless `files` call no function that could make the two differ, and hold no
 * stand-in. Each part of a value that differs is replaced by a constant, and the document lists its
 * path. `files` is NULL if they are not known. */
bool random_render(Job *job, const ToolFiles *files, RenderAttempt *render, void *context,
                   Documents *out);

#endif
