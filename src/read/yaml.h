/* Builds trees from YAML: anchors, aliases, merge keys and repeated keys as kubectl has them. */
#ifndef KUBECANON_READ_YAML_H
#define KUBECANON_READ_YAML_H

#include "src/read/list.h"
#include "src/read/yaml_events.h"

/* Any callback stops the parse by returning false. */
typedef struct {
    YamlSource *more; /* NULL if the first chunk is all */
    /* If set, gets each item of a List that can be understood before the List ends. The item is in
     * the parse's arena, which the callback may then replace, and `size` is roughly its bytes. */
    bool (*item)(void *context, Value *item, ListType type, size_t size);
    /* Gets the document if it is not empty, less any items that went ahead of it. */
    bool (*document)(void *context, Value *root, bool items_went_ahead);
    void *context;
    size_t lines_split_off; /* of the first items, which stood between the first two chunks */
} YamlHandlers;

/* Parses the text that stands between two `---` lines, and so holds one document at most. */
bool yaml_parse(const Parse *parse, YamlChunk first, const YamlHandlers *handlers);

/* As yaml_parse, for a whole document, of which a prescan first cuts out what libyaml need not
 * read. */
bool yaml_prescan_and_parse(const Parse *parse, YamlChunk whole, const YamlHandlers *handlers);

/* Fails on a `---` beside a line break that YAML knows and kubectl's splitting does not. */
bool yaml_fail_on_line_break(const Parse *parse, Location location);

#endif
