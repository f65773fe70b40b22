/* Files that SOPS has encrypted. Their MAC covers every value in the order of the file, across all
 * of its documents, and each document has a copy of it. */
#ifndef KUBECANON_SOURCES_SOPS_H
#define KUBECANON_SOURCES_SOPS_H

#include "normalizers/engine.h"
#include "src/stream/stream.h"

static inline bool sops_is_encrypted(const Value *object) {
    return text_starts(value_text(map_dig(object, "sops.mac")), "ENC[");
}

/* The part of `text` around `line` whose documents share the MAC of the encrypted object. */
Text sops_documents_with(Text text, size_t line, const Value *object);

/* The text of the documents that share the MAC of the task's encrypted object, in the task's arena
 * or its file's memory. A pipe must have been through pipes_load. */
bool sops_original_text(const Task *task, Text *text);

/* Whether the object is an item of a List that was encrypted as a whole, and that `text` holds. */
bool sops_is_list_item(const Value *object, Text text);

/* Fails if the task's object is such an item. */
bool sops_check_not_in_list(const Task *task);

#endif
