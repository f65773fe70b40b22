/* A window of UTF-8 text that slides over a file or pipe. A byte order mark selects UTF-16. */
#ifndef KUBECANON_INPUT_H
#define KUBECANON_INPUT_H

#include "src/base/buffer.h"
#include "src/base/error.h"

#include <iconv.h>

typedef struct {
    int descriptor;    /* -1 for text in memory */
    Location location; /* of the first pending byte */
    bool ended;        /* nothing will follow what is pending */
    Error *error;
    /* If set, called before a wait for input grows long enough to notice. False ends the read. */
    bool (*idle)(void *context);
    void *context;

    Buffer window;
    size_t consumed;
    Buffer undecoded;
    bool decodes;
    iconv_t decoder;
    long waited_ms;
} Input;

/* Both ways to open an input borrow `name`. Call input_close even after they fail. */
bool input_open(Input *input, const char *path, const char *name, Error *error);
bool input_open_text(Input *input, Text text, const char *name, Error *error);
void input_close(Input *input);

/* What has been read and not yet consumed. It moves at the next input_fill. */
static inline Text input_pending(const Input *input) {
    return text_from(buffer_text(&input->window), input->consumed);
}

/* Waits for more text, or for the end. */
bool input_fill(Input *input);
void input_consume(Input *input, size_t size);

/* Appends the whole of a file, decoded. */
bool input_read_all(const char *path, Buffer *out, Error *error);

#endif
