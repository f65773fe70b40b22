/* One change, as a person reads it. */
#ifndef KUBECANON_CHANGE_H
#define KUBECANON_CHANGE_H

#include "normalizers/report/line_writer.h"
#include "normalizers/report/report.h"

/* Writes its path, its two values, and whether the server will refuse it. */
void change_write(LineWriter *writer, const Report *report, const Change *change);

static inline bool change_has_author(const Change *change) {
    return change->manager.size || change->origin;
}

/* Appends "set by MANAGER at TIME" or the like, or nothing if it has no author. */
void change_write_author(Buffer *out, const Change *change);

#endif
