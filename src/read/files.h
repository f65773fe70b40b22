/* Turns the paths that a user gave into the files to read. */
#ifndef KUBECANON_FILES_H
#define KUBECANON_FILES_H

#include "src/base/arena.h"
#include "src/base/error.h"
#include "src/base/memory.h"
#include "src/base/table.h"

/* What the caller knows of a file's objects. Reading only carries it along. */
typedef struct Origin Origin;

typedef struct {
    char *path;           /* "-" is standard input */
    const char *name;     /* borrowed; what to call it, if `path` is a temporary copy */
    bool walked;          /* found in a directory, rather than named */
    bool is_rendered;     /* a tool wrote `text`, which is not what its source file holds */
    Text folder;          /* the part of `path` between the walked directory and the file's name */
    Text text;            /* borrowed; if its data is not NULL, it is read in place of `path` */
    const Origin *origin; /* borrowed, or NULL */
} File;

/* All zero is an empty list. A list owns its paths, until files_free. */
typedef VECTOR(File) FileList;

/* Adds a file that exists only in memory, and returns it until the list next grows. */
File *files_add_text(FileList *files, const char *name, Text text);

/* Counts how often a walk has entered each folder, since symbolic links can multiply the ways to
 * one without making a loop. All zero is empty. */
typedef struct {
    Table counts;
    Arena arena;
} FolderVisits;

/* Counts a visit to the folder that `key` identifies, and fails if there are too many. */
bool folder_visits_add(FolderVisits *visits, Text key, Error *error);
void folder_visits_free(FolderVisits *visits);

/* Adds the path itself, or a directory's .yaml, .yml and .json files, recursively and sorted. */
bool files_expand(FileList *files, const char *path, Error *error);
/* As files_expand, but if `held` has files in memory at that path or below it, it adds those in
 * their place. `held` may be NULL. */
bool files_expand_held(FileList *files, const FileList *held, const char *path, Error *error);
/* As files_expand, but takes every file of a directory, whatever its name. */
bool files_expand_all(FileList *files, const char *path, Error *error);
void files_free(FileList *files);

/* What messages call the file. */
const char *file_name(const File *file);

#endif
