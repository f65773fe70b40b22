/* The counts that sum a report up. */
#ifndef KUBECANON_REPORT_SUMMARY_H
#define KUBECANON_REPORT_SUMMARY_H

#include "normalizers/report/report.h"

/* What a report calls a state: "changed", "added" and "removed", or their like against a cluster.
 */
const char *summary_state_name(const Report *report, State state);

/* Appends the verdict, which holds nothing that a user wrote. */
void summary_write_verdict(Buffer *out, const Report *report);
/* Appends sentences that count what was excused or passed over, each after a space. */
void summary_write_notes(Buffer *out, const Report *report);

#endif
