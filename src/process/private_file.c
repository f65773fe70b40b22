#include "src/process/private_file.h"

#include "src/process/folder.h"
#include "src/process/platform.h"

bool private_file_make(PrivateFile *file, const char *path, Text content, Error *error) {
    if (!folder_make_parents(path, error))
        return false;
    /* Each file takes a descriptor, and a chart may have more objects than the usual limit. */
    platform_allow_many_files();
    file->descriptor = platform_linked_file(path);
    if (file->descriptor >= 0 && folder_fill_file(file->descriptor, content))
        return true;
    fail_errno(error, path, "keep private");
    private_file_close(*file);
    return false;
}

void private_file_close(PrivateFile file) {
    if (file.descriptor < 0)
        return;
    (void)!ftruncate(file.descriptor, 0); /* if this fails, the content goes with the process */
    close(file.descriptor);
}
