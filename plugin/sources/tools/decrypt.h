/* Runs sops over what it has encrypted. It writes no plain text to a file. */
#ifndef KUBECANON_SOURCES_DECRYPT_H
#define KUBECANON_SOURCES_DECRYPT_H

#include "src/read/files.h"
#include "src/value/value.h"

/* Gives each encrypted file its plain text, in `arena`. Where that is no Secret's, the file's
 * origin gets the decrypted strings too, for reports to hide. */
bool decrypt_files(FileList *files, size_t jobs, Arena *arena, Error *error);

/* `*plain` is a decrypted copy of a rendered object, in `arena`, or NULL if none of it is
 * encrypted. */
bool decrypt_rendered(const Value *object, Arena *arena, Value **plain, Error *error);

#endif
