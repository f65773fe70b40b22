/* A line for each object or rule that needs attention. */
#include "normalizers/report/format.h"

void report_write_names(Buffer *out, const Report *report, ReportStyle style) {
    (void)style;
    for (size_t i = 0; i < report->drifts.count; i++) {
        subject_write(out, report, report->drifts.items[i].subject);
        buffer_char(out, '\n');
    }
    for (size_t i = 0; i < report->objects.count; i++) {
        const SyncObject *object = &report->objects.items[i];
        if (!sync_holds_up(object))
            continue;
        if (report->application_count > 1)
            buffer_format(out, "%.*s ", TEXT_ARGS(object->subject.application));
        buffer_format(out, "%.*s\n", TEXT_ARGS(object->subject.identity));
    }
    for (size_t i = 0; i < report->rule_findings.count; i++)
        buffer_format(out, "%.*s %.*s\n", TEXT_ARGS(report->rule_findings.items[i].author),
                      TEXT_ARGS(report->rule_findings.items[i].term));
}
