#include "src/base/arena.h"

#include "src/base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

/* Under AddressSanitizer, what has not been handed out is off limits. */
#ifdef KUBECANON_ASAN
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
#endif

enum { BLOCK_SIZE = 64 * 1024, ALIGNMENT = 8 };

struct ArenaBlock {
    ArenaBlock *next;
    size_t size;
    char data[];
};

static char *add_block(Arena *arena, size_t size) {
    ArenaBlock *block = size == BLOCK_SIZE ? arena->spares : NULL;
    if (block)
        arena->spares = block->next;
    else
        block = malloc(sizeof *block + size);
    if (!block)
        memory_exhausted();
    block->size = size;
    block->next = arena->blocks;
    arena->blocks = block;
    ASAN_UNPOISON_MEMORY_REGION(block->data, size);
    return block->data;
}

void *arena_alloc(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        memory_exhausted();
    size_t padded = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (padded >= arena->left) {
        /* A large request gets a block of its own, so that the current one is not wasted. */
        if (padded > BLOCK_SIZE / 8)
            return add_block(arena, size);
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->left = BLOCK_SIZE;
        ASAN_POISON_MEMORY_REGION(arena->next, BLOCK_SIZE);
    }
    char *memory = arena->next;
    arena->next += padded;
    arena->left -= padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *arena_array(Arena *arena, size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total))
        memory_exhausted();
    return memset(arena_alloc(arena, total), 0, total);
}

Text arena_text(Arena *arena, Text text) {
    char *copy = arena_alloc(arena, text.size + 1);
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return (Text){copy, text.size};
}

Text arena_replace(Arena *arena, Text text, char from, char to) {
    Text copy = arena_text(arena, text);
    for (char *byte = (char *)copy.data; byte < copy.data + copy.size; byte++)
        if (*byte == from)
            *byte = to;
    return copy;
}

Text arena_take(Arena *arena, Buffer *buffer) {
    Text text = arena_text(arena, buffer_text(buffer));
    buffer_free(buffer);
    return text;
}

Text arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = 0;
    char *formatted = memory_format(&size, format, arguments);
    va_end(arguments);
    Text copy = arena_text(arena, (Text){formatted, size});
    free(formatted);
    return copy;
}

void arena_adopt(Arena *arena, Arena *other) {
    while (other->blocks) {
        ArenaBlock *block = other->blocks;
        other->blocks = block->next;
        block->size = 0; /* so that a reset frees it, and spares don't pile up */
        block->next = arena->blocks;
        arena->blocks = block;
    }
    arena_free(other);
}

void arena_reset(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        if (block->size == BLOCK_SIZE) {
            ASAN_POISON_MEMORY_REGION(block->data, BLOCK_SIZE);
            block->next = arena->spares;
            arena->spares = block;
        } else {
            free(block);
        }
    }
    arena->next = NULL;
    arena->left = 0;
}

void arena_free(Arena *arena) {
    arena_reset(arena);
    while (arena->spares) {
        ArenaBlock *block = arena->spares;
        arena->spares = block->next;
        free(block);
    }
}
