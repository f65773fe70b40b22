/* Recognizes the `fieldsV1` of managedFields as kubectl prints it, without parsing it. Those lines
 * are a third of a live object, and are seldom asked for. */
#ifndef KUBECANON_FIELD_SET_H
#define KUBECANON_FIELD_SET_H

#include "src/base/text.h"

#define FIELD_SET_KEY "fieldsV1"

typedef struct {
    Text text; /* empty if it was not recognized */
    size_t lines;
} FieldSet;

/* Takes the block at the start of `text`, whose key is on the line before, `indent` spaces in. What
 * it recognizes is sure to be a valid YAML mapping, and the whole of that key's value. */
FieldSet field_set_at(Text text, size_t indent);

#endif
