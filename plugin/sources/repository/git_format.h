/* What `git cat-file --batch` prints: the line before each object, and the entries of a tree. */
#ifndef KUBECANON_SOURCES_GIT_FORMAT_H
#define KUBECANON_SOURCES_GIT_FORMAT_H

#include "src/base/text.h"

typedef struct {
    char id[65]; /* "" if there is no such object */
} GitObject;

/* Reads "ID TYPE SIZE", or a name and why it has no object. False for any other line. */
bool git_parse_heading(Text line, GitObject *object, size_t *size);

typedef enum { GIT_FILE, GIT_LINK, GIT_TREE, GIT_SUBMODULE } GitEntryType;

typedef struct {
    GitEntryType type;
    Text name; /* borrowed from the tree */
    GitObject object;
} GitEntry;

/* Takes the next entry off a tree whose own object name is `tree`. False at the end, and also if
 * the tree is damaged, which leaves something in `rest`. */
bool git_next_entry(Text *rest, const char *tree, GitEntry *entry);

#endif
