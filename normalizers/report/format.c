#include "normalizers/report/format.h"

static const ReportFormat formats[] = {
    {"text", report_write_text, false},
    {"unified", report_write_unified, false},
    {"markdown", report_write_markdown, false},
    {"json", report_write_json, false},
    {"name", report_write_names, true},
    {"ignore-differences", report_write_ignore_differences, true},
    {"github", report_write_github, true},
    {"prometheus", report_write_prometheus, true},
};

const ReportFormat *report_format(const char *name) {
    const ReportFormat *format = formats;
    while (strcmp(format->name, name) != 0)
        format++;
    return format;
}
