/* Finds the differences that ignore rules hide, by listening while both sides are normalized. */
#ifndef KUBECANON_IGNORED_H
#define KUBECANON_IGNORED_H

#include "normalizers/canon/canon.h"
#include "normalizers/report/report.h"
#include "src/base/table.h"

typedef struct IgnoredValue IgnoredValue;

/* What rules took out of one object. All zero is empty, and its owner calls ignored_free. */
typedef struct {
    Arena *arena;
    Table by_path;
    IgnoredValue *first;
} Ignored;

void ignored_listen(Ignored *ignored, Canon *canon);
/* Notes each place where the two lost different values. `subject` lives in the report. */
void ignored_report(const Ignored sides[2], Subject subject, Report *report);
void ignored_free(Ignored *ignored);

#endif
