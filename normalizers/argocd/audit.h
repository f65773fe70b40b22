/* Reviews ignore rules by what each of their terms hides. */
#ifndef KUBECANON_ARGOCD_AUDIT_H
#define KUBECANON_ARGOCD_AUDIT_H

#include "normalizers/argocd/predict.h"
#include "normalizers/report/report.h"

typedef struct Audit Audit;

/* It borrows the report. The caller frees it. */
Audit *audit_new(Report *report);
void audit_free(Audit *audit);

/* Takes on the terms that it does not have yet, as this application's. `rules` must outlive it. */
void audit_add_terms(Audit *audit, const Rules *rules, Text application);
/* Tries each of the question's terms on its pair. `live` may be NULL. `object` names the pair. */
bool audit_pair(Audit *audit, const Question *question, const SyncObject *object);
/* Adds the findings to the report. */
void audit_finish(Audit *audit);

#endif
