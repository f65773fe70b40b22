/* What Argo CD does to each object before it compares. Each function works in place, on a Canon
 * that open_as_written opened. */
#ifndef KUBECANON_ARGOCD_PREPARATION_H
#define KUBECANON_ARGOCD_PREPARATION_H

#include "normalizers/argocd/settings.h"

/* Decodes and encodes an object that Argo CD has a Go type for, unless that fails. */
void prepare_remarshal(Canon *canon, Value *live);

/* Does what Argo CD does to Secrets, roles and Endpoints whatever the rules say. */
void prepare_kind(Canon *canon, const Settings *settings);

/* Applies the rules' managedFieldsManagers to both objects. */
void prepare_trusted(Canon *live, Canon *config, const Settings *settings);

/* Applies jsonPointers, jqPathExpressions, the setting for the status, and knownTypeFields. */
bool prepare_by_rules(Canon *canon, const Settings *settings);

/* Whether a rule picks a value within a list that Argo CD's patches replace as a whole. It changes
 * nothing. */
bool rules_pick_in_replaced_list(const Canon *canon, const Settings *settings, bool *picks);

#endif
