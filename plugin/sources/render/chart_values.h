/* The values of a chart that is a PATH or a target itself. */
#ifndef KUBECANON_SOURCES_CHART_VALUES_H
#define KUBECANON_SOURCES_CHART_VALUES_H

#include "plugin/sources/render/target.h"
#include "plugin/sources/tools/helm.h"

/* A file that --values names. */
typedef struct GivenValues GivenValues;

/* Finds the files of the run's options, and reads each once, as it may be a pipe. They live in
 * `arena`. */
bool chart_values_find(Run *run, Arena *arena, const GivenValues **given, Error *error);

/* Whether the target's values files are all missing, and so is the environment that it names. */
bool chart_values_are_missing(const PlanTarget *target, Snapshot *snapshot);

/* Gives the release the target's values, which may be NULL, and then those of the options. With
 * `may_lack`, a file that the job's revision lacks is passed over. */
bool chart_values_add(Job *job, const PlanTarget *target, const GivenValues *given, bool may_lack,
                      HelmRelease *release);

#endif
