/* Finds what two sequences have in common, by the patience method: it anchors on elements that
 * occur once on each side. The result reads well and takes O(n log n), but need not be shortest. */
#ifndef KUBECANON_ALIGN_H
#define KUBECANON_ALIGN_H

#include "src/base/arena.h"
#include "src/base/text.h"

#include <stdint.h>

#define NO_PARTNER SIZE_MAX

typedef struct {
    const Text *items;
    size_t count;
} Sequence;

/* For each element of `a`, the index of an equal one in `b`, or NO_PARTNER. The indexes rise. */
size_t *align(Arena *arena, Sequence a, Sequence b);

/* As align, but in any order: the nth occurrence of a text in `a` gets its nth occurrence in `b`.
 */
size_t *align_unordered(Arena *arena, Sequence a, Sequence b);

#endif
