/* Finds what a chart makes up anew on each render, such as a password or a certificate. */
#ifndef KUBECANON_RANDOM_H
#define KUBECANON_RANDOM_H

#include "plugin/sources/tools/job.h"

/* What the first and the second render use for a word that only the cluster knows. */
extern const char *const random_stand_ins[2];

/* Whether the charts among the files call a function that could make two renders differ, or hold a
 * stand-in. */
bool random_is_possible(const ToolFiles *files);
/* Whether their output may be another on another day, although two renders agree now. */
bool random_has_clock(const ToolFiles *files, Text output);

/* Adds the objects of one render to `out`, and gives the tool's output. */
typedef bool RenderAttempt(void *context, unsigned attempt, Text *output, Documents *out);

/* Calls `render` twice, if random_is_possible, or if `files` is NULL since they are not known. Each
 * part of a value that differs is replaced by a constant, and the document lists its path. */
bool random_render(Job *job, const ToolFiles *files, RenderAttempt *render, void *context,
                   Documents *out);

#endif
