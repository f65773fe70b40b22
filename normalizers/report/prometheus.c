/* Gauges in Prometheus' text format. They count objects, and hold no value of any field. */
#include "normalizers/deployers/deployers.h"
#include "normalizers/report/format.h"
#include "src/write/json.h"

#include <stdlib.h>

enum { MOST_SERIES = 1000, MOST_OVERFLOWS = 100, LONGEST_LABEL = 400, MOST_PATHS = 20 };

/* One thing that a gauge counts. */
typedef struct {
    Text labels;
    Text overflow; /* the labels without the cluster and the application */
    Text record;   /* a line of JSON, or nothing */
} Counted;

/* One metric while it is being counted. */
typedef struct {
    bool is_verbose;
    Arena arena;
    VECTOR(Counted) members;
} Gauge;

typedef struct {
    const char *name;
    Text value;
} Label;

static const char *const state_names[STATE_COUNT] = {
    [STATE_CHANGED] = "changed", [STATE_ADDED] = "missing", [STATE_REMOVED] = "extra"};

/* An identity starts with KIND.GROUP/ or KIND/. */
static Text kind_of(Subject subject) {
    Text type = text_split(&subject.identity, '/');
    return text_split(&type, '.');
}

/* To Prometheus, an empty label is the same as none. */
static void write_label(Buffer *out, Label label) {
    if (!label.value.size)
        return;
    buffer_format(out, "%s%s=\"", out->size ? "," : "", label.name);
    for (Text rest = text_clip(label.value, LONGEST_LABEL); rest.size;) {
        size_t size = text_character_size(rest);
        if (*rest.data == '\\' || *rest.data == '"' || *rest.data == '\n')
            buffer_format(out, "\\%c", *rest.data == '\n' ? 'n' : *rest.data);
        else
            buffer_add(out, size ? (Text){rest.data, size} : text_of("?"));
        rest = text_from(rest, size ? size : 1);
    }
    buffer_char(out, '"');
}

static Text take_labels(Gauge *gauge, Buffer *labels, Subject subject, const Label *more) {
    write_label(labels, (Label){"kind", kind_of(subject)});
    for (; more->name; more++)
        write_label(labels, *more);
    return arena_take(&gauge->arena, labels);
}

/* `more` ends with a label that has no name. */
static void gauge_count(Gauge *gauge, Subject subject, const Label *more) {
    Buffer labels = {0};
    Buffer overflow = {0};
    write_label(&labels, (Label){"cluster", subject.cluster});
    write_label(&labels, (Label){"application", subject.application});
    write_label(&overflow, (Label){"overflow", text_of("true")});
    Counted member = {take_labels(gauge, &labels, subject, more),
                      take_labels(gauge, &overflow, subject, more), text_of("")};
    VECTOR_PUSH(gauge->members) = member;
}

/* Takes over a record about what was counted last. Names of objects and paths have no bound, so
 * they are no labels, but comments below their series. The monitor logs them. */
static void gauge_explain(Gauge *gauge, Buffer *record) {
    json_end_record(record);
    if (gauge->is_verbose)
        gauge->members.items[gauge->members.count - 1].record = arena_take(&gauge->arena, record);
    else
        buffer_free(record);
}

static void write_heading(Buffer *out, const char *name, const char *help) {
    buffer_format(out, "# HELP %s %s\n# TYPE %s gauge\n", name, help, name);
}

static int by_labels(const void *a, const void *b) {
    const Counted *first = a;
    const Counted *second = b;
    int order = text_compare(first->labels, second->labels);
    return order ? order : text_compare(first->record, second->record);
}

/* Writes at most `most` series of the members from `at` on, and gives the first that is left. */
static size_t write_series(Gauge *gauge, Buffer *out, const char *name, size_t at, size_t most) {
    Counted *members = gauge->members.items;
    size_t count = gauge->members.count;
    if (at < count)
        qsort(members + at, count - at, sizeof *members, by_labels);
    for (size_t series = 0; at < count && series < most; series++) {
        size_t first = at;
        while (at < count && text_equal(members[at].labels, members[first].labels))
            at++;
        buffer_format(out, "%s{%s} %zu\n", name, members[first].labels.data, at - first);
        for (size_t i = first; i < at; i++)
            if (members[i].record.size)
                buffer_format(out, "# %s", members[i].record.data);
    }
    return at;
}

/* Writes the gauge and frees it. What has no room first loses its application, so that alerts still
 * match it, and then all other labels, so that sums stay right. */
static void gauge_finish(Gauge *gauge, Buffer *out, const char *name, const char *help) {
    write_heading(out, name, help);
    size_t at = write_series(gauge, out, name, 0, MOST_SERIES);
    for (size_t i = at; i < gauge->members.count; i++)
        gauge->members.items[i].labels = gauge->members.items[i].overflow;
    at = write_series(gauge, out, name, at, MOST_OVERFLOWS);
    for (size_t i = at; i < gauge->members.count; i++)
        gauge->members.items[i].labels = text_of("overflow=\"rest\"");
    write_series(gauge, out, name, at, 1);
    free(gauge->members.items);
    arena_free(&gauge->arena);
}

static void add_subject(Buffer *record, const char *event, Subject subject) {
    json_begin_record(record);
    json_add_word(record, "event", event);
    json_add_text(record, "cluster", subject.cluster);
    json_add_text(record, "application", subject.application);
    json_add_text(record, "identity", subject.identity);
}

static void add_drift(Buffer *record, const Drift *drift) {
    add_subject(record, "drift", drift->subject);
    json_add_word(record, "state", state_names[drift->state]);
    json_open_list(record, "changes");
    for (size_t i = 0; i < drift->change_count && i < MOST_PATHS; i++) {
        json_open_object(record, NULL);
        json_add_string(record, "path", drift->changes[i].path);
        json_add_text(record, "manager", drift->changes[i].manager);
        json_close_object(record);
    }
    json_close_list(record);
    if (drift->change_count > MOST_PATHS)
        json_add_count(record, "moreChanges", drift->change_count - MOST_PATHS);
}

/* An object counts once: under whoever wrote last, where a person outranks a deploy tool or a
 * controller, since those write all the time. */
static Label manager_of(const Change *changes, size_t count) {
    const Change *best = NULL;
    bool is_best_by_hand = false;
    for (const Change *change = changes; count--; change++) {
        const Deployer *tool = deployer_named(change->manager);
        bool is_by_hand =
            !change->is_by_controller && (!tool || tool == &kubectl_deployer || tool->also_patches);
        if (change->manager.size &&
            (!best || is_by_hand > is_best_by_hand ||
             (is_by_hand == is_best_by_hand && text_compare(change->time, best->time) > 0))) {
            best = change;
            is_best_by_hand = is_by_hand;
        }
    }
    return (Label){"manager", best ? best->manager : text_of("")};
}

static void count_drift(Gauge *gauge, Subject subject, State state, Label manager) {
    gauge_count(gauge, subject, (Label[]){{"state", text_of(state_names[state])}, manager, {0}});
}

static void count_omission(Gauge *gauge, Subject subject, const char *reason) {
    gauge_count(gauge, subject, (Label[]){{"reason", text_of(reason)}, {0}});
}

static void write_not_compared(Buffer *out, const Report *report, ReportStyle style,
                               const char *name) {
    Gauge gauge = {.is_verbose = style.verbose};
    Buffer record = {0};
    for (size_t i = 0; i < report->notes.count; i++) {
        const Note *note = &report->notes.items[i];
        if (note->kind >= FIRST_NOT_COMPARED)
            count_omission(&gauge, note->subject, note_reason(note->kind));
        if (note->kind == NOTE_FAILED || note->kind == NOTE_UNFETCHED) {
            add_subject(&record, "not-compared", note->subject);
            gauge_explain(&gauge, &record);
        }
    }
    for (size_t i = 0; i < report->verdicts.count; i++) {
        const Verdict *verdict = &report->verdicts.items[i];
        if (verdict->state != VERDICT_IN_SYNC && verdict->state != VERDICT_DRIFTED)
            count_omission(&gauge, verdict->subject, verdict_state_names[verdict->state]);
    }
    gauge_finish(&gauge, out, name, "Applications, objects and values that were not compared.");
}

static void write_drift(Buffer *out, const Report *report, ReportStyle style) {
    Gauge drifted = {.is_verbose = style.verbose};
    Buffer record = {0};
    size_t in_sync = report->in_sync;
    size_t counts[STATE_COUNT] = {0};
    for (size_t i = 0; i < report->drifts.count; i++) {
        const Drift *drift = &report->drifts.items[i];
        counts[drift->state]++;
        count_drift(&drifted, drift->subject, drift->state,
                    manager_of(drift->changes, drift->change_count));
        add_drift(&record, drift);
        gauge_explain(&drifted, &record);
    }
    for (size_t i = 0; i < report->verdicts.count; i++) {
        const Verdict *verdict = &report->verdicts.items[i];
        in_sync += verdict->state == VERDICT_IN_SYNC;
        if (verdict->state != VERDICT_DRIFTED)
            continue;
        counts[STATE_CHANGED]++;
        count_drift(&drifted, verdict->subject, STATE_CHANGED,
                    manager_of(verdict->changes.items, verdict->changes.count));
    }
    write_heading(out, "kubecanon_objects", "Objects that were compared.");
    buffer_format(out, "kubecanon_objects{state=\"in-sync\"} %zu\n", in_sync);
    for (State state = 0; state < STATE_COUNT; state++)
        buffer_format(out, "kubecanon_objects{state=\"%s\"} %zu\n", state_names[state],
                      counts[state]);
    gauge_finish(&drifted, out, "kubecanon_drifted_objects", "Objects that are not as git says.");
    write_not_compared(out, report, style, "kubecanon_not_compared");
}

/* An application has one name in all gauges, so that a query can join them. */
static Subject labelled(const SyncObject *object) {
    Subject subject = object->origin.application.size ? object->origin : object->subject;
    subject.identity = object->subject.identity;
    return subject;
}

static void count_cause(Gauge *gauge, const SyncObject *object, const Cause *cause) {
    gauge_count(gauge, labelled(object), (Label[]){{"cause", text_of(cause->name)}, {0}});
}

static void count_causes(Gauge *gauge, const SyncObject *object) {
    bool is_counted = false;
    for (size_t i = 0; i < object->field_count; i++) {
        size_t first = 0;
        while (object->fields[first].cause != object->fields[i].cause)
            first++;
        if (first == i)
            count_cause(gauge, object, object->fields[i].cause);
        is_counted |= object->fields[i].cause == object->cause;
    }
    if (object->cause && !is_counted)
        count_cause(gauge, object, object->cause);
}

/* These names differ from those of drift, so that one page can hold both. */
static void write_argocd(Buffer *out, const Report *report, ReportStyle style) {
    Gauge out_of_sync = {0};
    Gauge overlooked = {0};
    for (size_t i = 0; i < report->objects.count; i++) {
        const SyncObject *object = &report->objects.items[i];
        if (sync_holds_up(object))
            count_causes(&out_of_sync, object);
        if (object->overlooked_count || object->is_drift)
            gauge_count(&overlooked, labelled(object),
                        (Label[]){manager_of(object->overlooked, object->overlooked_count), {0}});
    }
    write_heading(out, "kubecanon_argocd_objects", "Objects by Argo CD's predicted verdict.");
    for (SyncStatus status = 0; status < SYNC_STATUS_COUNT; status++)
        buffer_format(out, "kubecanon_argocd_objects{status=\"%s\"} %zu\n",
                      sync_status_names[status], sync_report_count(report, status));
    gauge_finish(&out_of_sync, out, "kubecanon_argocd_out_of_sync_objects",
                 "Objects that keep an application from being Synced, once for each cause.");
    gauge_finish(&overlooked, out, "kubecanon_argocd_overlooked_objects",
                 "Objects with drift that Argo CD does not see.");
    write_not_compared(out, report, style, "kubecanon_argocd_not_compared");
}

void report_write_prometheus(Buffer *out, const Report *report, ReportStyle style) {
    (report_is_of_argocd(report) ? write_argocd : write_drift)(out, report, style);
    if (style.verbose)
        buffer_put(out, "# EOF\n"); /* by which the monitor knows that the report is whole */
}
