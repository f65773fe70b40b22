/* Cuts an input into pieces where kubectl would: JSON values first, then YAML at `---` lines. The
 * items of a List become pieces of their own, so a List is never held whole. */
#ifndef KUBECANON_SPLIT_H
#define KUBECANON_SPLIT_H

#include "src/read/input.h"
#include "src/read/piece.h"

typedef struct {
    Input *input;
    /* Trees are built in its arena. `take` may put another arena there; nothing else does. */
    Parse *parse;
    /* The piece's texts last only for the call. Returning false stops the split. */
    bool (*take)(void *context, const Piece *piece);
    void *context;
} Split;

/* Takes the JSON values at the start, and stops before the first thing that is not one. */
bool split_json(const Split *split);
/* Takes the rest of the input as YAML. */
bool split_yaml(const Split *split);

static inline bool split_input(const Split *split) {
    return split_json(split) && split_yaml(split);
}

#endif
