/* What one kind of application implements, and what it may ask about the other applications of its
 * PATH while it renders.
 *
 * Applications render in parallel. One may be rendered again from the start, if it needs an object
 * that another has yet to yield, so `render` keeps no state outside its job. */
#ifndef KUBECANON_SOURCES_APPLICATION_H
#define KUBECANON_SOURCES_APPLICATION_H

#include "plugin/sources/tools/job.h"

/* sources.c lists the kinds. */
typedef struct {
    const char *group, *kind;
    bool (*render)(Job *job);
} ApplicationKind;

/* Gives the job's own copy of an object that is rendered for the definition's cluster, or NULL if
 * none is known yet. If the object turns up later, the application is rendered again. */
Value *job_peek(Job *job, const char *group, const char *kind, const char *namespace,
                const char *name);
/* Finds an object as job_peek does, but waits for it, and then asks the host for a ConfigMap or
 * Secret.
 * `*found` is NULL if nobody has it. */
bool job_find(Job *job, const char *group, const char *kind, const char *namespace,
              const char *name, Value **found);
/* Gives a list of the objects of one kind that are rendered for the definition's cluster so far. If
 * more turn up, the application is rendered again. */
Value *job_list(Job *job, const char *group, const char *kind);
/* Stops the job with ERROR_NOT_YET if other applications may still yield what this one lacks. */
bool job_wait(Job *job);

/* Notes that the deploy tool is told to skip a file. If the PATH holds the file, it is not read
 * there either, or its objects would seem to be deployed still. */
void job_passes_over(Job *job, Snapshot *snapshot, const char *path);
/* If the folder is the PATH, passes over each of its files that the snapshot hides. */
void job_passes_over_hidden(Job *job, Snapshot *snapshot, const char *folder);

#endif
