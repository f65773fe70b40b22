#include "src/read/pipes.h"

#include "src/read/input.h"

#include <sys/stat.h>

bool pipes_read_again(const File *file, Arena *arena, Text *text, Error *error) {
    if (file->text.data) {
        *text = file->text;
        return true;
    }
    Buffer content = {0};
    bool ok = input_read_all(file->path, &content, error);
    *text = arena_take(arena, &content);
    return ok;
}

bool pipes_is_pipe(const char *path) {
    struct stat status;
    return strcmp(path, "-") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool pipes_load(FileList *files, Arena *arena, Error *error) {
    for (size_t i = 0; i < files->count; i++) {
        File *file = &files->items[i];
        if (pipes_is_pipe(file->path) && !pipes_read_again(file, arena, &file->text, error))
            return false;
    }
    return true;
}
