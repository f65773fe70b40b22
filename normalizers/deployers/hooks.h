/* Objects that a deploy tool does not update in place. */
#ifndef KUBECANON_HOOKS_H
#define KUBECANON_HOOKS_H

#include "src/value/value.h"

/* Whether Helm or Argo CD runs the object as a hook, which it creates anew each time. */
bool is_hook(const Value *object);
/* The same, or it tells Argo CD to skip it. Argo CD compares neither. */
bool is_hook_or_skipped(const Value *object);
/* Whether it is a hook, or asks Argo CD or Flux to delete it if an update is refused. */
bool is_recreated_on_change(const Value *object);

#endif
