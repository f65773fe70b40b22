#include "normalizers/report/report.h"

#include "normalizers/schema/builtin.h"
#include "src/base/escape.h"

#include <stdarg.h>
#include <stdlib.h>

const char *const lint_check_names[] = {
    [LINT_UNKNOWN_FIELD] = "unknown-field",
    [LINT_WRONG_TYPE] = "wrong-type",
    [LINT_API_VERSION] = "api-version",
    [LINT_REPEATED_OBJECT] = "repeated-object",
    [LINT_AUTOSCALED_REPLICAS] = "autoscaled-replicas",
    [LINT_UNSENT_NULL] = "unsent-null",
    [LINT_OUT_OF_SYNC] = "out-of-sync",
    [LINT_TOO_LARGE] = "too-large",
    [LINT_REFUSED] = "refused",
    NULL,
};

const char *const stake_class_names[] = {"destroy", "refuse", "access", "restart", "unknown", NULL};
const char *const verdict_state_names[VERDICT_COUNT] = {"in-sync", "drifted", "cannot-verify",
                                                        "unstamped", "passed-over"};
const char *const move_kind_names[] = {"chart", "source", "image"};

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int compare_subjects(const Subject *a, const Subject *b) {
    int order = text_compare(a->cluster, b->cluster);
    order = order ? order : text_compare(a->application, b->application);
    order = order ? order : text_compare(a->folder, b->folder);
    order = order ? order : text_compare(a->identity, b->identity);
    return order ? order : text_compare(a->file, b->file);
}

static int compare_drifts(const void *a, const void *b) {
    const Drift *first = a;
    const Drift *second = b;
    int order = compare_subjects(&first->subject, &second->subject);
    order = order ? order : (int)first->state - (int)second->state;
    return order ? order : compare_sizes(first->order, second->order);
}

static int compare_notes(const void *a, const void *b) {
    const Note *first = a;
    const Note *second = b;
    int order = compare_subjects(&first->subject, &second->subject);
    order = order ? order : text_compare(first->path, second->path);
    order = order ? order : (int)first->kind - (int)second->kind;
    return order ? order : text_compare(first->detail, second->detail);
}

static int compare_objects(const void *a, const void *b) {
    return compare_subjects(&((const SyncObject *)a)->subject, &((const SyncObject *)b)->subject);
}

static int compare_findings(const void *a, const void *b) {
    const Finding *first = a;
    const Finding *second = b;
    int order = strcmp(first->location.file, second->location.file);
    order = order ? order : compare_sizes(first->location.line, second->location.line);
    order = order ? order : compare_sizes(first->location.column, second->location.column);
    order = order ? order : text_compare(first->subject.identity, second->subject.identity);
    order = order ? order : text_compare(first->path, second->path);
    order = order ? order : compare_subjects(&first->subject, &second->subject);
    order = order ? order : (int)first->check - (int)second->check;
    return order ? order : text_compare(first->problem, second->problem);
}

/* The same stake in several objects or clusters stands together. */
static int compare_stakes(const void *a, const void *b) {
    const Stake *first = a;
    const Stake *second = b;
    int order = (int)first->class - (int)second->class;
    order = order ? order : text_compare(first->outcome, second->outcome);
    order = order ? order : text_compare(first->detail, second->detail);
    order = order ? order : text_compare(first->subject.identity, second->subject.identity);
    return order ? order : compare_subjects(&first->subject, &second->subject);
}

int move_compare(const Move *a, const Move *b) {
    int order = (int)b->is_major - (int)a->is_major;
    order = order ? order : (int)b->is_replaced - (int)a->is_replaced;
    order = order ? order : (int)a->kind - (int)b->kind;
    order = order ? order : text_compare(a->name, b->name);
    order = order ? order : text_compare(a->versions[SIDE_FROM], b->versions[SIDE_FROM]);
    return order ? order : text_compare(a->versions[SIDE_TO], b->versions[SIDE_TO]);
}

static int compare_moves(const void *a, const void *b) {
    int order = move_compare(a, b);
    return order ? order
                 : compare_subjects(&((const Move *)a)->subject, &((const Move *)b)->subject);
}

static void sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *)) {
    if (count)
        qsort(items, count, size, compare);
}

/* Returns how many items are left. */
static size_t sort_unique(void *items, size_t count, size_t size,
                          int (*compare)(const void *, const void *)) {
    char *bytes = items;
    size_t kept = 0;
    sort(items, count, size, compare);
    for (size_t i = 0; i < count; i++)
        if (!kept || compare(bytes + (kept - 1) * size, bytes + i * size))
            memmove(bytes + kept++ * size, bytes + i * size, size);
    return kept;
}

void report_sort(Report *report) {
    Note *notes = report->notes.items;
    sort(report->drifts.items, report->drifts.count, sizeof(Drift), compare_drifts);
    sort(report->objects.items, report->objects.count, sizeof(SyncObject), compare_objects);
    sort(notes, report->notes.count, sizeof(Note), compare_notes);
    words_sort(&report->hints, 0);
    /* Both sides of a comparison may give the same note. */
    size_t kept = 0;
    for (size_t i = 0; i < report->notes.count; i++)
        if (!kept || notes[i].kind < NOTE_MOVED || compare_notes(&notes[kept - 1], &notes[i]))
            notes[kept++] = notes[i];
    report->notes.count = kept;
    /* Overlays below one PATH each repeat what is wrong with their base. */
    report->findings.count = sort_unique(report->findings.items, report->findings.count,
                                         sizeof(Finding), compare_findings);
    report->stakes.count =
        sort_unique(report->stakes.items, report->stakes.count, sizeof(Stake), compare_stakes);
    report->moves.count =
        sort_unique(report->moves.items, report->moves.count, sizeof(Move), compare_moves);
}

void report_absorb(Report *report, Report *part) {
    report->in_sync += part->in_sync;
    for (size_t i = 0; i < part->drifts.count; i++)
        VECTOR_PUSH(report->drifts) = part->drifts.items[i];
    for (size_t i = 0; i < part->notes.count; i++)
        VECTOR_PUSH(report->notes) = part->notes.items[i];
    for (size_t i = 0; i < part->hints.count; i++)
        report_hint(report, "%s", part->hints.items[i]);
    arena_adopt(&report->arena, &part->arena);
    part->in_sync = part->drifts.count = part->notes.count = part->hints.count = 0;
}

void report_hint(Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = 0;
    char *hint = memory_format(&size, format, arguments);
    va_end(arguments);
    if (!words_contain(&report->hints, hint))
        VECTOR_PUSH(report->hints) = arena_text(&report->arena, (Text){hint, size}).data;
    free(hint);
}

void report_hint_release(Report *report, unsigned release) {
    if (release > NEWEST_RELEASE)
        report_hint(report,
                    "Kubernetes 1.%u is newer than 1.%d, the last that this kubecanon knows, so a "
                    "new default may show as a difference",
                    release, NEWEST_RELEASE);
}

static Text keep_escaped(Report *report, Text text) {
    Buffer line = {0};
    escape_line(&line, text);
    return arena_take(&report->arena, &line);
}

void report_add_stake(Report *report, StakeClass class, Subject subject, const char *outcome,
                      Text detail) {
    Stake stake = {class, subject, keep_escaped(report, text_of(outcome)),
                   keep_escaped(report, detail)};
    VECTOR_PUSH(report->stakes) = stake;
}

void report_free(Report *report) {
    free(report->stakes.items);
    free(report->moves.items);
    free(report->drifts.items);
    for (size_t i = 0; i < report->verdicts.count; i++)
        free(report->verdicts.items[i].changes.items);
    free(report->verdicts.items);
    free(report->objects.items);
    free(report->applications.items);
    free(report->rule_findings.items);
    free(report->findings.items);
    free(report->notes.items);
    free((void *)report->hints.items);
    arena_free(&report->arena);
}

const char *report_side_name(const Report *report, SideId side) {
    if (report->against_live)
        return side == SIDE_FROM ? "live" : "desired";
    return side == SIDE_FROM ? "old" : "new";
}

size_t report_count_state(const Report *report, State state) {
    size_t count = 0;
    for (size_t i = 0; i < report->drifts.count; i++)
        count += report->drifts.items[i].state == state;
    return count;
}

size_t report_count_unknown(const Report *report) {
    size_t count = 0;
    for (size_t i = 0; i < report->drifts.count; i++)
        count += report->drifts.items[i].is_unknown;
    return count;
}

size_t report_count_stakes(const Report *report, StakeClass class) {
    size_t count = 0;
    for (size_t i = 0; i < report->stakes.count; i++)
        count += report->stakes.items[i].class == class;
    return count;
}

size_t report_count_notes(const Report *report, NoteKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < report->notes.count; i++)
        count += report->notes.items[i].kind == kind;
    return count;
}

bool report_is_of_revisions(const Report *report) {
    return report->is_repository && !report->against_live;
}

bool report_is_incomplete(const Report *report) {
    size_t unrendered =
        report_count_notes(report, NOTE_CHART) + report_count_notes(report, NOTE_EXCLUDED) +
        report_count_notes(report, NOTE_UNFETCHED) + report_count_notes(report, NOTE_PLUGIN) +
        report_count_notes(report, NOTE_MASKED);
    return report_count_notes(report, NOTE_FAILED) || (report_is_of_argocd(report) && unrendered);
}

bool report_is_empty(const Report *report) {
    if (report_is_of_argocd(report))
        return !report->judged_count && !report_count_notes(report, NOTE_FAILED);
    return report->kind == REPORT_DRIFT && !report->in_sync && !report->drifts.count &&
           !report->passes_over_some && !report_count_notes(report, NOTE_HOOK) &&
           !report_count_notes(report, NOTE_FAILED);
}

bool report_has_findings(const Report *report) {
    return report->drifts.count || report->rule_findings.count || report->findings.count ||
           report_count_stakes(report, STAKE_REFUSE) || sync_report_status(report) != SYNC_SYNCED;
}

void subject_write(Buffer *out, const Report *report, Subject subject) {
    if (report->has_several_clusters && subject.cluster.size)
        buffer_format(out, "%.*s: ", TEXT_ARGS(subject.cluster));
    if (subject.folder.size)
        buffer_format(out, "%.*s: ", TEXT_ARGS(subject.folder));
    buffer_add(out, subject.identity);
}
