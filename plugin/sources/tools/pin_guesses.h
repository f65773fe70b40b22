/* Guesses from a chart's text which keys of its values may give a value that it makes up. */
#ifndef KUBECANON_SOURCES_PIN_GUESSES_H
#define KUBECANON_SOURCES_PIN_GUESSES_H

#include "plugin/sources/tools/job.h"

enum { MOST_PIN_GUESSES = 4 };

/* The caller fills in the first two members and the arena of the last, which it frees. */
typedef struct {
    Job *job;
    const ToolFiles *given; /* as Helm gets them */
    ToolFiles files;        /* `given` with each package unpacked, from the first guess on */
} PinGuesser;

/* Gives a list of keys as --set takes them, the likeliest first, in the job's arena. `name` is what
 * the document calls the value. */
Value *pin_guesses(PinGuesser *guesser, const Document *document, Text name);

#endif
