/* Downloads a chart with `helm pull`, and so with the credentials that Helm has. */
#ifndef KUBECANON_CHART_PULL_H
#define KUBECANON_CHART_PULL_H

#include "plugin/sources/tools/helm.h"

#define CHART_PULL_FOLDER "unpacked"

/* Unpacks the chart into CHART_PULL_FOLDER of `folder`, and appends the digest of its OCI manifest
 * if it has one. No string of the address is NULL. */
bool chart_pull(const ChartAddress *address, const char *folder, Arena *arena, Buffer *digest,
                Error *error);

#endif
