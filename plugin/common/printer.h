/* Prints a report in the format that -o names. */
#ifndef KUBECANON_PRINTER_H
#define KUBECANON_PRINTER_H

#include "plugin/common/session.h"

typedef struct {
    const ReportFormat *format;
    ReportStyle style;
    const char *json_path; /* of --json-out, or NULL */
} Printer;

/* `formats` names those that the command has, its default first, and ends with NULL. */
bool printer_choose(Printer *printer, const Session *session, const char *const *formats,
                    Error *error);
/* Prints the report, and says on standard error what its format has no room for. */
bool printer_print(const Printer *printer, const Report *report, Error *error);

#endif
