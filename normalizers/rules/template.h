/* Values that rules take from other fields, as in `MC_${.spec.group}_${.metadata.name}`. */
#ifndef KUBECANON_RULES_TEMPLATE_H
#define KUBECANON_RULES_TEMPLATE_H

#include "normalizers/rules/rule.h"

/* The result lives in `arena`, and borrows `text`. */
bool template_parse(const Template **template, Text text, Arena *arena, Error *error);

/* What a clause's constant or template gives for the member at `site`, or NULL if the template
 * names a field that holds no string. A field that is absent counts as its default. */
const Value *clause_value(const Clause *clause, const Canon *canon, const Site *site);
/* As clause_value, for a template alone. */
const Value *template_value(const Template *template, const Canon *canon, const Site *site);

#endif
