/* The applications that a PATH leads to, and the objects that they yield. Private to the render
 * core: hosts include sources.h, and kinds of application include application.h. */
#ifndef KUBECANON_SOURCES_TREE_H
#define KUBECANON_SOURCES_TREE_H

#include "plugin/sources/render/application.h"
#include "plugin/sources/tools/selection.h"
#include "src/base/sha256.h"

#include <pthread.h>

enum { MOST_DEPTH = 32, MOST_APPLICATIONS = 10000 };

/* What all sides share. */
typedef struct {
    const SourceOptions *options;
    Selection selection;
    Checkouts *checkouts;
    Workspace *workspace;
    pthread_mutex_t host_lock; /* around the callbacks of the options */
    size_t rendered, found;    /* applications */
    pthread_mutex_t share_lock;
    Table shared; /* snapshots */
    Arena shared_arena;
} Run;

/* An object as an application yielded it. It lives in that application's arena. */
typedef struct {
    const Application *owner;
    Text yaml;
    const char *group, *kind, *name;
    const char *namespace; /* its own, or else the application's; may be "" */
    const char *written_name, *written_namespace; /* before any substitution, or else "" */
    const char *file;
    const Value *random;
} Rendered;

typedef VECTOR(const Rendered *) RenderedList;

/* Finds objects by identity. All zero is empty. */
typedef struct {
    Table objects, lists;
    Arena arena;
} Catalog;

/* What an application was told when it asked, to check once every object is known. */
typedef struct {
    Text key;
    bool is_list;
    const Rendered **answers;
    size_t count;
} Question;

typedef enum {
    APPLICATION_NEW,
    APPLICATION_WAITING,
    APPLICATION_RENDERED,
    APPLICATION_LEFT_OUT, /* in whole or in part */
    APPLICATION_FAILED,
} ApplicationState;

/* A PATH is read as one application for each of its plain files, kustomizations and charts. */
typedef enum { PART_FILE, PART_KUSTOMIZATION, PART_CHART, PART_ABSENT_SUBMODULE } PartType;

typedef struct {
    PartType type;
    const char *path; /* in the snapshot */
    const char *name; /* for messages */
    bool is_walked;
    Text folder; /* as in a File */
    /* The rest is known once it is read. */
    const char *file; /* for reports */
    Text text;        /* of a plain file */
    bool has_live_objects;
} Part;

/* A chart or a source that an application was rendered without. */
typedef struct {
    OmissionKind kind;
    const char *name;
} LeftOut;

/* A file that goes into one. */
typedef struct {
    const char *name;
    Sha256 digest;
} UnrenderedFile;

typedef struct Tree Tree;

struct Application {
    Tree *tree;
    const ApplicationKind *kind; /* NULL for a part of the PATH */
    Part part;
    const Application *parent;
    const Rendered *definition;
    const char *name; /* as reports give it */
    size_t depth;
    bool is_selected;
    const Rendered *rival; /* an earlier definition of the same name that differs */

    ApplicationState state;
    bool may_wait, is_cataloged;
    const char *cluster, *namespace;
    const char *reason; /* the error's message */
    VECTOR(LeftOut) left_out;
    VECTOR(UnrenderedFile) unrendered;
    bool is_cut_short;  /* it lacks more than what is left out */
    bool lacks_as_much; /* as on the other side, so an object that it lacks is gone */
    const char *unrendered_change;
    bool only_declares, is_own_cluster;
    VECTOR(Rendered) objects;
    VECTOR(Question) questions;
    VECTOR(const char *) warnings, unknowns;
    VECTOR(const char *) passed_over; /* the paths of parts */
    VECTOR(Text) secrets;
    Arena arena;
    const Origin *origin; /* once the side is collected */
};

typedef VECTOR(Application *) Applications;

/* One PATH on one side. */
struct Tree {
    Run *run;
    const char *path;     /* as it was given */
    const char *revision; /* NULL for the work tree */
    Place place;
    bool is_from_git, may_be_live;
    bool has_definitions; /* the only part is that of parts_define */
    VECTOR(Part) parts;

    Applications applications, retired; /* the former start with one for each part */
    Table by_identity;
    Catalog catalog, earlier; /* of this pass, and of the one before */
    size_t passes;
    Arena arena;
};

/* catalog.c */
Text catalog_key(Arena *arena, const char *cluster, const char *group, const char *kind,
                 const char *namespace, const char *name);
void catalog_add(Catalog *catalog, const Rendered *object);
const Rendered *catalog_find(const Catalog *catalog, Text key);
/* `key` has no namespace and no name. */
void catalog_list(const Catalog *catalog, Text key, RenderedList *list);
/* An application may deploy the PATH's own files. Its version of such an object is the one that
 * counts, and this gives it. For any other object it gives the object itself. */
const Rendered *catalog_deployed(const Catalog *catalog, const Rendered *object);
void catalog_free(Catalog *catalog);
bool rendered_equal(const Rendered *a, const Rendered *b);
Value *rendered_value(const Rendered *object, Arena *arena);

/* parts.c. Fills in the tree's place and parts. With `is_missing`, that may be set instead. */
bool parts_find(Tree *tree, const char *revision, bool *is_missing, Error *error);
/* The same for applications from a cluster, which are the only part. */
bool parts_define(Tree *tree, const Value *definitions, const char *revision, Error *error);
bool part_render(Job *job, Part *part);

/* job.c. Renders it, on any thread, and leaves the result in it. */
void application_render(Application *application);
void application_reset(Application *application);
bool job_check_object(Job *job, const Value *object, Location location);

/* left_out.c. Compares what two revisions of a PATH leave out, and notes that in the applications.
 */
void left_out_compare(Tree *older, Tree *newer);
/* Notes the definition and the objects that went into what a finished job left out. */
void left_out_note_objects(Job *job);

/* overlays.c. Whether it is a kustomization or a chart in a folder below the PATH. */
bool part_is_built_below(const Part *part);
/* Makes a cluster of each such part that shares an object with another part, in either revision. */
void overlays_separate(Tree *older, Tree *newer);

/* tree.c */
bool trees_render(Run *run, Tree *trees, size_t count, Error *error);
void tree_free(Tree *tree);

/* side.c. With `is_own_cluster`, the tree's objects pair only with those of the same PATH. */
void side_add_tree(SourceSide *side, Tree *tree, bool is_named, bool is_own_cluster);

#endif
