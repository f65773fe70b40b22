/* A file as it is and as it shall be, in whichever encoding it was saved. */
#ifndef KUBECANON_EDIT_DRAFT_H
#define KUBECANON_EDIT_DRAFT_H

#include "src/base/arena.h"
#include "src/base/error.h"

/* Its texts live in the arena that it was read with. */
typedef struct {
    const char *name; /* within the folder */
    Text saved;       /* the bytes of the file */
    Text text;        /* `saved` as UTF-8 with no byte order mark, until its user changes it */
} Draft;

bool draft_read(Draft *draft, const char *folder, const char *name, Arena *arena, Error *error);
/* The text in the encoding that the file has, after its byte order mark. */
bool draft_encode(const Draft *draft, Arena *arena, Text *bytes, Error *error);

/* Appends what `git apply` takes to turn the saved file into `bytes`. */
void draft_write_patch(Buffer *out, const Draft *draft, Text bytes, size_t context);

#endif
