/* Gives jansson less to read. It takes about as long over a space as over any other byte, and
 * kubectl's JSON is mostly spaces, status, managed fields and strings.
 *
 * Nothing is built, and jansson stays the judge: text that is recognized is certain to be valid, so
 * no error is lost with what is left out. Other text may well be valid too. */
#ifndef KUBECANON_JSON_PRESCAN_H
#define KUBECANON_JSON_PRESCAN_H

#include "src/base/buffer.h"
#include "src/read/parse.h"

/* In `text`, each value that is "" stands for the next of `strings`. The caller frees `text` and
 * `strings.items`, even after a failure. */
typedef struct {
    Buffer text;             /* without white space, and with null for a status that is dropped */
    VECTOR(Value *) strings; /* those that escape only ASCII, and the deferred mappings */
} JsonOutline;

/* Outlines `text` with the filter and the arena of `parse`. False if it is not recognized. */
bool json_prescan(Text text, const Parse *parse, JsonOutline *outline);

#endif
