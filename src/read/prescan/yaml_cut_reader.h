/* Puts back what the prescan cut out of a document, as libyaml's events reach each place. */
#ifndef KUBECANON_YAML_CUT_READER_H
#define KUBECANON_YAML_CUT_READER_H

#include "src/read/yaml_events.h"

/* A reader borrows `events`, whose chunk has the cuts. Its counts start at zero. */
typedef struct {
    YamlEvents *events;
    size_t read;  /* keys and items so far */
    size_t taken; /* cuts */
} YamlCutReader;

/* The cut that holds the current key or item, or NULL. Call yaml_take_key_cut once for each key,
 * and yaml_take_item_cut once for each item, at its first event. */
const YamlCut *yaml_take_key_cut(YamlCutReader *reader);
const YamlCut *yaml_take_item_cut(YamlCutReader *reader);
/* The cut that holds the value of the current key, or NULL. */
const YamlCut *yaml_take_value_cut(YamlCutReader *reader);

/* The value that `cut` held, or NULL if it is dropped. The current event must be the empty scalar
 * that the cut left. */
Value *yaml_restore_value(YamlCutReader *reader, const YamlCut *cut, Arena *arena);

/* The next member that was cut right above the current event, from the mapping at `indent`, and
 * where its key is. Returns false if there is none. */
bool yaml_restore_member(YamlCutReader *reader, size_t indent, Arena *arena, Member *member,
                         Location *location);

#endif
