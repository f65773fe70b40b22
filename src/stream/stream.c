#include "src/stream/stream.h"

#include "src/read/split.h"
#include "src/stream/thread_pool.h"

#include <sys/stat.h>

/* Large enough that handing it over costs nothing, and small enough to stay in the cache. */
enum { BATCH_WEIGHT = 48 * 1024 };

typedef struct {
    const Stream *stream;
    ThreadPool *pool;
    const File *file;
    Parse parse;
    Error read_error; /* comes after everything that was read before it */
    Error *error;
    bool stopped; /* by an error in `error` */
} Run;

static void warn(void *context, const char *message) {
    Run *run = context;
    batch_add_warning(thread_pool_batch(run->pool), message);
}

static bool take(void *context, const Piece *piece) {
    Run *run = context;
    batch_add_piece(thread_pool_batch(run->pool), piece, run->file);
    if (thread_pool_batch(run->pool)->weight >= BATCH_WEIGHT)
        run->stopped = !thread_pool_submit(run->pool, run->error);
    run->parse.arena = &thread_pool_batch(run->pool)->arena;
    return !run->stopped;
}

static bool go_idle(void *context) {
    Run *run = context;
    const Stream *stream = run->stream;
    run->stopped = !thread_pool_drain(run->pool, run->error) ||
                   (stream->idle && !stream->idle(stream->context, run->error));
    return !run->stopped;
}

static void begin(Run *run, const Stream *stream, Error *error) {
    *run = (Run){.stream = stream, .pool = thread_pool_new(stream), .error = error};
    run->parse = (Parse){
        &thread_pool_batch(run->pool)->arena, &run->read_error, stream->filter, warn, run, false};
}

static bool end(Run *run, bool read_all) {
    bool ok = !run->stopped && thread_pool_drain(run->pool, run->error);
    if (ok && !read_all)
        *run->error = run->read_error;
    thread_pool_free(run->pool);
    return ok && read_all;
}

static bool read_input(Run *run, Input *input, const File *file) {
    run->file = file;
    input->idle = go_idle;
    input->context = run;
    return split_input(&(Split){input, &run->parse, take, run});
}

/* Even opening a pipe may wait. */
static bool may_stall(const File *file) {
    struct stat status;
    return !file->walked && !file->text.data &&
           (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode));
}

static bool read_file(Run *run, const File *file, Text text) {
    if (run->file && may_stall(file) && !go_idle(run))
        return false;
    Input input;
    bool ok = text.data ? input_open_text(&input, text, file_name(file), &run->read_error)
                        : input_open(&input, file->path, file_name(file), &run->read_error);
    ok = ok && read_input(run, &input, file);
    input_close(&input);
    return ok;
}

bool stream_files(const Stream *stream, const FileList *files, Error *error) {
    Run run;
    begin(&run, stream, error);
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++)
        ok = read_file(&run, &files->items[i], files->items[i].text);
    return end(&run, ok);
}

bool stream_text(const Stream *stream, Text text, const File *file, Error *error) {
    Run run;
    begin(&run, stream, error);
    return end(&run, read_file(&run, file, text.data ? text : text_of("")));
}
