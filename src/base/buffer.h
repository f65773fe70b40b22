/* Bytes that grow at the end. All zero is an empty buffer, and its owner calls buffer_free. */
#ifndef KUBECANON_BUFFER_H
#define KUBECANON_BUFFER_H

#include "src/base/memory.h"
#include "src/base/text.h"

typedef struct {
    char *data;
    size_t size, capacity;
} Buffer;

/* Makes room for `more` bytes and returns where they go. `size` does not change. */
static inline char *buffer_reserve(Buffer *buffer, size_t more) {
    if (buffer->capacity - buffer->size <= more)
        buffer->data = memory_grow(buffer->data, &buffer->capacity, buffer->size + more + 1, 1);
    return buffer->data + buffer->size;
}

static inline void buffer_add(Buffer *buffer, Text text) {
    if (text.size)
        memcpy(buffer_reserve(buffer, text.size), text.data, text.size);
    buffer->size += text.size;
}

static inline void buffer_put(Buffer *buffer, const char *string) {
    buffer_add(buffer, text_of(string));
}

static inline void buffer_char(Buffer *buffer, char byte) {
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

static inline void buffer_repeat(Buffer *buffer, char byte, size_t count) {
    memset(buffer_reserve(buffer, count), byte, count);
    buffer->size += count;
}

/* The buffer's contents, which are valid until it next changes. */
static inline Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->data ? buffer->data : "", buffer->size};
}

/* The buffer's contents followed by a NUL, which are valid until it next changes. */
const char *buffer_string(Buffer *buffer);

void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_free(Buffer *buffer);

#endif
