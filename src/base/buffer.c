#include "src/base/buffer.h"

#include <stdarg.h>
#include <stdlib.h>

const char *buffer_string(Buffer *buffer) {
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->data;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = 0;
    char *formatted = memory_format(&size, format, arguments);
    va_end(arguments);
    buffer_add(buffer, (Text){formatted, size});
    free(formatted);
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
