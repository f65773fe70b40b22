/* Finds the keys of a chart's values that keep it from making a value up. */
#ifndef KUBECANON_SOURCES_PINS_H
#define KUBECANON_SOURCES_PINS_H

#include "plugin/sources/tools/job.h"

/* What each key is set to for a trial. Charts that check a key's length mostly want this one. */
#define PIN_MARKER "kubecanonPinsThisValueForATrial0"

/* Renders the release with each of a list of keys set to the marker: once, or `twice` as
 * random_render does. It returns false if the chart refuses that. */
typedef bool PinTrial(void *context, const Value *keys, bool twice, Documents *out);

/* Gives `pins` to the documents that the chart in `files` rendered. A key counts only once a trial
 * has shown that it works. */
void pins_find(Job *job, const ToolFiles *files, PinTrial *trial, void *context,
               Documents documents);

#endif
