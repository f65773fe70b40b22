/* The report for programs. The manual has each command's shape, which may gain members but never
 * lose or change one without a new version. */
#include "src/write/json.h"

#include "normalizers/report/format.h"
#include "normalizers/report/outline.h"
#include "src/value/pack.h"

#include <stdlib.h>

enum { SHAPE_VERSION = 1 };

static const char *const side_keys[SIDE_COUNT] = {"from", "to"};
static const char *const state_keys[STATE_COUNT] = {"changed", "added", "removed"};

static void add_subject(Buffer *out, Subject subject) {
    json_add_string(out, "identity", subject.identity);
    json_add_text(out, "folder", subject.folder);
    json_add_text(out, "cluster", subject.cluster);
    json_add_text(out, "application", subject.application);
    json_add_text(out, "file", subject.file);
}

static void add_change(Buffer *out, const Change *change) {
    json_add_string(out, "path", change->path);
    json_add_flag(out, "reordered", change->is_reorder);
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        const Shown *shown = &change->sides[side];
        json_open_object(out, side_keys[side]);
        json_add_bool(out, "set", shows_something(shown) && !shown->is_default);
        json_add_flag(out, "hidden", shown->is_hidden);
        json_add_value(out, shown->is_default ? "default" : "value", shown->value);
        json_close_object(out);
    }
    json_add_text(out, "manager", change->manager);
    json_add_text(out, "time", change->time);
    json_add_flag(out, "encrypted", change->is_encrypted);
    json_add_flag(out, "unknownField", change->is_unknown);
    json_add_flag(out, "restartsPods", change->restarts_pods);
    json_add_word(out, "refusal", change->refusal);
    json_add_word(out, "recreation", change->recreation);
    json_add_flag(out, "followsBump", change->follows_bump);
}

/* Adds a list that has an object for each item, whose members `add` gives. */
#define ADD_LIST(out, key, items, count, add)                                                      \
    do {                                                                                           \
        json_open_list(out, key);                                                                  \
        for (size_t at = 0; at < (count); at++) {                                                  \
            json_open_object(out, NULL);                                                           \
            add(out, &(items)[at]);                                                                \
            json_close_object(out);                                                                \
        }                                                                                          \
        json_close_list(out);                                                                      \
    } while (0)

static void add_drift(Buffer *out, const Drift *drift) {
    Arena arena = {0};
    add_subject(out, drift->subject);
    json_add_word(out, "state", state_keys[drift->state]);
    json_add_flag(out, "apiVersionsDiffer", drift->api_versions[SIDE_FROM].size);
    json_add_flag(out, "destructive", drift->loss);
    if (drift->rename) {
        SideId other = drift->state == STATE_ADDED ? SIDE_FROM : SIDE_TO;
        json_add_string(out, other == SIDE_TO ? "renamedTo" : "renamedFrom",
                        drift->rename->identities[other]);
    }
    json_add_text(out, "remark", drift->remark);
    json_add_flag(out, "unknownEffect", drift->is_unknown);
    if (drift->is_unknown)
        json_add_text(out, "edit", drift->patch);
    json_add_value(out, "body", drift->body.size ? value_unpack(&arena, drift->body.data) : NULL);
    ADD_LIST(out, "changes", drift->changes, drift->change_count, add_change);
    arena_free(&arena);
}

/* The list that each kind of note goes to, and what it calls the note's detail. */
static const struct {
    const char *list, *reason, *detail;
} note_keys[NOTE_KIND_COUNT] = {
    [NOTE_EXCUSED] = {.list = "excused", .detail = "reason"},
    [NOTE_ADMITTED] = {.list = "admitted"},
    [NOTE_IGNORED] = {.list = "ignored", .detail = "rule"},
    [NOTE_GENERATED] = {.list = "generated", .detail = "reason"},
    [NOTE_EMPTY_LIST] = {.list = "emptyLists"},
    [NOTE_MOVED] = {.list = "moved", .detail = "from"},
    [NOTE_SHARED] = {.list = "shared", .detail = "with"},
    [NOTE_CONFLICT] = {.list = "shared", .detail = "with"},
    [NOTE_FAILED] = {"notCompared", "failed", "error"},
    [NOTE_CHART] = {"notCompared", "chart", "chart"},
    [NOTE_EXCLUDED] = {"notCompared", "excluded", "excluded"},
    [NOTE_COMMAND] = {"notCompared", "command", "command"},
    [NOTE_UNFETCHED] = {"notCompared", "unfetched", "source"},
    [NOTE_PLUGIN] = {"notCompared", "plugin", "plugin"},
    [NOTE_VARIABLE] = {"notCompared", "variable", "variable"},
    [NOTE_REFUSED] = {"notCompared", "refused", "error"},
    [NOTE_BRANCH] = {"notCompared", "branch", "branch"},
    [NOTE_HOOK] = {.list = "notCompared", .reason = "hook"},
    [NOTE_UNKEPT] = {.list = "notCompared", .reason = "leftAlone"},
    [NOTE_ENCRYPTED] = {.list = "notCompared", .reason = "encrypted"},
    [NOTE_RANDOM] = {.list = "notCompared", .reason = "random"},
    [NOTE_MASKED] = {.list = "notCompared", .reason = "masked"},
    [NOTE_UNTRIED] = {"notCompared", "untried", "why"},
};

const char *note_reason(NoteKind kind) {
    return note_keys[kind].reason;
}

static void add_notes(Buffer *out, const Report *report, const char *list, bool even_if_empty) {
    size_t start = out->size;
    bool is_wanted = even_if_empty;
    json_open_list(out, list);
    for (size_t i = 0; i < report->notes.count; i++) {
        const Note *note = &report->notes.items[i];
        if (strcmp(note_keys[note->kind].list, list) != 0)
            continue;
        is_wanted = true;
        json_open_object(out, NULL);
        add_subject(out, note->subject);
        json_add_word(out, "reason", note_keys[note->kind].reason);
        json_add_text(out, "path", note->path);
        json_add_text(out, "manager", note->manager);
        if (note_keys[note->kind].detail)
            json_add_text(out, note_keys[note->kind].detail, note->detail);
        json_add_word(out, "side", note->kind == NOTE_EMPTY_LIST ? side_keys[note->side] : NULL);
        json_add_flag(out, "differs", note->kind == NOTE_CONFLICT);
        json_close_object(out);
    }
    json_close_list(out);
    out->size = is_wanted ? out->size : start;
}

static void add_applications(Buffer *out, const Report *report) {
    json_open_list(out, "applications");
    for (size_t start = 0; start < report->drifts.count;) {
        Group group = group_at(report, start);
        json_open_object(out, NULL);
        for (State state = 0; state < STATE_COUNT; state++)
            json_add_count(out, state_keys[state], group.counts[state]);
        json_add_text(out, "cluster", group.cluster);
        json_add_text(out, "application", group.application);
        json_close_object(out);
        start = group.end;
    }
    json_close_list(out);
}

static void add_stake(Buffer *out, const Stake *stake) {
    json_add_word(out, "class", stake_class_names[stake->class]);
    add_subject(out, stake->subject);
    json_add_text(out, "outcome", stake->outcome);
    json_add_text(out, "detail", stake->detail);
}

static void add_move(Buffer *out, const Move *move) {
    json_add_word(out, "kind", move_kind_names[move->kind]);
    json_add_string(out, "name", move->name);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        json_add_string(out, side_keys[side], move->versions[side]);
    json_add_bool(out, "major", move->is_major);
    add_subject(out, move->subject);
}

/* What is held comes last among the stakes. */
static void add_stakes(Buffer *out, const Report *report) {
    size_t held = report_count_stakes(report, STAKE_HELD);
    size_t count = report->stakes.count - held;
    json_add_bool(out, "routine", report->is_routine);
    ADD_LIST(out, "stakes", report->stakes.items, count, add_stake);
    if (held)
        ADD_LIST(out, "held", report->stakes.items + count, held, add_stake);
    ADD_LIST(out, "versions", report->moves.items, report->moves.count, add_move);
    if (!report->server.release)
        return;
    json_open_object(out, "localServer");
    json_add_count(out, "minorVersion", report->server.release);
    json_add_count(out, "tried", report->server.objects);
    json_close_object(out);
}

static void add_drifts(Buffer *out, const Report *report, ReportStyle style) {
    json_add_bool(out, "drift", report->drifts.count);
    if (!report->against_live)
        add_stakes(out, report);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        json_add_word(out, side_keys[side], report_side_name(report, side));
    json_open_object(out, "summary");
    for (State state = 0; state < STATE_COUNT; state++)
        json_add_count(out, state_keys[state], report_count_state(report, state));
    json_add_count(out, "inSync", report->in_sync);
    if (report_is_of_revisions(report))
        json_add_count(out, "unknownEffect", report_count_unknown(report));
    json_add_count(out, "excused", report_count_notes(report, NOTE_EXCUSED));
    json_add_count(out, "generated", report_count_notes(report, NOTE_GENERATED));
    json_close_object(out);
    if (report->is_repository)
        add_applications(out, report);
    ADD_LIST(out, "objects", report->drifts.items, report->drifts.count, add_drift);
    add_notes(out, report, "excused", true);
    add_notes(out, report, "emptyLists", true);
    add_notes(out, report, "generated", true);
    add_notes(out, report, "admitted", false);
    add_notes(out, report, "ignored", style.verbose);
    add_notes(out, report, "moved", report->is_repository);
    add_notes(out, report, "shared", report->is_repository);
}

static void add_cause(Buffer *out, const Cause *cause, Text explanation) {
    json_add_word(out, "cause", cause ? cause->name : NULL);
    json_add_text(out, "explanation", explanation);
}

static void add_sync_field(Buffer *out, const SyncObject *object, const SyncField *field) {
    static const char *const kinds[CURE_KIND_COUNT] = {"sync", "manifest", "mode", "ignore"};
    add_change(out, &field->change);
    json_add_word(out, "verdict", field->is_real ? "real" : "spurious");
    add_cause(out, field->cause, field->explanation);
    json_add_text(out, "pinnedBy", field->pins);
    json_open_list(out, "cures");
    for (size_t rank = 0; rank < CURE_KIND_COUNT; rank++) {
        CureKind kind = sync_cure_at(object, field, rank);
        if (!field->cures[kind].size)
            continue;
        json_open_object(out, NULL);
        json_add_word(out, "kind", kinds[kind]);
        json_add_text(out, "text", field->cures[kind]);
        json_close_object(out);
    }
    json_close_list(out);
}

static void add_obstacle(Buffer *out, const Obstacle *obstacle) {
    if (!obstacle->cause)
        return;
    json_open_object(out, "obstacle");
    add_cause(out, obstacle->cause, obstacle->explanation);
    json_add_text(out, "cure", obstacle->cure);
    json_close_object(out);
}

static void add_sync_application(Buffer *out, const SyncApplication *application) {
    json_add_string(out, "application", application->name);
    add_obstacle(out, &application->obstacle);
}

static void add_sync_object(Buffer *out, const SyncObject *object) {
    add_subject(out, object->subject);
    json_add_word(out, "status", sync_status_names[object->status]);
    json_add_word(out, "mode", object->mode);
    add_cause(out, object->cause, object->explanation);
    json_add_text(out, "cure", object->cure);
    add_obstacle(out, &object->obstacle);
    json_add_word(out, "argocdSays", object->reported);
    json_add_flag(out, "tolerated", object->is_tolerated);
    json_add_text(out, "uncertain", object->caveat);
    json_open_list(out, "fields");
    for (size_t i = 0; i < object->field_count; i++) {
        json_open_object(out, NULL);
        add_sync_field(out, object, &object->fields[i]);
        json_close_object(out);
    }
    json_close_list(out);
    ADD_LIST(out, "overlooked", object->overlooked, object->overlooked_count, add_change);
    json_add_value(out, "ignoreDifferences", object->ignore_entry);
    json_add_flag(out, "respectIgnoreDifferences", object->entry_needs_respect);
}

static void add_sync_objects(Buffer *out, const Report *report) {
    static const char *const keys[SYNC_STATUS_COUNT] = {"synced", "outOfSync", "unknown",
                                                        "leftOut"};
    SyncTotals totals = sync_report_totals(report);
    SyncStatus verdict = sync_report_status(report);
    bool is_unproven = verdict == SYNC_SYNCED && report_is_incomplete(report);
    json_add_word(out, "status", sync_status_names[is_unproven ? SYNC_UNKNOWN : verdict]);
    json_open_object(out, "summary");
    for (SyncStatus status = 0; status < SYNC_STATUS_COUNT; status++)
        json_add_count(out, keys[status], sync_report_count(report, status));
    json_add_count(out, "real", totals.real);
    json_add_count(out, "spurious", totals.spurious);
    json_add_count(out, "overlooked", totals.overlooked);
    json_close_object(out);
    if (report->applications.count) {
        ServerDiffGain gain = sync_report_server_diff_gain(report);
        ADD_LIST(out, "applications", report->applications.items, report->applications.count,
                 add_sync_application);
        json_open_object(out, "curedByServerSideDiff");
        json_add_count(out, "applications", gain.cured_applications);
        json_add_count(out, "objects", gain.cured_objects);
        json_close_object(out);
    }
    ADD_LIST(out, "objects", report->objects.items, report->objects.count, add_sync_object);
}

static void add_rule_finding(Buffer *out, const RuleFinding *finding) {
    json_add_string(out, "rule", finding->author);
    json_add_text(out, "term", finding->term);
    json_add_text(out, "application", finding->application);
    add_cause(out, finding->cause, finding->explanation);
    ADD_LIST(out, "objects", finding->hidden, finding->hidden_count, add_sync_object);
}

static void add_rank(Buffer *out, const CauseRank *rank) {
    json_add_count(out, "applications", rank->applications);
    json_add_count(out, "count", rank->places);
    add_cause(out, rank->cause, text_of(rank->cause->summary));
}

static void add_argocd(Buffer *out, const Report *report) {
    if (report->kind == REPORT_AUDIT) {
        json_add_count(out, "reviewed", report->term_count);
        ADD_LIST(out, "findings", report->rule_findings.items, report->rule_findings.count,
                 add_rule_finding);
    } else {
        add_sync_objects(out, report);
    }
    CauseRanks ranks = sync_report_rank(report);
    ADD_LIST(out, "causes", ranks.items, ranks.count, add_rank);
    free(ranks.items);
}

static void write_document(Buffer *out, const Report *report, ReportStyle style) {
    json_begin_record(out);
    json_add_count(out, "version", SHAPE_VERSION);
    json_add_word(out, "title", style.title);
    json_add_flag(out, "incomplete", report_is_incomplete(report) || report_is_empty(report));
    if (report_is_of_argocd(report))
        add_argocd(out, report);
    else
        add_drifts(out, report, style);
    add_notes(out, report, "notCompared", report->is_repository);
    if (report->targets.count) {
        json_open_list(out, "targets");
        for (size_t i = 0; i < report->targets.count; i++)
            json_add_word(out, NULL, report->targets.items[i]);
        json_close_list(out);
    }
    json_open_list(out, "hints");
    for (size_t i = 0; i < report->hints.count; i++)
        json_add_word(out, NULL, report->hints.items[i]);
    json_close_list(out);
    json_end_record(out);
}

static void write_finding(Buffer *out, const Finding *finding) {
    json_begin_record(out);
    json_add_word(out, "check", lint_check_names[finding->check]);
    json_add_word(out, "file", finding->location.file);
    if (finding->location.line) {
        json_add_count(out, "line", finding->location.line);
        json_add_count(out, "column", finding->location.column);
    }
    add_subject(out, finding->subject);
    json_add_text(out, "path", finding->path);
    json_add_text(out, "problem", finding->problem);
    json_add_text(out, "fix", finding->fix);
    json_end_record(out);
}

static void add_stamp_change(Buffer *out, const Change *change) {
    bool is_removed = !shows_something(&change->sides[SIDE_FROM]);
    json_add_string(out, "path", change->path);
    json_add_flag(out, "removed", is_removed);
    if (is_removed)
        return;
    json_add_value(out, "value", change->sides[SIDE_FROM].value);
    json_add_string(out, "manager", change->manager);
    json_add_string(out, "time", change->time);
}

static void write_verdict(Buffer *out, const Verdict *verdict) {
    json_begin_record(out);
    add_subject(out, verdict->subject);
    json_add_word(out, "state", verdict_state_names[verdict->state]);
    json_add_word(out, "reason", verdict->reason);
    if (verdict->changes.count)
        ADD_LIST(out, "changes", verdict->changes.items, verdict->changes.count, add_stamp_change);
    json_end_record(out);
}

/* lint and verify print a line for each finding, and the other commands one document. */
void report_write_json(Buffer *out, const Report *report, ReportStyle style) {
    for (size_t i = 0; i < report->findings.count; i++)
        write_finding(out, &report->findings.items[i]);
    for (size_t i = 0; i < report->verdicts.count; i++)
        write_verdict(out, &report->verdicts.items[i]);
    if (report->kind != REPORT_LINT && report->kind != REPORT_STAMPS)
        write_document(out, report, style);
}
