/* One object as a file of an output folder: its name and its text. */
#ifndef KUBECANON_OUT_FILE_H
#define KUBECANON_OUT_FILE_H

#include "normalizers/engine.h"
#include "src/write/hash.h"

/* It travels from the thread that writes it as bytes, followed by its stem and its content. */
typedef struct {
    Text stem, content;
    const char *extension;
    const File *source; /* borrowed from the stream, or NULL */
    Location location;
    unsigned withheld;   /* the permission bits that it must not get */
    bool generates_name; /* so that objects which share a stem are still different objects */
    bool is_copy;        /* of SOPS documents, which each of their objects yields whole */
    Hash
        older[NEWEST_HASH_VERSION]; /* of the content in other hash versions that a check accepts */
} OutFile;

/* Each appends to the task's output what out_file_read reads, and any thread may call it. */

/* `file` gives the content, the extension and `older`. */
bool out_file_write(const Task *task, OutFile file);
/* Copies the SOPS documents that the object came from, since any other spelling breaks their MAC.
 */
bool out_file_write_encrypted(const Task *task);

/* The result borrows from `bytes`. */
OutFile out_file_read(Text bytes);

#endif
