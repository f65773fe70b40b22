/* Turns the paths that a user gave into the files to read. */
#ifndef KUBECANON_FILES_H
#define KUBECANON_FILES_H

#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/base/text.h"

typedef struct {
    char *path;       /* "-" is standard input */
    const char *name; /* borrowed; what to call it, if `path` is a temporary copy */
    bool walked;      /* found in a directory, rather than named */
    Text folder;      /* the part of `path` between that directory and the file's name */
} File;

/* All zero is empty. It owns the paths, until files_free. */
typedef VECTOR(File) FileList;

/* Adds the path itself, or a directory's .yaml, .yml and .json files, recursively and sorted. */
bool files_expand(FileList *files, const char *path, Error *error);
/* The same, with every file of a directory whatever its name. */
bool files_expand_all(FileList *files, const char *path, Error *error);
void files_free(FileList *files);

/* What messages call the file. */
const char *file_name(const File *file);

#endif
