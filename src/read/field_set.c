#include "src/read/field_set.h"

/* The last two keep well within YAML's limit on a key, and ours on depth. */
enum { STEP = 2, LONGEST_KEY = 1000, DEEPEST_INDENT = 1000 };

static bool is_between(char byte, char lowest, char highest) {
    return byte >= lowest && byte <= highest;
}

static size_t count_between(Text text, char lowest, char highest) {
    size_t count = 0;
    while (count < text.size && is_between(text.data[count], lowest, highest))
        count++;
    return count;
}

/* With such a start and no spaces, YAML can only read it as a string and its colon. */
static bool is_key(Text word) {
    return text_is(word, ".:") || (word.size > strlen("f:") && word.size <= LONGEST_KEY &&
                                   is_between(word.data[0], 'a', 'z') && word.data[1] == ':' &&
                                   word.data[word.size - 1] == ':');
}

FieldSet field_set_at(Text text, size_t indent) {
    size_t least = indent + STEP; /* of the next line's indentation */
    size_t most = least;
    Text rest = text;
    for (size_t lines = 0; most <= DEEPEST_INDENT; lines++) {
        size_t spaces = count_between(rest, ' ', ' ');
        Text content = text_from(rest, spaces);
        /* Only another key is sure to end the block, where a comment or a blank line is not. */
        if (lines && spaces == indent && least == indent + STEP && content.size &&
            is_between(content.data[0], 'a', 'z'))
            return (FieldSet){{text.data, text.size - rest.size}, lines};
        Text word = {content.data, count_between(content, '!', '~')};
        Text after = text_from(content, word.size);
        bool is_leaf = text_starts(after, " {}\n");
        if (spaces < least || spaces > most || (spaces - indent) % STEP || !is_key(word) ||
            !(is_leaf || text_starts(after, "\n")))
            break;
        least = is_leaf ? indent + STEP : spaces + STEP;
        most = is_leaf ? spaces : spaces + STEP;
        rest = text_from(after, is_leaf ? strlen(" {}\n") : strlen("\n"));
    }
    return (FieldSet){0};
}
