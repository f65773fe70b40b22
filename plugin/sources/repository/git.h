/* Reads a repository with git's plumbing commands, which run no hook or filter and write nothing.
 */
#ifndef KUBECANON_SOURCES_GIT_H
#define KUBECANON_SOURCES_GIT_H

#include "plugin/sources/repository/git_format.h"
#include "src/base/arena.h"
#include "src/base/buffer.h"
#include "src/base/error.h"

/* Whether the folder is the root of a git repository or a submodule. */
bool folder_holds_git(Arena *arena, const char *folder);

/* One `git cat-file`, started at the first read. Threads may share it. */
typedef struct GitReader GitReader;

GitReader *git_reader_new(const char *folder);
void git_reader_free(GitReader *git);

/* Appends the content of the object that `name` stands for. */
bool git_read(GitReader *git, const char *name, GitObject *object, Buffer *content, Error *error);

/* Runs git in `folder` and appends its output. `arguments` ends in NULL. */
bool git_run(const char *folder, const char *const *arguments, Buffer *out, Error *error);
/* Gives the line that a lookup such as `config` or `rev-parse --verify -q` prints, in `arena`. It
 * is empty if git says by status 1 that there is no such thing, which is no failure. */
bool git_ask(const char *folder, const char *const *arguments, Arena *arena, Text *answer,
             Error *error);
/* Asks which commit a revision stands for. */
bool git_find_commit(const char *folder, const char *name, Arena *arena, Text *commit,
                     Error *error);

#endif
