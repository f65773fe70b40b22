/* Lint's findings as workflow commands, which GitHub shows beside the lines at fault. */
#include "normalizers/report/lines.h"
#include "src/base/escape.h"

/* A workflow command takes these bytes only as %XX. */
static void write_encoded(Buffer *out, Text text, const char *reserved) {
    Buffer line = {0};
    escape_line(&line, text);
    for (size_t i = 0; i < line.size; i++)
        buffer_format(out, strchr(reserved, line.data[i]) ? "%%%02X" : "%c", line.data[i]);
    buffer_free(&line);
}

static void write_finding(Buffer *out, const Finding *finding) {
    Buffer message = {0};
    entry_write_problem(&message, finding);
    Text file = text_of(finding->location.file);
    buffer_put(out, "::error file=");
    write_encoded(out, text_starts(file, "./") ? text_from(file, 2) : file, "%:,");
    if (finding->location.line)
        buffer_format(out, ",line=%zu,col=%zu", finding->location.line, finding->location.column);
    buffer_format(out, ",title=%s::", lint_check_names[finding->check]);
    write_encoded(out, buffer_text(&message), "%");
    buffer_char(out, '\n');
    buffer_free(&message);
}

void report_write_github(Buffer *out, const Report *report, ReportStyle style) {
    (void)style;
    for (size_t i = 0; i < report->findings.count; i++)
        write_finding(out, &report->findings.items[i]);
}
