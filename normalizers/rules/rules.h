/* User rules and built-in packs. Once loaded, a Rules may be shared among threads. */
#ifndef KUBECANON_RULES_H
#define KUBECANON_RULES_H

#include "normalizers/canon.h"

/* Holds every built-in pack. The caller frees it. */
Rules *rules_new(void);
void rules_free(Rules *rules);

/* A file, directory or pipe with rule files, Applications, ApplicationSets or argocd-cm. */
bool rules_load(Rules *rules, const char *path, Error *error);
/* A one-off `ignore` for every kind. */
bool rules_add_ignore(Rules *rules, const char *field, Error *error);

/* The name and the one-line summary of the pack at `index`, or NULL past the last. */
const char *rules_pack_name(size_t index);
const char *rules_pack_summary(size_t index);
void rules_skip_pack(Rules *rules, size_t index);
/* Appends the packs that are on, or just the one named, as a file that rules_load reads. */
void rules_write_packs(const Rules *rules, const char *name, Buffer *out);

/* Appends bytes that change whenever the user's rules or the skipped packs would change a hash. */
void rules_write_fingerprint(const Rules *rules, Buffer *out);
/* Appends a line for each user rule that has matched nothing so far, with its file and line. */
void rules_write_unused(const Rules *rules, Buffer *out);

/* The rest ask about one object, after canon_prepare. */

/* Whether a rule's managedFieldsManagers names this manager. A yes counts as a match. */
bool rules_ignore_manager(const Canon *canon, Text manager);
/* Whether a rule's controllers names it. */
bool rules_name_controller(const Canon *canon, Text manager);
/* The value that a rule calls the same as none at this site, or NULL. */
const Value *rules_default(const Canon *canon, const Site *site);
/* Why an update that turns `from` into `to` will be refused, or NULL. They are the same place in
 * the canonical forms of the current and the wanted object, and either may hold nothing. `canon`
 * is the current object. */
const char *rules_refusal(const Canon *canon, const Site *from, const Site *to);

#endif
