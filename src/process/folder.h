/* Folders of the process's own, for what it hands to other programs. */
#ifndef KUBECANON_FOLDER_H
#define KUBECANON_FOLDER_H

#include "src/base/error.h"
#include "src/base/text.h"

/* Makes a private folder in TMPDIR, and returns its real path. The caller frees that. */
char *folder_make_temporary(Error *error);
/* Makes the folders above a path. */
bool folder_make_parents(const char *path, Error *error);
/* Writes all of `content` to an open file, or sets errno. */
bool folder_fill_file(int file, Text content);
/* Writes a new file, with the folders above it. Only its owner can read it. */
bool folder_write_file(const char *path, Text content, Error *error);
/* Removes a folder with all that it holds, and follows no link. */
void folder_remove(const char *path);

#endif
