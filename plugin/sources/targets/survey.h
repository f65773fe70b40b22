/* What one revision of a checkout holds, and what leads to what, as far as its files tell without
 * rendering them. */
#ifndef KUBECANON_SOURCES_SURVEY_H
#define KUBECANON_SOURCES_SURVEY_H

#include "plugin/sources/render/target.h"
#include "plugin/sources/repository/checkouts.h"
#include "plugin/sources/tools/selection.h"

typedef enum { UNIT_FILE, UNIT_KUSTOMIZATION, UNIT_CHART } UnitKind;

/* The deploy tools whose applications a unit declares. */
enum { DECLARES_FLUX = 1 << 0, DECLARES_ARGOCD = 1 << 1 };

typedef enum {
    LEAD_INCLUDE,   /* a kustomization or a chart takes in just this file or folder */
    LEAD_FOLDER,    /* an application deploys the folder, but not the folders in it */
    LEAD_RECURSIVE, /* it deploys those too */
} LeadKind;

typedef struct Lead {
    LeadKind kind;
    const char *path; /* with a `*` for each part that a template or a variable fills in */
    const struct Lead *next;
} Lead;

/* A kustomization, a chart, or a file that declares applications. */
typedef struct {
    UnitKind kind;
    const char *path;
    unsigned declares;
    bool is_fragment;   /* a component, a library or a patch, which does not render alone */
    bool has_blanks;    /* a chart leaves a value for its user to fill in */
    const char *synced; /* the folder of a file's Kustomization with the name flux-system */
    const Lead *leads;
    Value *names;        /* a list of the applications of a file */
    Value *environments; /* a list of the values files beside a chart's own */
    unsigned visit;      /* for whoever walks the leads */
} Unit;

typedef VECTOR(Unit *) Units;

/* All zero is empty. Its strings and units live in the arena that it was made with. */
typedef struct {
    Units units;
    Table by_path;
    Words flux_clusters;    /* the folders that Flux is told to sync */
    const char *packed;     /* the folder that their artifact is made of, unless that is the top */
    Words near_sources;     /* the GitRepositories from which Flux syncs a folder that is here */
    Words other_sources;    /* those that a file defines, or with a folder that is not here */
    Words manifest_folders; /* the outermost ones that hold a manifest; the file, at the top */
    Table mixed_folders;    /* those that hold other YAML or JSON, or a folder with any */
    PlanTargets commands;   /* for the folders of other tools */
    bool has_own_url;       /* an Argo CD application names this checkout */
    const char *own_url;    /* one that is not known to be this checkout, but whose path is here */
} Survey;

/* A file that cannot be read or parsed is passed over. Call survey_free even if it fails. */
bool survey_make(Survey *survey, Checkouts *checkouts, const Place *place,
                 const Selection *selection, Arena *arena, Error *error);
void survey_free(Survey *survey);

#endif
