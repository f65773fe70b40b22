/* Changes several files in or below one folder, all or none, even if the process is killed. */
#ifndef KUBECANON_TRANSACTION_H
#define KUBECANON_TRANSACTION_H

#include "src/base/arena.h"
#include "src/base/error.h"
#include "src/base/memory.h"

typedef struct {
    const char *name;  /* it may lead through folders that are there, but through no link */
    Text content;      /* its data is NULL to delete the file */
    unsigned withheld; /* the permission bits that it must not get, if it is new */
} FileEdit;

typedef VECTOR(FileEdit) FileEdits;

/* Decides what to change. No other transaction runs in the folder meanwhile. The edits need last
 * only until transaction_run returns. */
typedef bool TransactionPlanner(void *context, const FileEdits **edits, Error *error);

/* Applies the edits that `plan` gives. A missing folder is made, with those above it. A replaced
 * file keeps its mode. */
bool transaction_run(const char *folder, TransactionPlanner *plan, void *context, Error *error);

/* Undoes and clears what killed transactions left in the folder, which may be missing. */
bool transaction_recover(const char *folder, Error *error);

/* The paths that transaction_recover would clear, in `arena`, then NULL. */
const char *const *transaction_leftovers(const char *folder, Arena *arena);

#endif
