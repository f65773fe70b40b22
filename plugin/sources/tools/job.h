/* The rendering of one application, as the tools see it: where its repositories are, what the user
 * left out, and the notes that it keeps for the report.
 *
 * A function that takes a job and returns false has stopped it, and the code of the job's error
 * says why: ERROR_NOT_YET to wait for other applications, ERROR_LEFT_OUT to give up, and any other
 * for a failure. So a caller adds to a message with fail_within, which keeps the code. */
#ifndef KUBECANON_SOURCES_JOB_H
#define KUBECANON_SOURCES_JOB_H

#include "normalizers/engine.h"
#include "plugin/sources/repository/checkouts.h"
#include "plugin/sources/tools/documents.h"
#include "plugin/sources/tools/reach.h"
#include "plugin/sources/tools/selection.h"
#include "plugin/sources/tools/served_apis.h"
#include "plugin/sources/tools/workspace.h"
#include "src/base/sha256.h"

#include <pthread.h>

/* What the jobs of all sides share. */
typedef struct {
    const SourceOptions *options;
    Selection selection;
    Checkouts *checkouts;
    Edits edits; /* between the two revisions, if there are two */
    bool is_between_revisions;
    Workspace *workspace;
    pthread_mutex_t host_lock;  /* around the callbacks of the options, and the two counts */
    size_t rendered, found;     /* applications */
    pthread_mutex_t share_lock; /* around the snapshots of job_share, and their arena */
    Table shared;
    Table named; /* under that lock too: what permit.h has noted */
    Arena shared_arena;
} Run;

/* A chart or a source that an application was rendered without. */
typedef struct {
    OmissionKind kind;
    const char *name;
} LeftOut;

/* A file whose effect is unknown, because the chart or source that uses it was left out. */
typedef struct {
    const char *name;
    Sha256 digest;
} UnrenderedFile;

/* What a job makes of a file that it reads. */
typedef enum {
    USE_WHOLE,
    USE_MANIFESTS,    /* it takes the objects, and passes over other documents */
    USE_OF_PATH,      /* it takes a plain file's objects, which an application may override */
    USE_BY_TEMPLATES, /* a chart has it, and only a template can read it */
    USE_FIXED,        /* it takes the file from a tag, a commit or another branch */
} FileUse;

typedef struct {
    const Edit *edit;
    FileUse use;
} Read;

/* A later role wins over an earlier one. */
typedef enum {
    FOLDER_OWN,     /* configuration in it is expected to be read */
    FOLDER_READ,    /* a command ran there, and may have read any file */
    FOLDER_NOT_RUN, /* a command would have, so the effect of any edit is unknown */
} FolderRole;

typedef struct {
    const char *location;
    FolderRole role;
} Folder;

typedef struct {
    Reach reach;
    bool is_kustomized; /* a kustomization builds the chart, and may change its objects */
} ChartNotes;

/* All that a job learns beside its objects. The notes outlast the job. */
typedef struct {
    VECTOR(LeftOut) left_out;
    VECTOR(UnrenderedFile) unrendered;
    size_t deferred;   /* how many of the left-out charts may yet be downloaded */
    bool is_cut_short; /* objects beyond the left-out ones are missing, since they need those */
    Words unknowns;    /* the names of values that only the cluster knows */
    Value *secrets;    /* the secrets among its inputs, as substituted.h describes them, or NULL */
    Words warnings;
    Words refusals;         /* of variables, for which Flux applies nothing */
    Words assumed;          /* the variables that may have another value in the cluster */
    Words lacking_branches; /* which the checkout's content stood in for */
    Words fixed_revisions;  /* the branches, tags and commits that neither side stands for */
    VECTOR(Read) reads;     /* of edited files */
    VECTOR(Folder) folders;
    VECTOR(ChartNotes) charts;          /* if it read an edited file */
    const char *unexpanded;             /* why it may lack applications, or NULL */
    const char *chart, *edited_version; /* as an Origin has them */
    bool may_run_older_chart;           /* likewise */
    ApiQuestion apis;
    Arena arena;
} JobNotes;

typedef struct {
    Run *run;
    const SourceOptions *options; /* the run's */
    const Place *place;           /* of the PATH that led to the application */
    const char *root_url;      /* of the repository that has the PATH, if the checkout does not */
    Value *definition;         /* the job's own copy of the object that declares the application */
    const char *file;          /* the definition's source file */
    const char *own_namespace; /* the definition's, or else its parent's default; may be "" */
    bool is_selected;          /* by --app. Nothing is downloaded for an application that is not. */
    bool is_trusted;           /* it is of the old revision, and so is its target */
    bool decrypts;             /* --decrypt is given, and the application is selected */
    bool is_narrowed;   /* it is selected, but --app or --selector may keep its inputs out of the
                           report */
    bool defers_charts; /* it leaves out those that it would download, for now */
    Arena *arena;       /* lasts for the job */
    Error *error;       /* the caller adds the application's name and file to the message */
    JobNotes *notes;
    const char *name;         /* the application's, or the part's */
    const ServedApis *served; /* by the CRDs that are rendered so far */
    bool has_unknown_inputs;  /* an assumed variable went into an object that it is rendered from */
    FileUse use;              /* of the files that it reads next; a renderer restores USE_WHOLE */

    const Value *defining_secrets; /* the secrets in the definition, or NULL */

    /* The renderer fills in these. It sets the destination first, so that a failure is reported
     * there. */
    const char *cluster;   /* starts as the definition's; "" is where the PATH itself goes */
    const char *namespace; /* of objects that name none; starts as NULL */
    Documents documents;   /* applications among them are rendered in turn */

    struct Application *application; /* private to render/ */
} Job;

/* Gives the repository at `url`, or the one that holds the PATH if that is NULL. The snapshot
 * lasts for the whole run. One that is not checked out is fetched, if the options say so. The job
 * gives up if --exclude or fetch.h leaves it out. */
bool job_repository(Job *job, const char *url, Revision revision, Snapshot **snapshot);
/* Fails if the folder is a submodule that is not checked out, unless --exclude leaves it out. Read
 * as empty, the folder would hide a new commit. */
bool job_check_submodule(Job *job, Snapshot *snapshot, const char *folder);

typedef bool SnapshotMaker(Job *job, const void *context, Snapshot **snapshot);
/* Shares a snapshot that is costly to make among the jobs that give the same key. The snapshot is
 * freed with the run, and so is all that `make` takes from the job's arena. `make` may not call
 * job_share, or ask for the objects of other applications. */
bool job_share(Job *job, Text key, SnapshotMaker *make, const void *context, Snapshot **snapshot);

/* Whether --exclude matches the file. */
bool job_excludes(const Job *job, const char *file);
/* Notes that the job goes on without something. */
void job_leave(Job *job, OmissionKind kind, const char *name);
/* Whether a plugin or a generator that only the deploy tool can run is left out, which is then
 * noted. That is so between two revisions. Elsewhere the output would pass for all there is. */
bool job_leaves_plugin(Job *job, const char *name);
/* Whether a chart that would be downloaded is left out, which is then noted. */
bool job_leaves_chart(Job *job, const char *chart);
/* Whether --exclude leaves out a source's URL or folder, which is then noted. */
bool job_leaves_source(Job *job, const char *source);
/* Stops the job with ERROR_LEFT_OUT, since it cannot go on without a left-out chart or source. */
bool job_give_up(Job *job);
/* Gives up if the chart is left out. */
bool job_may_download(Job *job, const char *chart);

/* Notes a file that a left-out chart or source uses, so that a change to the file is still
 * reported. */
void job_note_unrendered(Job *job, const char *name, Text content);
/* Notes a folder whose edits are accounted for. That of a kustomization or a chart is noted when
 * its file is read. */
void job_note_folder(Job *job, Snapshot *snapshot, const char *folder, FolderRole role);
/* Notes that the job may lack applications, which could deploy any file of the checkout. `why`
 * follows the application's name in a sentence. A failure needs no such note. */
void job_note_unexpanded(Job *job, const char *why);
/* Notes the charts among the files, which are about to be templated, and appends to `apis` what the
 * rendered CRDs add to their cluster. That is NULL if the application says what they see. */
void job_note_charts(Job *job, const ToolFiles *files, bool is_kustomized, Words *apis);
/* Notes a Flux variable whose value in the cluster may differ from the one that was used. */
void job_note_assumed(Job *job, Text name);
/* Whether the text has an expression of that variable. */
bool job_text_uses_variable(Text text, const char *name);
/* Notes what Flux would refuse about a variable. */
void job_note_refusal(Job *job, Text why);
/* Notes the name of a value that only the cluster knows. */
void job_note_unknown(Job *job, const char *name);
/* Notes that the job takes values from a Secret, and adds `more`, which may be NULL, to its
 * secrets. */
void job_note_secrets(Job *job, const Value *more);
/* Notes that the job takes a secret that only the cluster can read. */
void job_note_unknown_secret(Job *job);
/* Whether it has read any secret. */
bool job_has_secrets(const Job *job);
/* Whether the text is or holds one of the job's secrets. */
bool job_is_secret(const Job *job, Text text);
/* Notes as secret what `value` has and `stand_in`, which may be NULL, lacks. */
void job_note_derived(Job *job, const Value *value, const Value *stand_in);
/* Notes the values in YAML text that are secret because the text is, in whole or in part. Returns
 * whether any of them is secret. */
bool job_note_secret_values(Job *job, Text yaml);
void job_warn(Job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));

void job_notes_free(JobNotes *notes);

#endif
