/* What reading PATHs gives to the host. */
#ifndef KUBECANON_SOURCES_SIDE_H
#define KUBECANON_SOURCES_SIDE_H

#include "normalizers/engine.h"
#include "src/read/files.h"

/* A Flux Kustomization, a HelmRelease, or an Argo CD Application or ApplicationSet. */
typedef struct {
    const Origin *origin; /* as its objects have it, less their files */
    const Value *definition;
    const char *cluster; /* where the definition itself goes */
    bool rendered;       /* false if it failed, or a part of it was left out */
} SideApplication;

/* The objects that one side of a comparison holds, and what it lacks. All zero is empty. */
typedef struct {
    FileList files;
    VECTOR(SideApplication) applications; /* those that --app selects */
    OriginList declared;                  /* every application, selected or not */
    OmissionList omissions;
    size_t failures;       /* what --keep-going went past, for which the exit status is 2 */
    Words other_edits;     /* in the newer revision, the edited files that are passed over */
    size_t unreached;      /* the applications whose charts were not needed */
    bool is_from_git;      /* it is never live, whatever its objects carry */
    bool has_live_objects; /* under --render, a plain file came from a cluster */
    Arena arena;
} SourceSide;

void source_side_free(SourceSide *side);

#endif
