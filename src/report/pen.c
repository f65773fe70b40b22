#include "src/report/pen.h"

void pen_start(Pen *pen, Ink ink, size_t indent) {
    static const char *const colors[] = {
        [INK_PLAIN] = "",      [INK_HEADING] = "\033[1m",  [INK_FROM] = "\033[31m",
        [INK_TO] = "\033[32m", [INK_WARNING] = "\033[33m", [INK_ASIDE] = "\033[2m",
    };
    pen->ink = ink;
    buffer_put(pen->out, pen->color ? colors[ink] : "");
    if (pen->signs && indent && (ink == INK_FROM || ink == INK_TO)) {
        buffer_char(pen->out, ink == INK_FROM ? '-' : '+');
        indent--;
    }
    buffer_repeat(pen->out, ' ', indent);
}

void pen_end(Pen *pen) {
    buffer_put(pen->out, pen->color && pen->ink != INK_PLAIN ? "\033[0m\n" : "\n");
}

void pen_line(Pen *pen, Ink ink, size_t indent, Text text) {
    pen_start(pen, ink, indent);
    buffer_add(pen->out, text);
    pen_end(pen);
}
