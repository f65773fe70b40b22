/* Values that a cluster adds to what git says. Unlike an ignored one, such a value is compared
 * wherever git sets it, so no edit in git is hidden. */
#ifndef KUBECANON_RULES_ADDITIONS_H
#define KUBECANON_RULES_ADDITIONS_H

#include "normalizers/rules/rule.h"

/* Applies `placeholders`, `added` and `addedLater`, which shape hashes. */
void rule_drop_additions(const Rule *rule, Canon *canon);

/* What another version of the object holds at the site, or NULL. Items pair by their keys or
 * their value, or else by position. */
Value *additions_counterpart(Value *other, const Site *site);

/* Whether a value with this owner, which may be NULL, is not the one that the rule speaks of. */
bool additions_wrong_writer(const Rule *rule, const Manager *owner);

/* Whether this try at a stamp takes the next value that a rule could drop for one of git's. */
bool additions_guess_keeps(const Canon *live);

#endif
