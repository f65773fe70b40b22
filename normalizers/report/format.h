/* The formats that a report is printed in. Each has a file in this folder, and a row in format.c.
 */
#ifndef KUBECANON_REPORT_FORMAT_H
#define KUBECANON_REPORT_FORMAT_H

#include "normalizers/report/report.h"

typedef struct {
    bool color, verbose;
    const char *title; /* may be NULL */
} ReportStyle;

typedef void ReportWriter(Buffer *out, const Report *report, ReportStyle style);
ReportWriter report_write_text, report_write_unified, report_write_markdown, report_write_json,
    report_write_names, report_write_ignore_differences, report_write_github,
    report_write_prometheus;

typedef struct {
    const char *name; /* as -o takes it */
    ReportWriter *write;
    bool omits_notes; /* it has no room for them, so a host says report_write_warnings beside it */
} ReportFormat;

/* The format of this name, which must be one. */
const ReportFormat *report_format(const char *name);

/* What the formats for programs call a kind of note that says what was not compared. */
const char *note_reason(NoteKind kind);

/* Appends a line, after `prefix`, for each thing that was not compared, and for each that Argo CD's
 * verdict depends on. */
void report_write_warnings(Buffer *out, const Report *report, const char *prefix);

#endif
