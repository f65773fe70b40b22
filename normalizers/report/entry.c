#include "normalizers/report/lines.h"
#include "src/base/table.h"
#include "src/value/pack.h"
#include "src/write/yaml.h"

#include <stdlib.h>

enum { MOST_EDIT_LINES = 60, LONGEST_EDIT_LINE = 300, FEWEST_ITEMS = 3, MOST_FOLLOWERS = 4 };

static void write_file(Buffer *out, Subject subject) {
    if (subject.file.size)
        buffer_format(out, "  (%.*s)", TEXT_ARGS(subject.file));
}

/* The heading above has the cluster. */
static void write_object(Buffer *out, const Report *report, Subject subject) {
    subject.cluster.size = 0;
    subject_write(out, report, subject);
}

static void start_heading(LineWriter *writer, State state) {
    static const LineStyle styles[] = {LINE_HEADING, LINE_TO, LINE_FROM};
    static const char *const signs[] = {"~ ", "+ ", "- "};
    line_start(writer, styles[state], 0);
    buffer_put(writer->out, signs[state]);
}

static void write_state(Buffer *out, const Report *report, State state) {
    if (state == STATE_CHANGED)
        return;
    if (report_is_of_revisions(report))
        buffer_put(out, state == STATE_ADDED ? " is added" : " is removed");
    else
        buffer_format(out, " is only in %s",
                      report_side_name(report, state == STATE_ADDED ? SIDE_TO : SIDE_FROM));
}

static void write_restart_warning(LineWriter *writer, const Report *report, bool restarts) {
    if (restarts && report->against_live)
        line_format(writer, LINE_WARNING, 2, "! correcting this restarts the pods");
}

static bool is_same_side(const Shown *a, const Shown *b) {
    return !a->is_hidden && !b->is_hidden && !a->is_masked && !b->is_masked &&
           a->is_default == b->is_default && value_equal(a->value, b->value);
}

/* If two changes are the same but in two items of one list, gives the path before the item and the
 * path after it. */
static bool is_in_another_item(const Change *a, const Change *b, Text *head, Text *tail) {
    size_t shared = 0;
    while (shared < a->path.size && a->path.data[shared] == b->path.data[shared])
        shared++;
    const char *open = text_last((Text){a->path.data, shared}, '[');
    const char *ends[] = {strchr(a->path.data + shared, ']'), strchr(b->path.data + shared, ']')};
    if (!open || open[1] == '"' || strchr(open, ']') != ends[0] || !ends[1] || !ends[0][1] ||
        strcmp(ends[0], ends[1]) != 0 || change_has_author(a) || change_has_author(b))
        return false;
    *head = (Text){a->path.data, (size_t)(open - a->path.data)};
    *tail = text_of(ends[0] + 1);
    return is_same_side(&a->sides[SIDE_FROM], &b->sides[SIDE_FROM]) &&
           is_same_side(&a->sides[SIDE_TO], &b->sides[SIDE_TO]);
}

/* Writes the first change, together with those after it that are the same in other items of its
 * list. Returns how many that is. `is_repeated` may be NULL. */
static size_t write_run(LineWriter *writer, const Report *report, const Change *changes,
                        const bool *is_repeated, size_t count) {
    Text head = {0};
    Text tail = {0};
    Text next_head;
    Text next_tail;
    size_t taken = 1;
    while (!report->against_live && taken < count && !(is_repeated && is_repeated[taken]) &&
           is_in_another_item(changes, &changes[taken], &next_head, &next_tail) &&
           (taken == 1 || next_head.size == head.size)) {
        head = next_head;
        tail = next_tail;
        taken++;
    }
    if (taken < FEWEST_ITEMS) {
        change_write_with_author(writer, report, changes);
        return 1;
    }
    Buffer path = {0};
    buffer_format(&path, "%.*s[]%s, in %zu items", TEXT_ARGS(head), tail.data, taken);
    Change shared = *changes;
    shared.path = buffer_text(&path);
    change_write(writer, report, &shared);
    buffer_free(&path);
    return taken;
}

static void write_own_changes(LineWriter *writer, const Report *report, const Entry *entry) {
    const Drift *drift = entry->drift;
    size_t repeated = 0;
    size_t descriptions = 0;
    bool restarts = false;
    for (size_t i = 0; i < drift->change_count;) {
        const Change *change = &drift->changes[i];
        bool is_prose = writer->is_brief && schema_change_is_prose(change);
        descriptions += is_prose;
        repeated += entry->is_repeated[i] && !change->follows_bump && !is_prose;
        restarts |= !entry->is_repeated[i] && change->restarts_pods;
        i += entry->is_repeated[i] ? 1
                                   : write_run(writer, report, change, &entry->is_repeated[i],
                                               drift->change_count - i);
    }
    if (descriptions)
        line_format(writer, LINE_ASIDE, 2, "%zu description%s, which -v shows", descriptions,
                    descriptions == 1 ? " changes" : "s change");
    if (repeated && report->is_repository)
        line_format(writer, LINE_ASIDE, 2,
                    "and %zu more change%s, shown with the objects that share %s", repeated,
                    repeated == 1 ? "" : "s", repeated == 1 ? "it" : "them");
    else if (repeated)
        line_format(writer, LINE_ASIDE, 2, "and %zu of the repeated changes below", repeated);
    write_restart_warning(writer, report, restarts);
}

/* The heading has the name and the namespace. */
static void write_rename(LineWriter *writer, const Report *report, const Drift *drift) {
    const Rename *rename = drift->rename;
    start_heading(writer, STATE_CHANGED);
    write_object(writer->out, report, drift->subject);
    buffer_format(writer->out, " is renamed to %.*s", TEXT_ARGS(rename->identities[SIDE_TO]));
    write_file(writer->out, drift->subject);
    line_end(writer);
    line_format(writer, LINE_ASIDE, 2, "the old object is removed, and the new one added");
    for (size_t i = 0; i < rename->change_count;) {
        const Change *change = &rename->changes[i];
        bool is_name =
            text_is(change->path, ".metadata.name") || text_is(change->path, ".metadata.namespace");
        i += is_name ? 1 : write_run(writer, report, change, NULL, rename->change_count - i);
    }
}

static void write_one_object(LineWriter *writer, const Report *report, const Entry *entry) {
    const Drift *drift = entry->drift;
    start_heading(writer, drift->state);
    write_object(writer->out, report, drift->subject);
    write_state(writer->out, report, drift->state);
    write_file(writer->out, drift->subject);
    line_end(writer);
    if (drift->api_versions[SIDE_FROM].size)
        line_format(writer, LINE_WARNING, 2,
                    "! the API versions differ (%.*s and %.*s), so a field may only have moved",
                    TEXT_ARGS(drift->api_versions[SIDE_FROM]),
                    TEXT_ARGS(drift->api_versions[SIDE_TO]));
    write_own_changes(writer, report, entry);
    if (drift->remark.size)
        line_format(writer, LINE_WARNING, 2, "! %.*s", TEXT_ARGS(drift->remark));
}

/* Whether it is one object, in several clusters. */
static bool has_one_identity(const Report *report, const Repeat *repeat) {
    for (const Occurrence *at = repeat->first; at; at = at->next)
        if (!text_equal(at->drift->subject.identity, repeat->first->drift->subject.identity))
            return false;
    return report->is_repository;
}

static bool has_author(const Occurrence *occurrence) {
    return occurrence->change && change_has_author(occurrence->change);
}

static int compare_objects(const Occurrence *a, const Occurrence *b) {
    int order = text_compare(a->drift->subject.identity, b->drift->subject.identity);
    order = order ? order : text_compare(a->drift->subject.folder, b->drift->subject.folder);
    return order ? order : text_compare(a->drift->subject.file, b->drift->subject.file);
}

static int compare_places(const void *a, const void *b) {
    const Occurrence *first = a;
    const Occurrence *second = b;
    int order = compare_objects(first, second);
    return order ? order : (first->drift > second->drift) - (first->drift < second->drift);
}

/* Writes one line for places that differ only in their cluster, and returns how many those are. */
static size_t write_place(LineWriter *writer, const Report *report, const Occurrence *places,
                          size_t count, bool with_clusters, bool with_object) {
    Buffer *out = writer->out;
    size_t taken = 1;
    while (with_clusters && taken < count && !has_author(places) && !has_author(&places[taken]) &&
           compare_objects(places, &places[taken]) == 0)
        taken++;
    line_start(writer, LINE_PLAIN, 2);
    buffer_put(out, "in ");
    for (size_t i = 0; with_clusters && i < taken; i++) {
        Subject subject = places[i].drift->subject;
        buffer_put(out, i ? ", " : "");
        buffer_add(out, subject.cluster.size ? subject.cluster : subject.application);
    }
    buffer_put(out, with_clusters && with_object ? ": " : "");
    if (with_object)
        write_object(out, report, places->drift->subject);
    write_file(out, places->drift->subject);
    if (has_author(places)) {
        buffer_put(out, ", ");
        change_write_author(out, places->change);
    }
    line_end(writer);
    return taken;
}

void entry_write_places(LineWriter *writer, const Report *report, const Repeat *repeat) {
    Subject first = repeat->first->drift->subject;
    Subject last = repeat->last->drift->subject;
    bool is_one_group =
        text_equal(first.cluster, last.cluster) && text_equal(first.application, last.application);
    bool with_clusters = report->has_several_clusters && !is_one_group;
    bool with_object = !with_clusters || !has_one_identity(report, repeat);
    Occurrence *places = memory_new(repeat->count, sizeof *places);
    size_t count = 0;
    for (const Occurrence *at = repeat->first; at; at = at->next)
        places[count++] = *at;
    if (with_clusters)
        qsort(places, count, sizeof *places, compare_places);
    for (size_t i = 0; i < count;)
        i += write_place(writer, report, &places[i], count - i, with_clusters, with_object);
    free(places);
}

static void write_repeat(LineWriter *writer, const Report *report, const Repeat *repeat) {
    const Drift *first = repeat->first->drift;
    bool is_one_object = has_one_identity(report, repeat);
    start_heading(writer, first->state);
    if (is_one_object)
        buffer_add(writer->out, first->subject.identity);
    else
        buffer_format(writer->out, "The same change%s in %zu objects", repeat->also ? "s" : "",
                      repeat->count);
    write_state(writer->out, report, first->state);
    line_end(writer);
    if (is_one_object)
        entry_write_places(writer, report, repeat);
    bool restarts = false;
    for (const Repeat *each = repeat; each && each->first->change; each = each->also) {
        change_write(writer, report, each->first->change);
        restarts |= each->first->change->restarts_pods;
    }
    write_restart_warning(writer, report, restarts);
    if (!is_one_object)
        entry_write_places(writer, report, repeat);
}

/* The lines of the edit keep their signs, unless the writer puts those first itself. */
static void write_unknown_effect(LineWriter *writer, const Drift *drift) {
    size_t count = 0;
    line_format(writer, LINE_HEADING, 0, "? %s has an edit of unknown effect",
                drift->subject.identity.data);
    line_format(writer, LINE_WARNING, 2, "! %s", drift->remark.data);
    for (Text rest = drift->patch; rest.size;) {
        Text line = text_split(&rest, '\n');
        LineStyle style = line_style_of(*line.data);
        if (style == LINE_ASIDE && !count)
            continue;
        line = style == LINE_ASIDE ? text_of(" …") : line;
        Text shown = writer->is_brief ? text_clip(line, LONGEST_EDIT_LINE) : line;
        if (count++ < MOST_EDIT_LINES)
            line_format(writer, style, 4, "%.*s%s", TEXT_ARGS(text_from(shown, writer->signs)),
                        shown.size < line.size ? "… (cut; -v shows the rest)" : "");
    }
    if (count > MOST_EDIT_LINES)
        line_format(writer, LINE_ASIDE, 4, "… %zu more lines, which -o unified shows",
                    count - MOST_EDIT_LINES);
}

void entry_write(LineWriter *writer, const Report *report, const Entry *entry) {
    if (entry->repeat)
        write_repeat(writer, report, entry->repeat);
    else if (entry->drift->is_unknown)
        write_unknown_effect(writer, entry->drift);
    else if (entry->drift->rename)
        write_rename(writer, report, entry->drift);
    else
        write_one_object(writer, report, entry);
}

size_t entry_write_body(LineWriter *writer, const Drift *drift, size_t indent, size_t most_lines) {
    Arena arena = {0};
    Buffer yaml = {0};
    size_t lines = 0;
    if (drift->body.size)
        yaml_write(&yaml, value_unpack(&arena, drift->body.data));
    for (Text rest = buffer_text(&yaml); rest.size;) {
        Text line = text_split(&rest, '\n');
        if (lines++ < most_lines)
            line_write(writer, drift->state == STATE_ADDED ? LINE_TO : LINE_FROM, indent, line);
    }
    buffer_free(&yaml);
    arena_free(&arena);
    return lines > most_lines ? lines - most_lines : 0;
}

void entry_write_followers(LineWriter *writer, const Report *report) {
    Table keys = {0};
    Buffer names = {0};
    size_t objects = 0;
    for (size_t i = 0; i < report->drifts.count; i++) {
        Drift *drift = &report->drifts.items[i];
        bool has_any = false;
        for (size_t j = 0; j < drift->change_count; j++) {
            Text key = change_last_key(&drift->changes[j]);
            has_any |= drift->changes[j].follows_bump;
            if (!drift->changes[j].follows_bump || table_get(&keys, key))
                continue;
            table_put(&keys, key, drift);
            if (keys.count <= MOST_FOLLOWERS)
                buffer_format(&names, "%s%.*s", names.size ? ", " : "", TEXT_ARGS(key));
        }
        objects += has_any;
    }
    if (objects)
        line_format(writer, LINE_ASIDE, 0,
                    "Labels and checksums follow the new versions in %zu object%s: %s%s", objects,
                    objects == 1 ? "" : "s", buffer_string(&names),
                    keys.count > MOST_FOLLOWERS ? ", …" : "");
    table_free(&keys);
    buffer_free(&names);
}

void entry_write_losses(LineWriter *writer, const Report *report) {
    for (size_t i = 0; report->against_live && i < report->drifts.count; i++) {
        const Drift *drift = &report->drifts.items[i];
        if (!drift->loss)
            continue;
        line_start(writer, LINE_WARNING, 0);
        buffer_format(writer->out, "! %.*s is not in the manifests",
                      TEXT_ARGS(drift->subject.identity));
        Text place = drift->subject.cluster.size ? drift->subject.cluster : drift->subject.folder;
        if (place.size)
            buffer_format(writer->out, " of %.*s", TEXT_ARGS(place));
        buffer_format(writer->out, "; pruning it %s", drift->loss);
        line_end(writer);
    }
}

void entry_write_problem(Buffer *out, const Finding *finding) {
    buffer_format(out, "%s%s%s: %s%s%s", finding->subject.identity.data,
                  finding->path.size ? " " : "", finding->path.data, finding->problem.data,
                  finding->fix.size ? "; " : "", finding->fix.data);
    if (finding->subject.application.size)
        buffer_format(out, " (in %s)", finding->subject.application.data);
}
