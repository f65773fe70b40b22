/* What an unquoted YAML scalar means to kubectl, which follows YAML 1.1 with quirks of its own. */
#ifndef KUBECANON_PLAIN_H
#define KUBECANON_PLAIN_H

#include "src/base/text.h"

#include <stdint.h>

typedef struct {
    enum {
        PLAIN_STRING,
        PLAIN_NULL,
        PLAIN_BOOL,
        PLAIN_INT,
        PLAIN_UNSIGNED, /* an integer that needs the 64th bit; held in `real` */
        PLAIN_FLOAT,    /* may be infinite or not a number */
    } type;
    union {
        bool boolean;
        int64_t integer;
        double real;
    };
} Plain;

Plain plain_resolve(Text text);

#endif
