/* Recognizes block YAML as kubectl and other tools print it, many times faster than parsing it.
 *
 * It builds nothing, and libyaml stays the judge: text that is recognized is certain to be one
 * mapping that reads without an error and has no anchor, alias, tag or merge. That is what allows
 * parts of it to be parsed apart, later or never. Other text may well be valid too. */
#ifndef KUBECANON_YAML_PRESCAN_H
#define KUBECANON_YAML_PRESCAN_H

#include "src/read/list.h"
#include "src/read/prescan/yaml_cuts.h"

/* The caller frees `cuts.items`, even after a failure. */
typedef struct {
    ListType type;     /* the root's apiVersion and kind, borrowed from the text */
    size_t items_keys; /* how often the root has the key "items" */
    YamlCuts cuts;
} YamlOutline;

bool yaml_prescan(Text text, const FieldFilter *filter, YamlOutline *outline);

#endif
