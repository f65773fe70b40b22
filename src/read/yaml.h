/* Builds trees from YAML: anchors, aliases, merge keys and repeated keys as kubectl has them. */
#ifndef KUBECANON_READ_YAML_H
#define KUBECANON_READ_YAML_H

#include "src/read/list.h"
#include "src/read/yaml_events.h"

/* Any callback stops the parse by returning false. */
typedef struct {
    PassageSource *more; /* NULL if the first passage is all */
    /* If set, gets each item of a List that can be understood before the List ends. The item is in
     * the parse's arena, which the callback may then replace, and `size` is roughly its bytes. */
    bool (*item)(void *context, Value *item, ListType type, size_t size);
    /* Gets each document that is not empty, less any items that went ahead of it. */
    bool (*document)(void *context, Value *root, bool items_went_ahead);
    void *context;
} YamlHandlers;

bool yaml_parse(const Parse *parse, Passage first, const YamlHandlers *handlers);

#endif
