/* Keeps what a pipe held, for commands that read their input twice. */
#ifndef KUBECANON_PIPES_H
#define KUBECANON_PIPES_H

#include "src/base/arena.h"
#include "src/read/files.h"

/* Whether the path is standard input, or something else that can be read only once. */
bool pipes_is_pipe(const char *path);

/* Reads each of the files that is a pipe into its File's text in `arena`. */
bool pipes_load(FileList *files, Arena *arena, Error *error);

/* The whole of a file, from memory or else read into `arena`. */
bool pipes_read_again(const File *file, Arena *arena, Text *text, Error *error);

#endif
