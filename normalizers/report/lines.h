/* The words of a report for people. Each section is written here once: the text format prints its
 * lines, and Markdown puts them in code blocks. */
#ifndef KUBECANON_REPORT_LINES_H
#define KUBECANON_REPORT_LINES_H

#include "normalizers/report/format.h"
#include "normalizers/report/outline.h"

enum { COLUMN_GAP = 3 };

typedef enum { LINE_PLAIN, LINE_HEADING, LINE_FROM, LINE_TO, LINE_WARNING, LINE_ASIDE } LineStyle;

typedef struct {
    Buffer *out;
    bool color;
    bool signs;    /* starts the lines of the two sides with - and +, which GitHub colours */
    bool is_brief; /* see report_is_brief */
    LineStyle style;
} LineWriter;

/* The style of a line of a unified diff, by its first character. */
static inline LineStyle line_style_of(char sign) {
    return sign == '-' ? LINE_FROM : sign == '+' ? LINE_TO : sign == '@' ? LINE_ASIDE : LINE_PLAIN;
}

/* The text of the line goes to `out` between the two calls. */
void line_start(LineWriter *writer, LineStyle style, size_t indent);
void line_end(LineWriter *writer);

/* Appends a cell of a table, and the space up to the next. line_widen finds a column's width. */
void line_write_cell(Buffer *out, Text text, size_t width);
void line_widen(size_t *width, Text text);

/* Writes a whole line, which must be fit for a terminal already. */
void line_write(LineWriter *writer, LineStyle style, size_t indent, Text text);
/* Writes a whole line as printf would, and makes it fit for a terminal. */
void line_format(LineWriter *writer, LineStyle style, size_t indent, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Writes a change's path and its two values. Against a cluster it adds what applying it does, which
 * between revisions the stakes say. */
void change_write(LineWriter *writer, const Report *report, const Change *change);

/* Whether the change is only to a description in a CRD's schema. */
bool schema_change_is_prose(const Change *change);
/* Writes one line for a change in a CRD's schema, and says whether it needs no values below it.
 * Returns false, having written nothing, for any other change. */
bool schema_change_write(LineWriter *writer, const Change *change, size_t indent, bool *is_whole);

/* As change_write, with a line for who set the live value if that is known. */
void change_write_with_author(LineWriter *writer, const Report *report, const Change *change);

static inline bool change_has_author(const Change *change) {
    return change->manager.size || change->origin;
}

/* Appends "set by MANAGER at TIME" or the like, or nothing if the change has no author. */
void change_write_author(Buffer *out, const Change *change);

/* Writes the entry's objects and their changes, but no body. None of its lines is empty. */
void entry_write(LineWriter *writer, const Report *report, const Entry *entry);

/* Writes the body of an added or removed object as YAML. Returns how many lines it left out. */
size_t entry_write_body(LineWriter *writer, const Drift *drift, size_t indent, size_t most_lines);

/* Writes a line for each object of a repeat, which says where it is. */
void entry_write_places(LineWriter *writer, const Report *report, const Repeat *repeat);

/* Against a cluster, writes a line for each removal that takes more than the object with it. */
void entry_write_losses(LineWriter *writer, const Report *report);

/* Writes the one line for all labels and checksums that follow a bump, if there are any. */
void entry_write_followers(LineWriter *writer, const Report *report);

/* Writes a line for each stake. Unless `verbose`, a long run of harmless ones is cut short. */
void stakes_write(LineWriter *writer, const Report *report, bool verbose);
/* Writes the table of the images and charts that move. */
void stakes_write_moves(LineWriter *writer, const Report *report);
/* The end of the run of stakes from `start` on that say the same, of any object or of just one. */
size_t stakes_run_end(const Report *report, size_t start, bool of_one_object);
/* The end of the run of moves from `start` on between the same versions, of any name or of one. */
size_t stakes_moves_end(const Report *report, size_t start, bool of_one_name);
/* "major", "other image" or "". */
const char *stakes_move_warning(const Move *move);
/* Appends the clusters or folders of a run of stakes, or of moves, if the report has several. */
void stakes_write_places(Buffer *out, const Report *report, const Subject *first, size_t count,
                         size_t stride);
/* A version with its digest cut short, which lasts until `scratch` next changes. */
Text stakes_short_version(Buffer *scratch, Text version);

/* Appends "IDENTITY PATH: PROBLEM; FIX" for a finding of lint, not yet escaped. */
void entry_write_problem(Buffer *out, const Finding *finding);

/* Chains the objects that share a cause. */
typedef struct {
    size_t next;  /* the index of the next such object, or 0 */
    bool follows; /* an earlier one is shown in its place */
} SyncLink;

/* The entries of a report on Argo CD. It borrows the report, until sync_entries_free. */
typedef struct {
    const Report *report;
    bool verbose;
    SyncLink *links; /* one for each object */
} SyncEntries;

void sync_entries_open(SyncEntries *entries, const Report *report, bool verbose);
void sync_entries_free(SyncEntries *entries);
/* Writes the application, object or ignore rule of this number, which may take no line. Returns
 * false past the last. */
bool sync_entry_write(LineWriter *writer, const SyncEntries *entries, size_t index);

/* These write the table by application and cause, and that of causes, if the report asks for them.
 */
void sync_write_applications(LineWriter *writer, const Report *report);
void sync_write_ranks(LineWriter *writer, const Report *report);
/* Writes what server-side diff would cure and cost, if it would cure anything. */
void sync_write_server_diff(LineWriter *writer, const Report *report);

/* Writes the caveats, the hints and a line for each note, but for what was not compared. Most kinds
 * of note are listed only if `verbose`. */
void notes_write(LineWriter *writer, const Report *report, bool verbose);

/* Appends "Not compared: 2 hooks, which need not exist" or the like, which holds nothing that a
 * user wrote. Returns false, having appended nothing, if there is no note of this kind. */
bool notes_write_heading(Buffer *out, const Report *report, NoteKind kind, bool verbose);
/* Whether notes_write_list has anything to add to that heading. */
bool notes_have_list(const Report *report, NoteKind kind, bool verbose);
/* Writes the notes of a kind that says what was not compared. Unless `verbose`, it only counts
 * those that the change does not touch. */
void notes_write_list(LineWriter *writer, const Report *report, NoteKind kind, size_t indent,
                      bool verbose);

/* What a report calls a state: "changed", "added" and "removed", or their like against a cluster.
 */
const char *summary_state_name(const Report *report, State state);

/* Appends the verdict, which holds nothing that a user wrote. */
void summary_write_verdict(Buffer *out, const Report *report);
/* Appends sentences that count what was excused or passed over, each after a space. */
void summary_write_notes(Buffer *out, const Report *report);

#endif
