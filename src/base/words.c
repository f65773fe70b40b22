#include "src/base/words.h"

#include <stdlib.h>

void words_append(Words *words, const char *const *more) {
    for (; *more; more++)
        VECTOR_PUSH(*words) = *more;
}

void words_split(Words *words, Arena *arena, const char *list, char separator) {
    for (Text rest = text_of(list ? list : ""); rest.size;) {
        Text word = text_split(&rest, separator);
        if (word.size)
            VECTOR_PUSH(*words) = arena_text(arena, word).data;
    }
}

bool words_contain(const Words *words, const char *word) {
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return true;
    return false;
}

void words_add_once(Words *words, const char *word) {
    if (!words_contain(words, word))
        VECTOR_PUSH(*words) = word;
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void words_sort(Words *words, size_t first) {
    if (first < words->count)
        qsort((void *)(words->items + first), words->count - first, sizeof *words->items,
              compare_words);
}
