/* Cuts the items out of a YAML List without parsing them, so that any thread may parse each. */
#ifndef KUBECANON_YAML_ITEMS_H
#define KUBECANON_YAML_ITEMS_H

#include "src/read/split.h"

/* A List whose first items have gone ahead. The caller frees `head`, even after a failure. */
typedef struct {
    Buffer head;   /* its text up to the first item */
    ListType type; /* borrows from `head` */
    size_t lines;  /* of the items that went ahead; if none did, nothing was consumed */
} YamlListStart;

/* The pending text is a document with an `items:` line at `offset`. Takes items while the prescan
 * is certain of them, but never the last: the parser then finds what follows in its usual state. */
bool yaml_items_split(const Split *split, size_t offset, size_t longest_item, YamlListStart *list);

#endif
