/* A copy of an object that can be created beside the original. */
#ifndef KUBECANON_ADMISSION_STAND_IN_H
#define KUBECANON_ADMISSION_STAND_IN_H

#include "src/value/value.h"

/* Makes the copy, under another name for each `round`. `namespace` is for an object that names
 * none, and may be NULL.
 */
Value *stand_in_make(Arena *arena, const Value *original, const char *namespace, unsigned round);

/* Turns what the server stored for the stand-in into what it would store for the original. */
void stand_in_undo(Arena *arena, Value *stored, const Value *stand_in, const Value *original);

#endif
