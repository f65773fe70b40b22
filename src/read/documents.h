/* Reads a small input whole, for settings rather than manifests. */
#ifndef KUBECANON_DOCUMENTS_H
#define KUBECANON_DOCUMENTS_H

#include "src/read/files.h"
#include "src/read/parse.h"

/* Each function gives a list, in `arena`, of the YAML or JSON documents that are not empty. A List
 * stands for its items. Nodes from YAML know their line and column; of JSON, only the documents do.
 */
bool documents_parse(Text text, const char *name, Arena *arena, Value **list, Error *error);
bool documents_load(const char *path, Arena *arena, Value **list, Error *error);
bool documents_of_file(const File *file, Arena *arena, Value **list, Error *error);

/* As documents_parse, with the scalars of Parse.is_yaml_1_2. */
bool documents_parse_yaml_1_2(Text text, const char *name, Arena *arena, Value **list,
                              Error *error);

#endif
