/* `helm template` shows a chart every API that Helm has heard of, retired ones too, and
 * --api-versions only adds to those. An install shows it what the cluster serves. */
#ifndef KUBECANON_HELM_APIS_H
#define KUBECANON_HELM_APIS_H

#include "plugin/sources/tools/workspace.h"
#include "src/base/words.h"

/* Gives a template that, if it runs first, lets the chart in `files` and its dependencies see only
 * `apis`, which Helm must get as --api-versions. It is in the arena of `files`. */
bool helm_apis_template(Workspace *workspace, const ToolFiles *files, Strings apis, Text *out,
                        Error *error);

#endif
