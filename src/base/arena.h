/* Memory that is handed out piece by piece and released all at once. All zero is an empty arena. */
#ifndef KUBECANON_ARENA_H
#define KUBECANON_ARENA_H

#include "src/base/buffer.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks; /* in use, the newest first */
    ArenaBlock *spares; /* emptied by arena_reset */
    char *next;
    size_t left;
} Arena;

/* Uninitialized memory, aligned for pointers and 64-bit numbers. */
void *arena_alloc(Arena *arena, size_t size);

/* Zeroed memory for `count` elements. */
void *arena_array(Arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, Type) ((Type *)arena_array((arena), 1, sizeof(Type)))

/* A copy of `text` in the arena, followed by a NUL. */
Text arena_text(Arena *arena, Text text);
/* As arena_text, with the byte `to` for each `from`. */
Text arena_replace(Arena *arena, Text text, char from, char to);
/* Moves the content of a buffer into the arena, followed by a NUL, and frees the buffer. */
Text arena_take(Arena *arena, Buffer *buffer);
Text arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Takes over everything that `other` has handed out. */
void arena_adopt(Arena *arena, Arena *other);

/* Ends the life of everything handed out, but keeps ordinary blocks for reuse. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#endif
