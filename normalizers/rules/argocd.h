/* Rules that are already written down for Argo CD. */
#ifndef KUBECANON_RULES_ARGOCD_H
#define KUBECANON_RULES_ARGOCD_H

#include "normalizers/rules/parse.h"

/* An Application, an ApplicationSet or the argocd-cm ConfigMap. */
bool argocd_holds_rules(const Value *object);
bool argocd_parse_rules(const RuleParser *parser, const Value *object);

#endif
