#include "src/tests/oracle.h"

#include "src/read/documents.h"
#include "src/read/json.h"
#include "src/value/pack.h"
#include "src/write/json.h"
#include "src/write/yaml.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* As many as a pipe holds with nobody reading. */
enum { MOST_PACKETS = 16 };

__attribute__((constructor)) static void set_up_process(void) {
    json_set_up();
}

void require(bool holds, const char *property) {
    if (holds)
        return;
    fprintf(stderr, "does not hold: %s\n", property);
    abort();
}

void require_same_text(Text a, Text b, const char *property) {
    if (!text_equal(a, b))
        fprintf(stderr, "one:   %.*s\nother: %.*s\n", TEXT_ARGS(a), TEXT_ARGS(b));
    require(text_equal(a, b), property);
}

void require_same_value(const Value *a, const Value *b, const char *property) {
    if (value_equal(a, b))
        return;
    Buffer both = {0};
    json_write(&both, a);
    buffer_put(&both, "\nother: ");
    json_write(&both, b);
    fprintf(stderr, "one:   %s\n", buffer_string(&both));
    require(false, property);
}

/* Makes standard input a socket that gives `text` in short reads, cut where the text itself says.
 */
static void trickle_to_stdin(Text text) {
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0, "a socket opens");
    size_t stride = 2 * text.size / MOST_PACKETS + 1;
    for (size_t left = MOST_PACKETS; text.size; left--) {
        size_t size = 1 + ((unsigned char)text.data[0] + text.size) % stride;
        if (size > text.size || left == 1)
            size = text.size;
        require(send(ends[1], text.data, size, MSG_DONTWAIT) == (ssize_t)size,
                "the socket takes the text");
        text = text_from(text, size);
    }
    dup2(ends[0], STDIN_FILENO);
    close(ends[0]);
    close(ends[1]);
}

static void require_same_from_a_pipe(Text text, const Value *documents, Arena *arena) {
    Error error;
    Value *trickled = NULL;
    trickle_to_stdin(text);
    bool ok = documents_load("-", arena, &trickled, &error);
    require(ok == (documents != NULL), "short reads don't change whether the text is valid");
    if (ok)
        require_same_value(documents, trickled, "short reads don't change the documents");
}

typedef struct {
    const Value *documents;
    size_t seen;
} Expectation;

static bool expect_next(void *context, Value *document, Location location) {
    (void)location;
    Expectation *expectation = context;
    require(expectation->seen < list_count(expectation->documents), "splitting loses no document");
    require_same_value(expectation->documents->items[expectation->seen++], document,
                       "splitting changes no document");
    return true;
}

static void require_same_uncut(const Piece *whole, const Value *documents, Arena *arena) {
    Error error;
    Expectation expectation = {documents, 0};
    if (piece_parse(whole, &(Parse){.arena = arena, .error = &error}, expect_next, &expectation))
        require(expectation.seen == list_count(documents), "splitting adds no document");
}

static void require_read_back(void (*writer)(Buffer *, const Value *), const Value *value,
                              Arena *arena, const char *property) {
    Buffer text = {0};
    Error error;
    Value *documents = NULL;
    writer(&text, value);
    if (!documents_parse(buffer_text(&text), "output", arena, &documents, &error)) {
        /* jansson takes no NUL in a key, and the wrapper may pass the depth limit. */
        if (!strstr(error.message, "NUL byte in object key") && !strstr(error.message, "limit"))
            require_same_text(text_of(error.message), buffer_text(&text), property);
    } else {
        require(list_count(documents) == 1, property);
        require_same_value(value, documents->items[0], property);
    }
    buffer_free(&text);
}

static void require_round_trips(Value *documents, Arena *arena) {
    Value *wrapper = value_new(arena, VALUE_MAP);
    map_put(arena, wrapper, text_of("documents"), documents);
    require_read_back(yaml_write, wrapper, arena, "our YAML reads back");
    require_read_back(json_write, wrapper, arena, "our JSON reads back");
    Buffer packed = {0};
    value_pack(&packed, documents);
    require_same_value(documents, value_unpack(arena, packed.data), "a packed tree unpacks");
    buffer_free(&packed);
}

void require_sound_reading(Text text, const Piece *whole) {
    Arena arena = {0};
    Error error;
    Value *documents = NULL;
    bool ok = documents_parse(text, "input", &arena, &documents, &error);
    require(ok || text_starts(text_of(error.message), "input:"), "an error names its place");
    if (text.size <= PIPE_BUF)
        require_same_from_a_pipe(text, ok ? documents : NULL, &arena);
    if (ok && whole)
        require_same_uncut(whole, documents, &arena);
    if (ok)
        require_round_trips(documents, &arena);
    arena_free(&arena);
}
