#include "src/process/folder.h"

#include "src/base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

char *folder_make_temporary(Error *error) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : P_tmpdir;
    Buffer pattern = {0};
    buffer_format(&pattern, "%s/kubecanon-XXXXXX", parent);
    char *made = mkdtemp((char *)buffer_string(&pattern));
    char *path = made ? realpath(made, NULL) : NULL;
    if (!path)
        fail_errno(error, parent, "make a temporary folder");
    buffer_free(&pattern);
    return path;
}

bool folder_make_parents(const char *path, Error *error) {
    const char *slash = strrchr(path, '/');
    if (!slash || slash == path)
        return true;
    Buffer copy = {0};
    buffer_add(&copy, (Text){path, (size_t)(slash - path)});
    const char *parent = buffer_string(&copy);
    bool ok = mkdir(parent, 0700) == 0 || errno == EEXIST ||
              (errno == ENOENT && folder_make_parents(parent, error) &&
               (mkdir(parent, 0700) == 0 || errno == EEXIST)) ||
              fail_errno(error, parent, "make the folder");
    buffer_free(&copy);
    return ok;
}

bool folder_fill_file(int file, Text content) {
    while (content.size) {
        ssize_t written = write(file, content.data, content.size);
        if (written < 0)
            return false;
        content = text_from(content, (size_t)written);
    }
    return true;
}

bool folder_write_file(const char *path, Text content, Error *error) {
    if (!folder_make_parents(path, error))
        return false;
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool ok = file >= 0 && folder_fill_file(file, content);
    if (file >= 0 && close(file) != 0)
        ok = false;
    return ok || fail_errno(error, path, "write");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
