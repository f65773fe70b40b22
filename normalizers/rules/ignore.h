/* Takes ignored fields out of an object, with the maps and lists that only held them. */
#ifndef KUBECANON_RULES_IGNORE_H
#define KUBECANON_RULES_IGNORE_H

#include "normalizers/rules/rule.h"

/* Applies `jsonPointers`, `jqPathExpressions` and `ignore`, in that order. It may fail `canon`. */
void rule_ignore(const Rule *rule, Canon *canon);

/* Why a value that the clause picks should go, or NULL if it should stay. */
typedef const char *IgnoreTest(Canon *canon, const Clause *clause, const Site *site);
/* Removes what the clauses pick as `ignore` would, but only where `test` gives a reason. */
void ignore_clauses(const Clause *first, Canon *canon, IgnoreTest *test);

/* Drops the namespace if `ignore` names it outright. It is for the very end, since defaults are
 * derived from the namespace. */
void rule_ignore_namespace(const Rule *rule, Canon *canon);

/* Whether an empty map or list at the site says something that none would not. */
bool ignore_empty_has_meaning(const Canon *canon, const Site *site);

/* For the walk: drops a container that a rule looked inside, if it has come out empty. */
void drop_if_emptied(Canon *canon, const Site *site);

#endif
