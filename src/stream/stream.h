/* The pipeline: read objects, transform them on several threads, and deliver the results in input
 * order. Results, warnings and the first error are the same for any number of threads. */
#ifndef KUBECANON_STREAM_H
#define KUBECANON_STREAM_H

#include "src/base/buffer.h"
#include "src/match/selector.h"
#include "src/read/files.h"
#include "src/read/parse.h"

/* One object to transform. All of it lasts only for the call. */
typedef struct {
    Value *object; /* has passed manifest_check, and may be changed */
    Location location;
    const File *file;
    Arena *arena;
    Buffer *out; /* append the result; what is there already is not yours */
    Error *error;
} Task;

/* Only `transform` and `deliver` are required. Only `transform` runs on other threads. */
typedef struct {
    size_t jobs;
    FieldFilter filter;
    Selector selector;       /* pass over any object whose labels it does not match */
    bool skips_non_objects;  /* pass over any document without a kind, in silence */
    bool allows_wrong_types; /* in metadata, which manifest_check refuses */
    bool (*transform)(void *context, Task *task);
    /* Gets each result, empty ones too. `result` is not aligned. */
    bool (*deliver)(void *context, Text result, Error *error);
    /* All that was read has been delivered, and the input has stalled: time to flush. */
    bool (*idle)(void *context, Error *error);
    void *context;
    void (*warn)(const char *message);
    /* Told how many objects have just been delivered. */
    void (*progress)(size_t objects);
} Stream;

/* Runs the files through the pipeline. It stops at the first error, after delivering everything
 * before it. */
bool stream_files(const Stream *stream, const FileList *files, Error *error);
/* As stream_files, for text in memory, which messages call `file`. */
bool stream_text(const Stream *stream, Text text, const File *file, Error *error);

#endif
