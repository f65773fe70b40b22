#include "plugin/sources/repository/git_format.h"

#include <stdio.h>
#include <sys/stat.h>

enum { SHA1_DIGITS = 40, SHA256_DIGITS = 64, MOST_SIZE_DIGITS = 15, MOST_MODE_DIGITS = 10 };

static bool is_made_of(Text text, const char *digits) {
    for (size_t i = 0; i < text.size; i++)
        if (!text.data[i] || !strchr(digits, text.data[i]))
            return false;
    return text.size > 0;
}

static size_t number_of(Text digits, size_t base) {
    size_t number = 0;
    for (size_t i = 0; i < digits.size; i++)
        number = number * base + (size_t)(digits.data[i] - '0');
    return number;
}

bool git_parse_heading(Text line, GitObject *object, size_t *size) {
    *object = (GitObject){0};
    *size = 0;
    if (text_ends(line, " missing") || text_ends(line, " ambiguous"))
        return true;
    Text id = text_split(&line, ' ');
    Text type = text_split(&line, ' ');
    if ((id.size != SHA1_DIGITS && id.size != SHA256_DIGITS) ||
        !is_made_of(id, "0123456789abcdef") ||
        !text_among(type, (const char *[]){"blob", "tree", "commit", "tag", NULL}) ||
        !is_made_of(line, "0123456789") || line.size > MOST_SIZE_DIGITS)
        return false;
    memcpy(object->id, id.data, id.size);
    *size = number_of(line, 10);
    return true;
}

/* git takes any mode that it does not know for a submodule's. */
static GitEntryType type_of(size_t mode) {
    if (S_ISREG(mode))
        return GIT_FILE;
    if (S_ISLNK(mode))
        return GIT_LINK;
    return S_ISDIR(mode) ? GIT_TREE : GIT_SUBMODULE;
}

/* An entry is "MODE NAME", a NUL, and an object name in binary. */
bool git_next_entry(Text *rest, const char *tree, GitEntry *entry) {
    size_t id_size = strnlen(tree, SHA256_DIGITS) / 2;
    Text after = *rest;
    Text mode = text_split(&after, ' ');
    Text name = text_split(&after, '\0');
    if (!is_made_of(mode, "01234567") || mode.size > MOST_MODE_DIGITS || !name.size ||
        after.size < id_size)
        return false;
    *entry = (GitEntry){type_of(number_of(mode, 8)), .name = name};
    for (size_t i = 0; i < id_size; i++)
        snprintf(entry->object.id + 2 * i, 3, "%02x", (unsigned char)after.data[i]);
    *rest = text_from(after, id_size);
    return true;
}
