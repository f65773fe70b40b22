/* Lines in the style of .gitignore, as go-git reads them. The last line that matches a path,
 * or a folder above it, decides. So unlike in git, `!` can bring back part of an ignored folder. */
#ifndef KUBECANON_IGNORE_LIST_H
#define KUBECANON_IGNORE_LIST_H

#include "src/base/arena.h"

typedef struct IgnoreLine IgnoreLine;

/* Parsed lines, which live in the arenas given to ignore_list_add. All zero ignores nothing. A copy
 * of the struct can be added to without changing the original. */
typedef struct {
    const IgnoreLine *last;
} IgnoreList;

/* Adds the lines of a file that lies in `folder`, which is "" for the root. A malformed pattern
 * matches nothing, as in git. */
void ignore_list_add(IgnoreList *list, Text folder, Text lines, Arena *arena);

/* Whether the list ignores `path`. That and each added `folder` are relative to one root, with no
 * `.` and no slash at an end. */
bool ignore_list_matches(IgnoreList list, Text path, bool is_folder);

#endif
