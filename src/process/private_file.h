/* Files for a child program whose content must not outlive the process, even if that is killed. */
#ifndef KUBECANON_PRIVATE_FILE_H
#define KUBECANON_PRIVATE_FILE_H

#include "src/base/error.h"
#include "src/base/text.h"

typedef struct {
    int descriptor;
} PrivateFile;

/* Lets this user's programs open `path` and read `content`, until the file is closed. It makes the
 * folders above. What stays at `path` afterwards holds nothing. The path may be a symbolic link,
 * which the reader must open rather than resolve. */
bool private_file_make(PrivateFile *file, const char *path, Text content, Error *error);
void private_file_close(PrivateFile file);

#endif
