#include "src/stream/stream.h"

#include "src/read/split.h"
#include "src/stream/crew.h"

#include <sys/stat.h>

/* Large enough that handing it over costs nothing, and small enough to stay in the cache. */
enum { BATCH_WEIGHT = 96 * 1024 };

typedef struct {
    const Stream *stream;
    Crew *crew;
    const File *file;
    Parse parse;
    Error read_error; /* comes after everything that was read before it */
    Error *error;
    bool stopped; /* by an error in `error` */
} Run;

static void warn(void *context, const char *message) {
    Run *run = context;
    batch_add_warning(crew_batch(run->crew), message);
}

static bool take(void *context, const Piece *piece) {
    Run *run = context;
    batch_add_piece(crew_batch(run->crew), piece, run->file);
    if (crew_batch(run->crew)->weight >= BATCH_WEIGHT)
        run->stopped = !crew_submit(run->crew, run->error);
    run->parse.arena = &crew_batch(run->crew)->arena;
    return !run->stopped;
}

static bool go_idle(void *context) {
    Run *run = context;
    const Stream *stream = run->stream;
    run->stopped = !crew_drain(run->crew, run->error) ||
                   (stream->idle && !stream->idle(stream->context, run->error));
    return !run->stopped;
}

static void begin(Run *run, const Stream *stream, Error *error) {
    *run = (Run){.stream = stream, .crew = crew_new(stream), .error = error};
    run->parse = (Parse){&crew_batch(run->crew)->arena, &run->read_error, stream->sieve, warn, run};
}

static bool end(Run *run, bool read_all) {
    bool ok = !run->stopped && crew_drain(run->crew, run->error);
    if (ok && !read_all)
        *run->error = run->read_error;
    crew_free(run->crew);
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
    return !file->walked && (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode));
}

static bool read_file(Run *run, const File *file) {
    if (run->file && may_stall(file) && !go_idle(run))
        return false;
    Input input;
    bool ok = input_open(&input, file->path, file_name(file), &run->read_error) &&
              read_input(run, &input, file);
    input_close(&input);
    return ok;
}

bool stream_files(const Stream *stream, const FileList *files, Error *error) {
    Run run;
    begin(&run, stream, error);
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++)
        ok = read_file(&run, &files->items[i]);
    return end(&run, ok);
}

bool stream_text(const Stream *stream, Text text, const File *file, Error *error) {
    Run run;
    Input input;
    begin(&run, stream, error);
    bool ok = input_open_text(&input, text, file_name(file), &run.read_error) &&
              read_input(&run, &input, file);
    input_close(&input);
    return end(&run, ok);
}
