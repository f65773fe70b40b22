/* An addition is a part of an Application: a compare option, sync options and ignore rules. It is
 * merged with what an Application has, so that applying it twice is the same as once. */
#ifndef KUBECANON_ARGOCD_ADDITION_H
#define KUBECANON_ARGOCD_ADDITION_H

#include "src/value/value.h"

/* The keys that people write first in a source, a parameter or a rule, then NULL. */
extern const char *const argocd_first_keys[];

Value *addition_of_server_side_diff(Arena *arena);
Value *addition_of_sync_option(Arena *arena, const char *option);
/* The rule that ignores the plugin's stamp. */
Value *addition_of_stamp_rule(Arena *arena);
bool application_ignores_stamp(const Value *application);

/* Adds a jq path for the object that `entry` selects, or for all of its kind. */
void addition_add_rule(Arena *arena, Value *addition, const Value *entry, Text path,
                       bool is_for_kind);
bool entries_share_kind(const Value *a, const Value *b);
bool entry_has_path(const Value *entry, Text path);

/* Whether each place that an addition may go to is unset or of the right type. */
bool addition_fits(const Value *application);
/* `application` may be an ApplicationSet's template, or another addition. */
void addition_apply(Arena *arena, Value *application, const Value *addition);
/* Puts the rules, which name no object, into an argocd-cm. */
bool addition_apply_to_settings(Arena *arena, Value *settings, const Value *addition, Error *error);

#endif
