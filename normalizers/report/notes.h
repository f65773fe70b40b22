/* The words for what is no drift: what was excused, noticed, or not compared. */
#ifndef KUBECANON_REPORT_NOTES_H
#define KUBECANON_REPORT_NOTES_H

#include "normalizers/report/line_writer.h"
#include "normalizers/report/report.h"

/* Writes the caveats, the hints and a line for each note, but for what was not compared. Most kinds
 * of note are listed only if `verbose`. */
void notes_write(LineWriter *writer, const Report *report, bool verbose);

/* Appends "Not compared: 2 hooks, which need not exist" or the like, which holds nothing that a
 * user wrote. Returns false, having appended nothing, if there is no note of this kind. */
bool notes_write_heading(Buffer *out, const Report *report, NoteKind kind);
/* Writes the notes of a kind that says what was not compared. */
void notes_write_list(LineWriter *writer, const Report *report, NoteKind kind, size_t indent);

#endif
