/* What `--for argocd` does beyond the apply form. */
#ifndef KUBECANON_ARGOCD_RESPELL_H
#define KUBECANON_ARGOCD_RESPELL_H

#include "normalizers/canon/canon.h"

/* Rewrites an object in apply form so that Argo CD finds it Synced. It makes only those edits after
 * which a sync stores the same object, on creation and over an edit by hand. */
void respell_for_argocd(Canon *canon, ArgoMode mode);

/* Calls `visit` at each empty value that asks the cluster to fill in a field. */
void visit_blanks(Canon *canon, void (*visit)(Canon *canon, const Site *site));

#endif
