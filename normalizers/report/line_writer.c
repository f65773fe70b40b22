#include "normalizers/report/lines.h"
#include "src/base/escape.h"

#include <stdarg.h>
#include <stdlib.h>

void line_start(LineWriter *writer, LineStyle style, size_t indent) {
    static const char *const colors[] = {
        [LINE_PLAIN] = "",      [LINE_HEADING] = "\033[1m",  [LINE_FROM] = "\033[31m",
        [LINE_TO] = "\033[32m", [LINE_WARNING] = "\033[33m", [LINE_ASIDE] = "\033[2m",
    };
    writer->style = style;
    buffer_put(writer->out, writer->color ? colors[style] : "");
    if (writer->signs && indent && (style == LINE_FROM || style == LINE_TO)) {
        buffer_char(writer->out, style == LINE_FROM ? '-' : '+');
        indent--;
    }
    buffer_repeat(writer->out, ' ', indent);
}

void line_end(LineWriter *writer) {
    buffer_put(writer->out, writer->color && writer->style != LINE_PLAIN ? "\033[0m\n" : "\n");
}

static size_t width_of(Text text) {
    size_t width = 0;
    for (size_t i = 0; i < text.size; i++)
        width += !continues_character(text.data[i]);
    return width;
}

void line_widen(size_t *width, Text text) {
    *width = width_of(text) > *width ? width_of(text) : *width;
}

void line_write_cell(Buffer *out, Text text, size_t width) {
    buffer_add(out, text);
    buffer_repeat(out, ' ', width - width_of(text) + COLUMN_GAP);
}

void line_write(LineWriter *writer, LineStyle style, size_t indent, Text text) {
    line_start(writer, style, indent);
    buffer_add(writer->out, text);
    line_end(writer);
}

void line_format(LineWriter *writer, LineStyle style, size_t indent, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = 0;
    char *line = memory_format(&size, format, arguments);
    va_end(arguments);
    line_start(writer, style, indent);
    escape_line(writer->out, (Text){line, size});
    line_end(writer);
    free(line);
}
