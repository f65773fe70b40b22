/* An edit, cut into the slices that are judged one by one: the values that differ in a file of
 * values, and the hunks of any other. */
#ifndef KUBECANON_SOURCES_SLICES_H
#define KUBECANON_SOURCES_SLICES_H

#include "plugin/sources/repository/edits.h"
#include "src/base/words.h"

typedef struct {
    Strings keys;                                                  /* of a value */
    const Value *values[REVISION_COUNT];                           /* NULL where it is not set */
    size_t first_line[REVISION_COUNT], line_count[REVISION_COUNT]; /* of a hunk */
    Text texts[REVISION_COUNT];                                    /* of the hunk, or the value */
} Slice;

/* It lives in the arena that it was made in, but for the list, whose owner frees `items`. */
typedef struct {
    Text texts[REVISION_COUNT];             /* as edit_text gives them */
    const Value *documents[REVISION_COUNT]; /* lists, if both sides are YAML or JSON */
    bool is_by_value;
    VECTOR(Slice) list; /* empty if the edit changes no meaning */
} Slices;

Slices slices_cut(const Edit *edit, Arena *arena);
/* The text of one revision, with each slice that `is_swapped` as the other revision has it. */
Text slices_swap(const Slices *slices, size_t revision, const bool *is_swapped, Arena *arena);

#endif
