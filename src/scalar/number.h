/* Doubles as text, by the fewest digits that read back as the same number. */
#ifndef KUBECANON_NUMBER_H
#define KUBECANON_NUMBER_H

#include "src/base/buffer.h"

#include <stdint.h>

/* If `number` is whole and its shortest digits fit in 64 bits, gives that integer. */
bool number_to_integer(double number, int64_t *integer);

/* Appends the canonical spelling of a finite number: 0.25, 1e-7, 1.5e+30. */
void number_write(Buffer *out, double number);

/* Appends what Go prints for a float32, which is how kubectl spells a number used as a key. */
void number_write_key(Buffer *out, double number);

#endif
