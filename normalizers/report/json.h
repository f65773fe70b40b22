/* The parts that the JSON reports share. */
#ifndef KUBECANON_REPORT_JSON_H
#define KUBECANON_REPORT_JSON_H

#include "normalizers/report/report.h"

/* Each of these adds a member to an object that has one already, or nothing if it would be empty.
 */
void json_add_text(Buffer *out, const char *key, Text text);
void json_add_flag(Buffer *out, const char *key, bool flag);

/* Starts an object with a change's members, and leaves it open. */
void json_open_change(Buffer *out, const Change *change);

#endif
