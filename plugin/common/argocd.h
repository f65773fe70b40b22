/* Predicts Argo CD's verdict, or audits its ignore rules, and prints the report. */
#ifndef KUBECANON_COMMON_ARGOCD_H
#define KUBECANON_COMMON_ARGOCD_H

#include "plugin/common/command.h"

/* The options that argocd_run reads, beside the common ones. */
#define ARGOCD_OPTIONS                                                                             \
    (OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_MODE) | OPTION_BIT(OPTION_SHOW_SECRETS))

extern const char *const argocd_formats[];

/* Whether the report will show cures, which are worth more renders of a chart. */
bool argocd_shows_cures(const Options *options);

/* The caller fills in the inputs and what it knows of them. The rest comes from the options. */
Outcome argocd_run(const Session *session, ArgoComparison request, Error *error);

#endif
