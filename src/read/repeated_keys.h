/* Warnings about keys that are repeated in one object. A warning names its key, so it waits until
 * the object has shown that it is not confidential. */
#ifndef KUBECANON_REPEATED_KEYS_H
#define KUBECANON_REPEATED_KEYS_H

#include "src/read/parse.h"

/* Two documents run together repeat a few keys. Thousands of warnings would help nobody. */
enum { MOST_REPEATED_KEYS = 20 };

/* The repeated keys of one object, which it borrows. All zero has seen nothing. */
typedef struct {
    struct {
        Text key;
        Location location;
    } found[MOST_REPEATED_KEYS];
    size_t count;
    bool has_kind, is_confidential;
} RepeatedKeys;

void repeated_keys_add(RepeatedKeys *repeats, Text key, Location location);
/* Takes note of a member of the object, at any depth. */
void repeated_keys_see(RepeatedKeys *repeats, Text key, const Value *value);
/* Gives the warnings, and starts afresh. */
void repeated_keys_warn(RepeatedKeys *repeats, const Parse *parse);

#endif
