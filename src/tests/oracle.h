/* What the fuzz targets share. A check that fails aborts, and libFuzzer keeps the input. */
#ifndef KUBECANON_ORACLE_H
#define KUBECANON_ORACLE_H

#include "src/read/piece.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void require(bool holds, const char *property);
void require_same_text(Text a, Text b, const char *property);
void require_same_value(const Value *a, const Value *b, const char *property);

/* Reads `text` in several ways, which must agree, and writes what it holds, which must read back.
 * `whole` is the text as one piece, or NULL if no parser would take it uncut. */
void require_sound_reading(Text text, const Piece *whole);

#endif
