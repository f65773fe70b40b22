/* Turns PATHs into objects that know their origin: at a git revision, and rendered as the deploy
 * tool would render them. A host includes no other header of this folder, and those below are
 * the ones whose functions it may call. */
#ifndef KUBECANON_SOURCES_H
#define KUBECANON_SOURCES_H

#include "plugin/sources/argocd/clusters.h"
#include "plugin/sources/argocd/conversion.h"
#include "plugin/sources/argocd/definitions.h"
#include "plugin/sources/argocd/sidecar.h"
#include "plugin/sources/render/file_role.h"
#include "plugin/sources/render/side.h"
#include "plugin/sources/repository/originals.h"
#include "plugin/sources/targets/entry_points.h"
#include "plugin/sources/tools/decrypt.h"
#include "plugin/sources/tools/options.h"
#include "plugin/sources/tools/sops.h"

/* What to read for one side of a comparison, or for a command that has only one. */
typedef struct {
    Strings paths;
    const char *revision; /* NULL for the work tree */
    bool may_be_live;     /* it may be a cluster's dump, which git need not have at `revision` */
    const PlanTarget
        *targets;    /* NULL, or one for each of `paths`, which are then only their names */
    const char *top; /* the folder that the targets' paths start at */
} SideRequest;

/* Fills in one side for each request. What is the same on several sides is rendered once. No
 * temporary file outlasts the call, and an interrupt is held back until they are gone. The caller
 * frees each side even after a failure. */
bool sources_read(const SourceOptions *options, const SideRequest *requests, SourceSide *sides,
                  size_t count, Error *error);
/* Reads both sides of `diff --base`, as sources_read does: sides[0] is what `older` asks for, and
 * sides[1] the same at `revision` or in the work tree. A PATH is a cluster of its own, and may be
 * missing on one side. */
bool sources_read_revisions(const SourceOptions *options, const SideRequest *older,
                            const char *revision, SourceSide sides[2], Error *error);
/* Renders each application among `definitions`, a list of those and of their sources as a cluster
 * gave them. The checkout is the one that holds `path`. The side has their objects and not
 * themselves, and an application among those objects is not rendered in turn. `revision` is NULL
 * for the work tree. */
bool sources_read_applications(const SourceOptions *options, const Value *definitions,
                               const char *path, const char *revision, SourceSide *side,
                               Error *error);
/* Adds what `kubectl -k FOLDER` would apply to the side, as one file. `warn` gets each line that
 * kubectl writes to standard error. */
bool sources_add_kustomization(SourceSide *side, const char *folder,
                               void (*warn)(const char *message), Error *error);

#endif
