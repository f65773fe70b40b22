/* On Linux the content is a file in memory, and the path is a link to our descriptor of it. */
#include "src/process/private_file.h"

#include "src/process/folder.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Each file takes a descriptor, and a chart may have more objects than the usual limit allows. */
static void allow_many_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < limit.rlim_max)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

/* /proc may number this process otherwise than getpid does. */
static bool link_to(int descriptor, const char *path) {
    char process[32] = "";
    char target[96];
    if (readlink("/proc/self", process, sizeof process - 1) < 0)
        return false;
    snprintf(target, sizeof target, "/proc/%s/fd/%d", process, descriptor);
    return symlink(target, path) == 0;
}

bool private_file_make(PrivateFile *file, const char *path, Text content, Error *error) {
    if (!folder_make_parents(path, error))
        return false;
    allow_many_files();
    file->descriptor = memfd_create("private", MFD_CLOEXEC);
    if (file->descriptor >= 0 && folder_fill_file(file->descriptor, content) &&
        link_to(file->descriptor, path))
        return true;
    fail_errno(error, path, "keep in memory");
    private_file_close(*file);
    return false;
}

void private_file_close(PrivateFile file) {
    if (file.descriptor >= 0)
        close(file.descriptor);
}
