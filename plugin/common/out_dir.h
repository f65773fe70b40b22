/* A folder with one file an object. An index in it names the files that are ours, and no other is
 * ever replaced or deleted. */
#ifndef KUBECANON_OUT_DIR_H
#define KUBECANON_OUT_DIR_H

#include "plugin/common/out_file.h"

typedef struct OutDir OutDir;

/* Everything is borrowed. */
typedef struct {
    const char *path;
    /* One line that says which objects were asked for, or "" for whatever the input holds. Only
     * files that the same selection wrote are deleted. */
    const char *selection;
    /* The selection is a part of what the selection "" holds, which may delete its files too. */
    bool is_part;
    bool keeps_files; /* the same selection may mean other objects each time, so none is deleted */
    bool only_checks;
} OutDirOptions;

/* Touches nothing yet. The caller frees it. */
OutDir *out_dir_new(OutDirOptions options);
void out_dir_free(OutDir *out_dir);

/* Takes the folder's own output off a list of inputs, and reads pipes into memory. */
bool out_dir_choose_inputs(OutDir *out_dir, FileList *files, Error *error);

/* Says that the run lacks objects which it was asked for, so that it deletes no file. */
void out_dir_note_omission(OutDir *out_dir);

/* Takes what out_file_write appended. */
bool out_dir_add(OutDir *out_dir, Text bytes, Error *error);

/* Appends a line for each file that out_dir_commit would write or delete. */
bool out_dir_check(OutDir *out_dir, Buffer *stale, Error *error);
/* Brings the folder up to date and names each file that it deleted, or fails and leaves it as it
 * was. */
bool out_dir_commit(OutDir *out_dir, Error *error);

#endif
