/* Downloads a chart: with `helm pull` and the credentials that Helm has, or else with curl. */
#ifndef KUBECANON_CHART_PULL_H
#define KUBECANON_CHART_PULL_H

#include "plugin/sources/tools/helm.h"
#include "plugin/sources/tools/permit.h"

#define CHART_PULL_FOLDER "unpacked"

/* Unpacks the chart into CHART_PULL_FOLDER of `folder`, and appends the digest of its OCI manifest
 * if it has one. No string of the address is NULL. The permit says where the repository is, which
 * in a registry ends in the chart's name. */
bool chart_pull(const Permit *permit, const ChartAddress *address, const char *folder,
                Buffer *digest, Error *error);

/* chart_cache.c: for the plugin, which has no job and keeps no cache. It writes the chart's files
 * into `folder`. */
bool chart_download(Workspace *workspace, const ChartAddress *address, const char *folder,
                    Arena *arena, Error *error);

#endif
