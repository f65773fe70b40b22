/* Finds the places in a checkout from which all that it deploys can be rendered. */
#ifndef KUBECANON_SOURCES_ENTRY_POINTS_H
#define KUBECANON_SOURCES_ENTRY_POINTS_H

#include "plugin/sources/render/target.h"
#include "plugin/sources/targets/proposal.h"

/* A Flux source that is taken to hold a folder of the checkout. */
typedef struct {
    const char *name, *folder;
} OwnSource;

/* All zero is empty. Its strings live in the proposal's arena. */
typedef struct {
    PlanTargets targets;
    PlanTargets suggestions; /* what the user may want as targets, if there are none */
    VECTOR(OwnSource) sources;
    Words hints; /* sentences on what was guessed */
} EntryPoints;

/* Gives those of either revision of the proposal, in order of name. `excluded` are globs. Call
 * entry_points_free even if it fails. */
bool entry_points_find(EntryPoints *found, const Proposal *proposal, Strings excluded,
                       Error *error);
void entry_points_free(EntryPoints *found);

#endif
