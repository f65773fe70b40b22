/* The log: a line of JSON on standard output for each event. What a check says in round after round
 * is logged only in the first. */
#ifndef KUBECANON_MONITOR_JOURNAL_H
#define KUBECANON_MONITOR_JOURNAL_H

#include "src/base/table.h"
#include "src/value/value.h"

/* Logs an event with a text for people. `check` may be NULL. */
void journal_say(const char *event, const char *check, Text message);

/* What the last round said. All zero is empty, and its owner calls journal_free. */
typedef struct {
    Arena arena;
    Table lines; /* each with the series that counts it, as a C string */
} Journal;

/* Logs each line of a check's standard error that the round before did not have. */
void journal_messages(Journal *journal, const char *check, Text err);
/* Logs each drifted object that is new in the output of `drift -o prometheus -v`. Gives the
 * series, as last seen, of the known drift that this round could not look at. The caller frees it.
 */
Buffer journal_drifts(Journal *journal, Text out);
void journal_free(Journal *journal);

#endif
