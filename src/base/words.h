/* A list of strings, such as an argv. It borrows them, and its owner frees `items`. */
#ifndef KUBECANON_WORDS_H
#define KUBECANON_WORDS_H

#include "src/base/arena.h"
#include "src/base/memory.h"

typedef VECTOR(const char *) Words;

/* A list of strings that is borrowed whole, and cannot grow. */
typedef struct {
    const char *const *items;
    size_t count;
} Strings;

/* Appends each string of `more`, which ends in NULL. */
void words_append(Words *words, const char *const *more);
/* Appends the parts of `list` that are not empty, copied to `arena`. `list` may be NULL. */
void words_split(Words *words, Arena *arena, const char *list, char separator);
bool words_contain(const Words *words, const char *word);
/* Appends `word`, unless the list has it already. */
void words_add_once(Words *words, const char *word);
/* Puts the words from number `first` on in the order of strcmp. */
void words_sort(Words *words, size_t first);

#endif
