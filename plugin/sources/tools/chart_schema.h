/* Keeps a chart's values.schema.json from reaching outside itself. Helm reads any file and fetches
 * any URL that a schema refers to, and quotes what it finds in its errors. */
#ifndef KUBECANON_SOURCES_CHART_SCHEMA_H
#define KUBECANON_SOURCES_CHART_SCHEMA_H

#include "plugin/sources/tools/helm.h"

/* Empties each such schema of the chart at `path` among the files, also inside a packaged chart.
 * A schema only validates, so the chart renders the same objects without it. */
bool chart_confine_schemas(Job *job, const Chart *chart, const char *path, ToolFiles *files);

#endif
