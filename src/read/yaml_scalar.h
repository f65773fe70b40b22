/* The current scalar event as kubectl reads it. Each function returns NULL after an error. */
#ifndef KUBECANON_YAML_SCALAR_H
#define KUBECANON_YAML_SCALAR_H

#include "src/read/yaml_events.h"
#include "src/scalar/plain.h"

Value *yaml_scalar_value(const YamlEvents *events, Arena *arena);
/* The scalar as a key. Keys are strings, so `on` is "true" and 0x1F is "31". The data is NULL after
 * an error. */
Text yaml_scalar_key(const YamlEvents *events, Arena *arena);
bool yaml_scalar_is_merge_key(const YamlEvents *events);

/* The value of a scalar that is no string, and is finite. */
Value *yaml_typed_value(Plain plain, Arena *arena);

#endif
