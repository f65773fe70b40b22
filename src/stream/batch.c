#include "src/stream/batch.h"

#include "src/read/manifest.h"

#include <stdlib.h>

/* Aliases can make a batch's output thousands of times the size of its input. */
enum { MOST_OUTPUT = 1024 * 1024 };

typedef struct {
    Batch *batch;
    const Stream *stream;
    const File *file;
    Parse parse;
} Work;

void batch_add_piece(Batch *batch, const Piece *piece, const File *file) {
    WorkItem item = {*piece, file, NULL};
    item.piece.text = arena_text(&batch->arena, piece->text);
    size_t cuts_size = piece->cuts.count * sizeof(YamlCut);
    if (cuts_size)
        item.piece.cuts.items =
            memcpy(arena_alloc(&batch->arena, cuts_size), piece->cuts.items, cuts_size);
    item.piece.list.api_version = arena_text(&batch->arena, piece->list.api_version);
    item.piece.list.kind = arena_text(&batch->arena, piece->list.kind);
    VECTOR_PUSH(batch->work) = item;
    batch->weight += piece->size + sizeof item;
}

void batch_add_warning(Batch *batch, const char *message) {
    VECTOR_PUSH(batch->work) =
        (WorkItem){.warning = arena_text(&batch->arena, text_of(message)).data};
}

static void record_warning(void *context, const char *message) {
    Batch *batch = context;
    Text with_nul = {message, strlen(message) + 1};
    buffer_add(&batch->output, with_nul);
    VECTOR_PUSH(batch->results) = (Result){with_nul.size, true};
}

static bool transform(void *context, Value *document, Location location) {
    Work *work = context;
    Batch *batch = work->batch;
    if (!map_get(document, "kind") && work->stream->skips_non_objects)
        return true;
    if (!map_get(document, "kind") && document->type == VALUE_MAP && work->file->walked) {
        parse_warn(&work->parse, location, "skipped a mapping that has no \"kind\"");
        return true;
    }
    size_t start = batch->output.size;
    Task task = {document, location, work->file, work->parse.arena, &batch->output, &batch->error};
    if (!(work->stream->allows_wrong_types ? manifest_check_kind
                                           : manifest_check)(document, location, task.error))
        return false;
    if (work->stream->selector.first &&
        !selector_matches(work->stream->selector, map_dig(document, "metadata.labels")))
        return true;
    if (!work->stream->transform(work->stream->context, &task))
        return false;
    VECTOR_PUSH(batch->results) = (Result){batch->output.size - start, false};
    return true;
}

static bool has_work(const Batch *batch) {
    return batch->done < batch->work.count && !batch->failed;
}

void batch_process(Batch *batch, const Stream *stream, Arena *scratch) {
    Work work = {batch,
                 stream,
                 NULL,
                 {scratch, &batch->error, stream->filter, record_warning, batch, false}};
    while (has_work(batch) && batch->output.size < MOST_OUTPUT) {
        const WorkItem *item = &batch->work.items[batch->done++];
        work.file = item->file;
        if (item->warning)
            record_warning(batch, item->warning);
        else
            batch->failed = !piece_parse(&item->piece, &work.parse, transform, &work);
        arena_reset(scratch);
    }
}

static bool deliver_results(Batch *batch, const Stream *stream, Error *error) {
    const char *next = buffer_text(&batch->output).data;
    size_t objects = 0;
    for (size_t i = 0; i < batch->results.count; i++) {
        Result result = batch->results.items[i];
        if (result.is_warning && stream->warn)
            stream->warn(next);
        if (!result.is_warning &&
            !stream->deliver(stream->context, (Text){next, result.size}, error))
            return false;
        objects += !result.is_warning;
        next += result.size;
    }
    if (stream->progress)
        stream->progress(objects);
    batch->results.count = batch->output.size = 0;
    if (batch->output.capacity > 4 * (size_t)MOST_OUTPUT)
        buffer_free(&batch->output);
    return true;
}

bool batch_deliver(Batch *batch, const Stream *stream, Arena *scratch, Error *error) {
    bool ok = deliver_results(batch, stream, error);
    while (ok && has_work(batch)) {
        batch_process(batch, stream, scratch);
        ok = deliver_results(batch, stream, error);
    }
    batch->work.count = batch->done = 0;
    if (ok && batch->failed)
        *error = batch->error;
    return ok && !batch->failed;
}

void batch_reset(Batch *batch) {
    arena_reset(&batch->arena);
    batch->weight = 0;
}

void batch_free(Batch *batch) {
    arena_free(&batch->arena);
    free(batch->work.items);
    free(batch->results.items);
    buffer_free(&batch->output);
}
