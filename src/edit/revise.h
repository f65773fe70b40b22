/* Changes one document of a YAML or JSON text, and leaves all other bytes as they are. */
#ifndef KUBECANON_EDIT_REVISE_H
#define KUBECANON_EDIT_REVISE_H

#include "src/value/value.h"

typedef struct {
    const char *name; /* for messages */
    Text text;        /* UTF-8, with no byte order mark */
    size_t index;     /* of the document, as documents_parse counts */
    const Value *wanted;
    const char *const *first_keys; /* that lead a new map, then NULL */
} Revisal;

/* Gives the new text, in `arena`. It fails unless reading that back gives the wanted document and
 * all others as they were, as when an alias shares what would change. */
bool revise_document(Arena *arena, const Revisal *revisal, Text *revised, Error *error);

/* The lines of the block map at `path` in `document`, with their comments and without their
 * indentation. "" unless those lines alone mean `value`. The path has dots between its keys and
 * indices. */
Text revise_quote(Arena *arena, Text text, const Value *document, Text path, const Value *value);

#endif
