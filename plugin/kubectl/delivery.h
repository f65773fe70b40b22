/* What a kubectl command reads or renders, and the router that takes it to the clusters. */
#ifndef KUBECANON_KUBECTL_DELIVERY_H
#define KUBECANON_KUBECTL_DELIVERY_H

#include "plugin/cluster/deployed.h"
#include "plugin/cluster/router.h"
#include "plugin/common/command.h"
#include "plugin/sources/sources.h"

/* The options that delivery_read reads, beside the common ones and kubectl's connection flags. */
#define TARGET_OPTIONS                                                                             \
    (OPTION_BIT(OPTION_FILENAME) | OPTION_BIT(OPTION_KUSTOMIZE) | OPTION_BIT(OPTION_RECURSIVE) |   \
     OPTION_BIT(OPTION_DECRYPT) | SOURCE_OPTIONS)

typedef struct {
    const Session *session;
    Router router;
    VECTOR(SourceSide *) sides; /* the router's targets borrow from these */
    bool is_from_git;
    size_t failures; /* what --keep-going went past */
} Delivery;

/* Reads the connection flags. Call delivery_close even if it fails. */
bool delivery_open(Delivery *delivery, const Session *session, bool passes_unserved, Error *error);
void delivery_close(Delivery *delivery);

/* Reads or renders what -f and -k name, and gives each manifest to its target. */
bool delivery_read(Delivery *delivery, const Command *command, Error *error);
/* Renders the applications that the clusters themselves hold, at the revisions that their tools
 * last took unless --local or --rev is given, and gives each manifest to its target. */
bool delivery_read_deployed(Delivery *delivery, DeployedQuery query, Error *error);

/* Fetches the target's CRDs and tracking settings and builds its engine, after live_read_manifests.
 */
bool target_prepare(Target *target, const Session *session, Error *error);

#endif
