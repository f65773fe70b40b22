/* Puts back what the prescan cut out of a document, as libyaml's events reach each place. */
#ifndef KUBECANON_YAML_CUT_READER_H
#define KUBECANON_YAML_CUT_READER_H

#include "src/read/yaml_events.h"

/* It borrows the events, whose chunk has the cuts. The rest starts as zero. */
typedef struct {
    YamlEvents *events;
    size_t read;  /* keys and items so far */
    size_t taken; /* cuts */
} YamlCutReader;

/* Call one of these two once for each key or item, at its first event. They give the cut that
 * holds it, or NULL. */
const YamlCut *yaml_take_key_cut(YamlCutReader *reader);
const YamlCut *yaml_take_item_cut(YamlCutReader *reader);
/* The cut that holds the value of the current key, or NULL. */
const YamlCut *yaml_take_value_cut(YamlCutReader *reader);

/* The current event is the empty scalar that the cut left. Gives NULL for one that is dropped. */
Value *yaml_restore_value(YamlCutReader *reader, const YamlCut *cut, Arena *arena);

/* The next member that was cut right above the current event, from the mapping at `indent`, and
 * where its key is. Returns false if there is none. */
bool yaml_restore_member(YamlCutReader *reader, size_t indent, Arena *arena, Member *member,
                         Location *location);

#endif
