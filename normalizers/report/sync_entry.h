/* The lines about Argo CD's verdict, which the text format prints and Markdown puts in code blocks.
 */
#ifndef KUBECANON_REPORT_SYNC_ENTRY_H
#define KUBECANON_REPORT_SYNC_ENTRY_H

#include "normalizers/report/line_writer.h"
#include "normalizers/report/report.h"

/* Writes the object or ignore rule of this number, which may take no line. Returns false past the
 * last. */
bool sync_entry_write(LineWriter *writer, const Report *report, size_t index, bool verbose);
/* Writes the table of causes, if the report asks for one. */
void sync_entry_write_ranks(LineWriter *writer, const Report *report);

#endif
