#include "normalizers/report/lines.h"
#include "src/base/table.h"

#include <stdlib.h>

enum { DETAIL_INDENT = 2, FIELD_INDENT = 4, MOST_FIELDS_OF_A_CAUSE = 2, MOST_NAMED = 3 };

static bool has_same_cures(const SyncField *a, const SyncField *b) {
    for (CureKind kind = 0; kind < CURE_KIND_COUNT; kind++)
        if (!text_equal(a->cures[kind], b->cures[kind]))
            return false;
    return true;
}

/* Cures that an earlier field of the object has shown are not repeated. */
static void write_field(LineWriter *writer, const Report *report, const SyncObject *object,
                        size_t index) {
    const SyncField *field = &object->fields[index];
    change_write(writer, report, &field->change);
    if (field->explanation.size)
        line_format(writer, field->is_real ? LINE_WARNING : LINE_PLAIN, FIELD_INDENT, "%s: %.*s",
                    field->is_real ? "real" : "spurious", TEXT_ARGS(field->explanation));
    for (size_t i = 0; i < index; i++)
        if (has_same_cures(&object->fields[i], field))
            return;
    for (size_t rank = 0, written = 0; rank < CURE_KIND_COUNT; rank++) {
        Text cure = field->cures[sync_cure_at(object, field, rank)];
        if (cure.size)
            line_format(writer, LINE_ASIDE, FIELD_INDENT, "%4s: %.*s", written++ ? "or" : "cure",
                        TEXT_ARGS(cure));
    }
}

static size_t count_spurious_alike(const SyncObject *object, size_t index) {
    size_t count = 0;
    for (size_t i = 0; i < index && count < MOST_FIELDS_OF_A_CAUSE; i++)
        count +=
            !object->fields[i].is_real && object->fields[i].cause == object->fields[index].cause;
    return count;
}

/* A brief report shows every real field, and a few of each spurious cause. */
static void write_fields(LineWriter *writer, const Report *report, const SyncObject *object,
                         bool is_brief) {
    size_t left_out = 0;
    for (size_t i = 0; i < object->field_count; i++)
        if (is_brief && !object->fields[i].is_real &&
            count_spurious_alike(object, i) >= MOST_FIELDS_OF_A_CAUSE)
            left_out++;
        else
            write_field(writer, report, object, i);
    if (left_out)
        line_format(writer, LINE_ASIDE, DETAIL_INDENT,
                    "… %zu more spurious field%s of the same cause, which -v shows", left_out,
                    left_out == 1 ? "" : "s");
}

static void write_obstacle(LineWriter *writer, const Obstacle *obstacle) {
    if (!obstacle->cause)
        return;
    line_format(writer, LINE_WARNING, DETAIL_INDENT, "! a sync cannot succeed: %.*s",
                TEXT_ARGS(obstacle->explanation));
    line_format(writer, LINE_ASIDE, DETAIL_INDENT, "cure: %.*s", TEXT_ARGS(obstacle->cure));
}

static void write_overlooked(LineWriter *writer, const Report *report, const SyncObject *object) {
    if (object->overlooked_count)
        line_format(writer, LINE_WARNING, DETAIL_INDENT,
                    "! Argo CD overlooks this drift, which is real:");
    for (size_t i = 0; i < object->overlooked_count; i++)
        change_write_with_author(writer, report, &object->overlooked[i]);
}

static void write_heading(LineWriter *writer, const Report *report, const char *word,
                          const SyncObject *object) {
    line_start(writer, LINE_HEADING, 0);
    buffer_format(writer->out, "%s %.*s", word, TEXT_ARGS(object->subject.identity));
    if (report->application_count > 1)
        buffer_format(writer->out, " in %.*s", TEXT_ARGS(object->subject.application));
    line_end(writer);
}

static bool is_worth_showing(const SyncObject *object, bool verbose) {
    if (object->status == SYNC_LEFT_OUT)
        return verbose || object->is_drift;
    return verbose || object->status != SYNC_SYNCED || object->overlooked_count || object->reported;
}

static void write_body(LineWriter *writer, const Report *report, const SyncObject *object,
                       bool is_brief) {
    if (object->reported)
        line_format(writer, LINE_WARNING, DETAIL_INDENT, "! Argo CD itself says %s",
                    object->reported);
    if (object->explanation.size)
        line_write(writer, LINE_PLAIN, DETAIL_INDENT, object->explanation);
    if (object->cure.size)
        line_format(writer, LINE_ASIDE, DETAIL_INDENT, "cure: %.*s", TEXT_ARGS(object->cure));
    write_obstacle(writer, &object->obstacle);
    write_fields(writer, report, object, is_brief);
    write_overlooked(writer, report, object);
}

/* Whether there is no more to say of the object than which of its values a chart makes up. */
static bool is_plainly_made_up(const SyncObject *object) {
    for (size_t i = 0; i < object->field_count; i++)
        if (!object->fields[i].cures[CURE_IGNORE].size)
            return false;
    return sync_is_only_made_up(object) && object->status == SYNC_OUT_OF_SYNC &&
           !object->renews_made_up && !object->obstacle.cause && !object->overlooked_count;
}

/* What two objects must share for one to stand for the other: all that would be shown of them, or
 * where nothing is real, their kind, their causes and the kinds of their cures. */
static void write_likeness(Buffer *out, const Report *report, const SyncObject *object) {
    if (is_plainly_made_up(object)) {
        buffer_put(out, object->fields->cause->name);
        return;
    }
    SyncObject rest = *object;
    Text identity = object->subject.identity;
    bool is_spurious = object->field_count > 0;
    for (size_t i = 0; i < object->field_count; i++)
        is_spurious &= !object->fields[i].is_real;
    buffer_format(out, "%d %d ", (int)object->status, object->is_upstream);
    if (is_spurious) {
        rest.field_count = 0;
        buffer_add(out, text_split(&identity, '/'));
    }
    for (size_t i = 0; is_spurious && i < object->field_count; i++)
        if (!count_spurious_alike(object, i))
            buffer_format(out, " %s %d", object->fields[i].cause->name,
                          object->fields[i].cures[CURE_MODE].size > 0);
    write_body(&(LineWriter){.out = out}, report, &rest, false);
}

void sync_entries_open(SyncEntries *entries, const Report *report, bool verbose) {
    size_t count = report->objects.count;
    *entries = (SyncEntries){report, verbose, memory_new(count + 1, sizeof *entries->links)};
    Table last_alike = {0};
    Arena arena = {0};
    for (size_t i = 0; report->ranks_causes && !verbose && i < count; i++) {
        if (!is_worth_showing(&report->objects.items[i], false))
            continue;
        Buffer likeness = {0};
        write_likeness(&likeness, report, &report->objects.items[i]);
        Text key = arena_take(&arena, &likeness);
        SyncLink *last = table_get(&last_alike, key);
        if (last)
            last->next = i;
        entries->links[i].follows = last != NULL;
        table_put(&last_alike, key, &entries->links[i]);
    }
    table_free(&last_alike);
    arena_free(&arena);
}

void sync_entries_free(SyncEntries *entries) {
    free(entries->links);
}

/* Each application gets a line. It names every object in which something is real. */
static void write_alike(LineWriter *writer, const SyncEntries *entries, size_t first) {
    const SyncObject *objects = entries->report->objects.items;
    bool names_all = !objects[first].field_count || objects[first].overlooked_count;
    for (size_t i = 0; i < objects[first].field_count; i++)
        names_all |= objects[first].fields[i].is_real;
    for (size_t at = entries->links[first].next; at;) {
        Text application = objects[at].subject.application;
        size_t count = 0;
        line_start(writer, LINE_PLAIN, DETAIL_INDENT);
        buffer_format(writer->out, "the same cause in %.*s:", TEXT_ARGS(application));
        for (; at && text_equal(objects[at].subject.application, application);
             at = entries->links[at].next, count++)
            if (names_all || count < MOST_NAMED)
                buffer_format(writer->out, "%s %.*s", count ? "," : "",
                              TEXT_ARGS(objects[at].subject.identity));
        if (!names_all && count > MOST_NAMED)
            buffer_format(writer->out, " and %zu more", count - MOST_NAMED);
        line_end(writer);
    }
}

/* The values tell nothing, so each field takes one line. */
static void write_made_up(LineWriter *writer, const SyncEntries *entries, size_t first) {
    line_format(writer, LINE_HEADING, 0,
                "OutOfSync: a chart makes up these values on each render, so a sync changes them "
                "again");
    line_format(writer, LINE_ASIDE, DETAIL_INDENT,
                "cure: add the rules of -o ignore-differences, with the sync option "
                "RespectIgnoreDifferences=true");
    line_format(writer, LINE_ASIDE, DETAIL_INDENT,
                "      (Argo CD then neither sees nor deploys any change there)");
    line_format(
        writer, LINE_ASIDE, DETAIL_INDENT,
        "  or: pin the live value with the key of the chart's values that is named, or give "
        "the chart an existing Secret");
    size_t at = first;
    do {
        const SyncObject *object = &entries->report->objects.items[at];
        line_start(writer, LINE_PLAIN, DETAIL_INDENT);
        buffer_format(writer->out, "%.*s in %.*s", TEXT_ARGS(object->subject.identity),
                      TEXT_ARGS(object->subject.application));
        if (object->reported)
            buffer_format(writer->out, " (Argo CD itself says %s)", object->reported);
        line_end(writer);
        for (const SyncField *field = object->fields;
             field != END_OF(object->fields, object->field_count); field++)
            line_format(writer, LINE_PLAIN, FIELD_INDENT, "%.*s%s%.*s",
                        TEXT_ARGS(field->change.path), field->pins.size ? "   pin: " : "",
                        TEXT_ARGS(field->pins));
    } while ((at = entries->links[at].next));
}

static void write_object(LineWriter *writer, const SyncEntries *entries, size_t index) {
    const Report *report = entries->report;
    const SyncObject *object = &report->objects.items[index];
    if (!is_worth_showing(object, entries->verbose) || entries->links[index].follows)
        return;
    if (entries->links[index].next && is_plainly_made_up(object)) {
        write_made_up(writer, entries, index);
        return;
    }
    bool is_left_out = object->status == SYNC_LEFT_OUT;
    write_heading(writer, report, is_left_out ? "Left out" : sync_status_names[object->status],
                  object);
    write_body(writer, report, object, report->ranks_causes && !entries->verbose);
    write_alike(writer, entries, index);
}

static void write_application(LineWriter *writer, const SyncApplication *application) {
    if (application->obstacle.cause)
        line_format(writer, LINE_HEADING, 0, "Application %.*s", TEXT_ARGS(application->name));
    write_obstacle(writer, &application->obstacle);
}

static void write_finding(LineWriter *writer, const Report *report, const RuleFinding *finding) {
    line_format(writer, LINE_HEADING, 0, "%.*s: %.*s", TEXT_ARGS(finding->author),
                TEXT_ARGS(finding->term));
    line_write(writer, LINE_WARNING, DETAIL_INDENT, finding->explanation);
    for (size_t i = 0; i < finding->hidden_count; i++) {
        const SyncObject *object = &finding->hidden[i];
        write_heading(writer, report, "  in", object);
        write_fields(writer, report, object, false);
    }
}

bool sync_entry_write(LineWriter *writer, const SyncEntries *entries, size_t index) {
    const Report *report = entries->report;
    size_t applications = report->applications.count;
    size_t objects = applications + report->objects.count;
    if (index < applications)
        write_application(writer, &report->applications.items[index]);
    else if (index < objects)
        write_object(writer, entries, index - applications);
    else if (index < objects + report->rule_findings.count)
        write_finding(writer, report, &report->rule_findings.items[index - objects]);
    else
        return false;
    return true;
}
