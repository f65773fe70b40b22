/* What tracking, as deployers/argocd.h defines it, does to the two objects that Argo CD compares.
 */
#ifndef KUBECANON_ARGOCD_TRACKING_H
#define KUBECANON_ARGOCD_TRACKING_H

#include "normalizers/argocd/settings.h"

/* The application that a live object names by the tracking method in use, or an empty text. */
Text tracking_name(const Settings *settings, const Value *live);
/* Whether the live object counts as this application's, or as any one's if it has no name. */
bool tracking_claims(const Settings *settings, const Canon *live);

/* Gives a desired object the metadata that Argo CD adds to it. If `name` is empty, it gets what the
 * live object shows that Argo CD added. */
void tracking_add(Canon *desired, const Canon *live, const Settings *settings, Text name);

/* Changes the live object so that a move from the label to the annotation is no difference. */
void tracking_migrate(Canon *live, const Value *desired, const Settings *settings);

/* Whether the site is a tracking annotation or label. */
bool tracking_is_at(const Settings *settings, const Site *site);

#endif
