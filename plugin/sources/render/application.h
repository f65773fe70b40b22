/* What one kind of application implements, and what it may ask while it renders.
 *
 * Applications render in parallel. One may be rendered again from the start, if it needs an object
 * that another has yet to yield, so `render` keeps no state outside its job. */
#ifndef KUBECANON_SOURCES_APPLICATION_H
#define KUBECANON_SOURCES_APPLICATION_H

#include "plugin/sources/repository/checkouts.h"
#include "plugin/sources/sources.h"
#include "plugin/sources/tools/documents.h"
#include "plugin/sources/tools/workspace.h"

typedef struct Application Application;

typedef struct {
    Value *definition;         /* the job's own copy of the object that declares the application */
    const char *file;          /* the definition's source file */
    const char *own_namespace; /* the definition's, or else its parent's default; may be "" */
    const SourceOptions *options;
    Workspace *workspace;
    Arena *arena; /* lasts for the job */
    Error *error; /* the caller adds the application's name and file to the message */

    /* `render` fills in these. Set the destination first, so that a failure is reported there. */
    const char *cluster;   /* starts as the definition's; "" is where the PATH itself goes */
    const char *namespace; /* of objects that name none; starts as NULL */
    Documents documents;   /* applications among them are rendered in turn */
    bool only_declares;    /* those applications are rendered, but the documents are not output */

    Application *application; /* private */
} Job;

typedef struct {
    const char *group, *kind;
    /* Returns false as soon as any function here does: that may be a wait and not a failure. */
    bool (*render)(Job *job);
} ApplicationKind;

/* All kinds, then NULL. kinds.c lists them. */
extern const ApplicationKind *const application_kinds[];

/* Finds an object that is rendered for the definition's cluster. `*found` is the job's own copy, or
 * NULL if no application yields it. */
bool job_find(Job *job, const char *group, const char *kind, const char *namespace,
              const char *name, Value **found);
/* The same without waiting. If the object turns up later, the application is rendered again. */
bool job_peek(Job *job, const char *group, const char *kind, const char *namespace,
              const char *name, Value **found);
/* Gives a list of all such objects in any namespace, as far as they are known. If more turn up, the
 * application is rendered again. */
bool job_list(Job *job, const char *group, const char *kind, Value **list);
/* Returns false if other applications may still yield what this one lacks. */
bool job_wait(Job *job);

/* The repository at `url`, or the checkout that holds the PATH if that is NULL. The snapshot lasts
 * for the whole run. It gives up on one that is not checked out, if --exclude leaves that out. */
bool job_repository(Job *job, const char *url, Revision revision, Snapshot **snapshot);

/* Whether neither --repo nor a remote of the checkout names the repository. */
bool job_lacks_repository(const Job *job, const char *url);
/* Whether --repo names the repository. */
bool job_has_repository(const Job *job, const char *url);

typedef bool SnapshotMaker(Job *job, const void *context, Snapshot **snapshot);
/* Shares a snapshot that is costly to make among the jobs that give the same key. It is freed with
 * the run, and so is all that `make` takes from the job's arena. `make` may not call job_find,
 * job_list, job_wait or job_share. */
bool job_share(Job *job, Text key, SnapshotMaker *make, const void *context, Snapshot **snapshot);

/* Whether a chart that would be downloaded is left out. If so it is counted, and the rest of the
 * application may still be rendered. */
bool job_leaves_chart(Job *job, const char *chart);
/* The same for a URL or a folder, which --exclude may leave out. */
bool job_leaves_source(Job *job, const char *source);
/* How many of those there are so far. */
size_t job_count_left_out(const Job *job);
/* Notes a file that goes into what is left out, so that a change to it is still reported. */
void job_leaves_file(Job *job, const char *name, Text content);
/* The same for an object that would be found with job_find. */
void job_leaves_object(Job *job, const char *group, const char *kind, const char *namespace,
                       const char *name);
/* Notes that more than those is missing, since it cannot be rendered without them. */
void job_cut_short(Job *job);
/* Ends `render` for want of what is left out, which is no failure. Returns false. */
bool job_give_up(Job *job);
/* Whether the last failure was that. If so, the job goes on with its other sources. */
bool job_resume(Job *job);
/* Gives up if job_leaves_chart is true. */
bool job_may_download(Job *job, const char *chart);
/* Names a value that only the cluster knows. */
void job_lacks(Job *job, const char *name);
/* Notes that a Secret's value went into the documents, so that a report can hide it. */
void job_uses_secret(Job *job, Text value);
/* Whether --decrypt holds for it. One that --app leaves out may need keys that the user lacks. */
bool job_decrypts(const Job *job);
/* Whether --exclude leaves the file out. */
bool job_excludes(const Job *job, const char *file);
/* Notes that the deploy tool is told to skip a file. If the PATH holds it, it is not read there
 * either, or its objects would seem to be deployed still. */
void job_passes_over(Job *job, Snapshot *snapshot, const char *path);
/* The same for all that the snapshot hides of the folder, if that is the PATH. */
void job_deploys_folder(Job *job, Snapshot *snapshot, const char *folder);
void job_warn(Job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
