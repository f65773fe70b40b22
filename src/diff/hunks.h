/* The line diff of two texts, cut into hunks. */
#ifndef KUBECANON_HUNKS_H
#define KUBECANON_HUNKS_H

#include "src/base/arena.h"
#include "src/base/text.h"

typedef struct {
    char sign; /* ' ' for a line that both have, '-' for the first text, '+' for the second */
    Text text; /* borrowed, with its newline if it has one */
    bool is_respaced; /* its counterpart differs in white space alone */
} HunkLine;

typedef struct Hunk Hunk;
struct Hunk {
    size_t skipped[2], sizes[2]; /* for each text, the lines before the hunk and those in it */
    const HunkLine *lines;
    size_t count;
    const Hunk *next;
};

/* The first hunk, or NULL if the texts are equal. Each has up to `context` shared lines at either
 * end. They live in `arena`. */
const Hunk *hunks_between(Arena *arena, Text from, Text to, size_t context);
/* Appends those hunks as a unified diff has them. */
void hunks_write(Buffer *out, const Hunk *hunk);

#endif
