/* Turns an Application's sources into those that have the kubecanon plugin render the same. */
#ifndef KUBECANON_SOURCES_ARGOCD_CONVERSION_H
#define KUBECANON_SOURCES_ARGOCD_CONVERSION_H

#include "src/value/value.h"

/* Changes `application`, which may be an ApplicationSet's template, unless it fails. A source that
 * uses the plugin already stays as it is. */
bool conversion_to_plugin(Arena *arena, Value *application, Error *error);

#endif
