/* The lines about objects, which the text format prints and Markdown puts in code blocks. */
#ifndef KUBECANON_REPORT_ENTRY_H
#define KUBECANON_REPORT_ENTRY_H

#include "normalizers/report/line_writer.h"
#include "normalizers/report/outline.h"

/* Writes the entry's objects and their changes, but no body. None of its lines is empty. */
void entry_write(LineWriter *writer, const Report *report, const Entry *entry);

/* Writes the body of an added or removed object as YAML. Returns how many lines it left out. */
size_t entry_write_body(LineWriter *writer, const Drift *drift, size_t indent, size_t most_lines);

/* Writes a line for each object of a repeat, which says where it is. */
void entry_write_places(LineWriter *writer, const Report *report, const Repeat *repeat);

/* Writes a line for each removal that takes more than the object with it. */
void entry_write_losses(LineWriter *writer, const Report *report);

/* Appends "IDENTITY PATH: PROBLEM; FIX" for a finding of lint, not yet escaped. */
void entry_write_problem(Buffer *out, const Finding *finding);

#endif
