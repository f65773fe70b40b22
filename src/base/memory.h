/* Heap memory. Nothing here returns failure: exhausted memory has the host end the process. */
#ifndef KUBECANON_MEMORY_H
#define KUBECANON_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/* Where an array ends. An empty one may be NULL, and C lets nothing be added to that, even 0. */
#define END_OF(items, count) ((count) ? (items) + (count) : (items))

_Noreturn void memory_exhausted(void);

/* Zeroed memory that the caller frees. */
void *memory_new(size_t count, size_t size);

/* Returns `array`, perhaps moved, with room for `needed` elements. The caller frees it. */
void *memory_grow(void *array, size_t *capacity, size_t needed, size_t size);

/* A formatted string that the caller frees, and its length. */
char *memory_format(size_t *size, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* A growable array. All zero is empty, and its owner frees `items`. */
#define VECTOR(Type)                                                                               \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Adds one element and yields it for assignment. */
#define VECTOR_PUSH(vector)                                                                        \
    (*((vector).items = memory_grow((vector).items, &(vector).capacity, (vector).count + 1,        \
                                    sizeof((vector).items[0])),                                    \
       &(vector).items[(vector).count++]))

#endif
