/* The tables that open a comment between revisions. Together they fit a screen, and the rows that
 * do not are folded. */
#ifndef KUBECANON_REPORT_MARKDOWN_STAKES_H
#define KUBECANON_REPORT_MARKDOWN_STAKES_H

#include "normalizers/report/report.h"

/* The folded rows of each table take about `most_bytes` at most. */
void markdown_write_stakes(Buffer *out, const Report *report, size_t most_bytes);

#endif
