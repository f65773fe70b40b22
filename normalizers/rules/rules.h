/* User rules and built-in packs. Once loaded, a Rules may be shared among threads. */
#ifndef KUBECANON_RULES_H
#define KUBECANON_RULES_H

#include "normalizers/canon/canon.h"
#include "normalizers/rules/meaning.h"

/* New Rules hold the built-in packs, or all that the borrowed `base` does. The caller frees them.
 */
Rules *rules_new(Rules *base);
void rules_free(Rules *rules);

/* Loads a file, directory or pipe with rule files, Applications, ApplicationSets or argocd-cm. */
bool rules_load(Rules *rules, const char *path, const FileList *held, Error *error);
/* Adds a copy of one Application, ApplicationSet or argocd-cm. */
bool rules_add_object(Rules *rules, const Value *object, Error *error);
/* Takes a copy of a ConfigMap's `data` as deploy tools' settings, and no rule from it. */
void rules_add_settings(Rules *rules, const Value *config_map);
/* The settings from every ConfigMap that was loaded or added, the latest winning; or NULL. */
const Value *rules_settings(const Rules *rules);
/* Adds a rule that ignores one field in every kind. */
bool rules_add_ignore(Rules *rules, const char *field, Error *error);

/* Adds a list of rules, or Argo CD's ignoreDifferences, which must outlive `rules`. Messages call
 * each `name`. If any has a jq expression, call rules_compile next. */
bool rules_add_entries(Rules *rules, const Value *entries, const char *name, Error *error);
bool rules_compile(Rules *rules, Error *error);

/* Whether the user gave any rule. */
bool rules_has_own(const Rules *rules);

/* `index` is into builtin_packs. */
void rules_skip_pack(Rules *rules, size_t index);
/* Appends the packs that are on, or just the one named, as a file that rules_load reads. */
void rules_write_packs(const Rules *rules, const char *name, Buffer *out);

/* Appends bytes that change whenever the user's rules or the skipped packs would change a hash. */
void rules_write_fingerprint(const Policy *policy, Buffer *out);
/* Appends a line for each user rule that has matched nothing so far, with its file and line. */
void rules_write_unused(const Rules *rules, Buffer *out);
/* Warns of each jq expression, other than those of the base, that failed and was skipped. */
void rules_warn(const Rules *rules, void (*warn)(const char *message));

/* What a rule says in the place of the object's CRD, or NULL. The user's rules come before packs.
 */
const Kind *rules_stand_in(const Canon *canon);
/* Whether a rule says that a controller made this object, which is still as it was read. */
bool rules_call_generated(const Canon *canon);
/* As rules_name_controller, for an object that is still as it was read. */
bool rules_would_name_controller(const Canon *canon, Text manager);

/* Each function below asks about one object, after canon_prepare. */

/* Whether a rule's managedFieldsManagers names this manager. A yes counts as a match. */
bool rules_ignore_manager(const Canon *canon, Text manager);
/* Whether a rule's `controllers` names this manager. */
bool rules_name_controller(const Canon *canon, Text manager);
/* The value that a rule calls the same as none at this site, or NULL. */
const Value *rules_default(const Canon *canon, const Site *site);
/* Why an update that turns `from` into `to` will be refused, or NULL. They are the same place in
 * the canonical forms of the current and the wanted object, and either may hold nothing. `canon`
 * is the current object. */
const char *rules_refusal(const Canon *canon, const Site *from, const Site *to);

typedef void MeaningListener(void *context, const Site *site);
/* Tells the listener of each value that has this meaning. */
void rules_find_meaning(const Canon *canon, Meaning meaning, MeaningListener *listener,
                        void *context);
/* The part that the value at this site may have in a bump, or MEANING_NONE. */
Meaning rules_meaning_in_bump(const Canon *canon, const Site *site);
/* What else deleting the object does, in words that follow "which"; or NULL. */
const char *rules_loss(const Canon *canon);
/* Whether deleting the object lets more through. */
bool rules_call_guard(const Canon *canon);

/* Hears of a value before it goes. `author` is the pack, or the rule's file and line. */
typedef void RuleExcuseListener(void *context, const Site *site, const char *author,
                                const char *reason);
/* Undoes what the rules say that the cluster did to the desired object. With no `desired` there is
 * only a stamp, and live->guess decides. It comes before canon_reduce. */
void rules_excuse(Canon *live, Canon *desired, RuleExcuseListener *listener, void *context);

#endif
