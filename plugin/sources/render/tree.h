/* The applications that a PATH leads to, and the objects that they yield. Private to the render
 * core: hosts include sources.h, and kinds of application include application.h. */
#ifndef KUBECANON_SOURCES_TREE_H
#define KUBECANON_SOURCES_TREE_H

#include "plugin/sources/render/application.h"
#include "plugin/sources/render/chart_values.h"
#include "plugin/sources/render/side.h"

enum { MOST_DEPTH = 32, MOST_APPLICATIONS = 10000 };

typedef struct Application Application;
typedef struct Tree Tree;

/* An object as an application yielded it. It lives in that application's arena. */
typedef struct {
    const Application *owner;
    Text yaml;
    const char *group, *kind, *name;
    const char *namespace; /* its own, or else the application's; may be "" */
    const char *written_name, *written_namespace; /* before any substitution, or else "" */
    const char *file;
    const Value *random, *pins; /* as an Origin has them */
    bool is_upstream;
    const Value *secrets; /* as substituted.h describes them */
    Text written;         /* between revisions, its YAML before any substitution */
    bool has_unknowns;    /* `written` has a variable whose value was assumed */
    bool is_abandoned;    /* only a PATH still has it, and an application used to deploy it */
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

typedef struct PartKind PartKind;

/* A PATH is read as one application for each of its plain files, kustomizations and charts. */
typedef struct {
    const PartKind *kind;
    Snapshot *snapshot;
    const char *path; /* in the snapshot */
    const char *name; /* for messages */
    bool is_walked;   /* it was found below the PATH, and is not the PATH itself */
    Text folder;      /* as in a File */
    /* The following members are known once the part is read. */
    const char *file; /* for reports */
    Text text;        /* of a plain file */
    bool has_live_objects;
} Part;

typedef VECTOR(Part) Parts;

typedef enum {
    APPLICATION_NEW,
    APPLICATION_WAITING,
    APPLICATION_RENDERED,
    APPLICATION_LEFT_OUT, /* in whole or in part */
    APPLICATION_FAILED,
} ApplicationOutcome;

/* What the last attempt to render an application gave. All of it lives in the arena of `notes`. */
typedef struct {
    ApplicationOutcome outcome;
    const char *reason; /* why it failed */
    bool lacks_program; /* a program is not installed, so it may not be broken itself */
    const char *cluster, *namespace;
    VECTOR(Rendered) objects;
    VECTOR(Question) questions;
    Words passed_over;    /* the paths of parts */
    Words apis, own_apis; /* of its CRDs; it must not see `own_apis`, which its templates make */
    JobNotes notes;
    bool has_more_than_charts; /* it has objects beside its deferred charts, and yields none */
    bool may_deploy; /* a file that it read hints that a chart could define applications */

    /* Later steps fill in the following members. */
    bool is_cataloged;
    bool is_own_cluster;           /* an overlay that shares objects with another part */
    bool lacks_no_more_than_other; /* the other revision leaves out at least as much */
    bool is_newly_refused;         /* Flux refuses a variable that the older revision passed */
    bool is_repaired;              /* it failed, but no longer does in the newer revision */
    bool fails_in_both;            /* both revisions fail with the same message */
    bool is_untouched;             /* both revisions fail, and none of its inputs is edited */
    const Origin *origin;
} ApplicationResult;

/* Another text for an edited file, to see what one slice of the edit does. */
typedef struct {
    const Edit *edit; /* or NULL */
    Text text;
} Alteration;

/* An application's definition and its place in the tree, which outlast each attempt to render it.
 */
struct Application {
    Tree *tree;
    const ApplicationKind *kind; /* NULL for a part of the PATH */
    Part part;
    const Application *parent;
    const Rendered *definition;
    const Rendered *rival; /* an earlier definition of the same name that differs */
    const char *name;      /* as reports give it */
    size_t depth;
    bool is_selected, may_wait;
    Alteration alteration;
    ApplicationResult result;
};

typedef VECTOR(Application *) Applications;

/* The application's name, or a part's own, since all parts have the name of their PATH. */
static inline const char *application_label(const Application *application) {
    return application->kind ? application->name : application->part.name;
}

/* A name that the application's definition gives, in `arena` and with no secret in it. */
const char *application_shown(const Application *application, const char *name, Arena *arena);

/* One PATH on one side. */
struct Tree {
    Run *run;
    const ApplicationKind *const *kinds; /* ends in NULL */
    const char *path;                    /* as it was given, or the target's name */
    const PlanTarget *target;            /* or NULL */
    const char *top;                     /* the folder that the target's paths start at */
    const GivenValues *given_values;
    Snapshot *past_snapshot; /* in the newer of two revisions, that of the older */
    const char *revision;    /* NULL for the work tree */
    Place place;
    bool is_from_git, may_be_live;
    bool is_past;         /* it is the older of two revisions */
    bool has_definitions; /* the only part is that of parts_define */
    bool defers_charts;   /* but for the applications whose labels are in `awake` */
    Table awake;
    Parts parts;

    Applications applications, retired; /* `applications` starts with one for each part */
    Table by_identity;
    Catalog catalog, earlier; /* of this pass, and of the one before */
    ServedApis served;        /* of all passes */
    size_t passes;
    Arena arena;
};

/* Whether no stranger chose what the tree names. */
static inline bool tree_is_trusted(const Tree *tree) {
    return tree->is_past && !(tree->target && tree->target->is_new);
}

/* catalog.c */
Text catalog_key(Arena *arena, const char *cluster, const char *group, const char *kind,
                 const char *namespace, const char *name);
void catalog_add(Catalog *catalog, const Rendered *object);
const Rendered *catalog_find(const Catalog *catalog, Text key);
/* Appends the objects of one kind in one cluster. `key` has no namespace and no name. */
void catalog_list(const Catalog *catalog, Text key, RenderedList *list);
/* An application may deploy the PATH's own files. Its version of such an object is the one that
 * counts, and this gives it. For any other object it gives the object itself. */
const Rendered *catalog_deployed(const Catalog *catalog, const Rendered *object);
void catalog_free(Catalog *catalog);
bool rendered_equal(const Rendered *a, const Rendered *b);
Value *rendered_value(const Rendered *object, Arena *arena);

/* parts.c */
/* Fills in the tree's place and parts. If the PATH is not there, it sets `*is_missing`, or fails if
 * that is NULL. */
bool parts_find(Tree *tree, const char *revision, bool *is_missing, Error *error);
/* Fills in the tree's place, and one part that holds `definitions`, a list of applications from a
 * cluster. */
bool parts_define(Tree *tree, const Value *definitions, const char *revision, Error *error);
bool part_is_plain_file(const Part *part);
/* Whether the part is a chart that the PATH names itself, and so takes the given values. */
bool part_takes_values(const Part *part);
bool part_render(Job *job, Part *part);

/* application.c */
/* Replaces the result of the application by a new one. It may run on any thread. */
void application_render(Application *application);
/* The secrets that may stand in any object of the application. */
const Value *application_secrets(const Application *application);
void application_result_free(ApplicationResult *result);
bool job_check_object(Job *job, const Value *object, Location location);

/* inputs.c */
/* Whether the application is selected while --app or --selector may keep other objects out of the
 * report. */
bool application_is_narrowed(const Application *application);
/* A ReadListener, whose context is the job. */
void inputs_hear_read(void *context, const char *location, bool is_fixed, Text *text);
/* Notes what the definition, and the objects that a finished job asked for, leave unknown. */
void inputs_note_objects(Job *job);

/* account.c */
/* Compares two revisions of the same PATHs, whose trees are the two halves of `trees`. It notes the
 * outcome in the applications' results, and adds each change of unknown effect to `newer`. */
void account_for_edits(Run *run, Tree *trees, size_t count, SourceSide *newer);

/* deferral.c */
/* Whether the application is to go without the charts that it would download, for now. */
bool deferral_applies(const Application *application);
/* Whether a chart that has this text as a template or as values may define applications. */
bool deferral_text_may_deploy(const Tree *tree, Text text, Arena *arena);
/* Takes the rendered trees of two revisions, and wakes the deferred applications that are needed.
 * Returns whether there were any, and then the trees must be rendered further. */
bool deferral_wake(Run *run, Tree *trees, size_t count);
/* Lets the applications that are still deferred pass as rendered, and counts them. */
size_t deferral_end(Tree *tree);

/* overlays.c */
/* Whether the part is a kustomization or a chart in a folder below the PATH. */
bool part_is_built_below(const Part *part);
/* Makes a cluster of each part that is built below the PATH and shares an object with another part,
 * in either revision. */
void overlays_separate(Tree *older, Tree *newer);

/* tree.c */
bool trees_render(Run *run, Tree *trees, size_t count, Error *error);
/* NULL if the object defines no application. */
const ApplicationKind *tree_kind_of(const Tree *tree, const Rendered *object);
void tree_free(Tree *tree);

/* side.c */
/* Moves the objects of the tree to the side. With `is_own_cluster`, the tree's objects pair only
 * with those of the same PATH. */
void side_add_tree(SourceSide *side, Tree *tree, bool is_named, bool is_own_cluster);
/* Gives an omission between revisions the names that the application's objects have. */
void side_name_application(SourceSide *side, const Application *application, Omission *omission);

#endif
