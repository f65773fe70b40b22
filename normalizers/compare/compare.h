/* A comparison that goes on while both sides are still in memory. */
#ifndef KUBECANON_COMPARE_H
#define KUBECANON_COMPARE_H

#include "normalizers/compare/sides.h"

/* It gets the report with all its drifts, in order. */
typedef bool Sequel(const Engine *engine, const Sides *sides, Report *report, Error *error);

/* As engine_compare. `sequel` may be NULL. */
bool compare_and_then(const Engine *engine, const Comparison *comparison, Sequel *sequel,
                      Report *report, Error *error);

#endif
