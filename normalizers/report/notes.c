#include "normalizers/report/lines.h"
#include "src/base/escape.h"

#include <stdlib.h>

enum { LINE_WIDTH = 100, MOST_CHARTS_BY_LINE = 10, MOST_TARGETS = 20 };

static const struct {
    const char *label;
    const char *before_detail, *after_detail;
    bool is_always_listed;
} wording[FIRST_NOT_COMPARED] = {
    [NOTE_EXCUSED] = {"excused", "", "", false},
    [NOTE_ADMITTED] = {"admitted", " is what the server would store", "", false},
    [NOTE_IGNORED] = {"ignored", ", by ", "", false},
    [NOTE_GENERATED] = {"generated", ": ", "", false},
    [NOTE_EMPTY_LIST] = {"note", "", "", true},
    [NOTE_MOVED] = {"moved", " from ", " to ", true},
    [NOTE_SHARED] = {"shared", " is rendered alike by ", " and ", false},
    [NOTE_CONFLICT] = {"conflict", " is rendered differently by ", " and ", true},
};

/* For one, and for several. */
static const char *const not_compared[NOTE_KIND_COUNT][2] = {
    [NOTE_FAILED] = {"source that could not be rendered or read",
                     "sources that could not be rendered or read"},
    [NOTE_CHART] = {"chart that would be downloaded", "charts that would be downloaded"},
    [NOTE_EXCLUDED] = {"source that --exclude leaves out", "sources that --exclude leaves out"},
    [NOTE_COMMAND] = {"command that did not run", "commands that did not run"},
    [NOTE_UNFETCHED] = {"source that was not fetched", "sources that were not fetched"},
    [NOTE_PLUGIN] = {"plugin or generator that only the deploy tool can run",
                     "plugins or generators that only the deploy tool can run"},
    [NOTE_VARIABLE] = {"variable that only the cluster knows",
                       "variables that only the cluster knows"},
    [NOTE_REFUSED] = {"variable that makes Flux refuse its Kustomization",
                      "variables that make Flux refuse their Kustomizations"},
    [NOTE_BRANCH] = {"source on a branch that the checkout lacks",
                     "sources on a branch that the checkout lacks"},
    [NOTE_HOOK] = {"hook, which need not exist", "hooks, which need not exist"},
    [NOTE_UNKEPT] = {"resource that git tells its deploy tool to leave alone",
                     "resources that git tells their deploy tool to leave alone"},
    [NOTE_ENCRYPTED] = {"value encrypted with SOPS (its key was)",
                        "values encrypted with SOPS (their keys were)"},
    [NOTE_RANDOM] = {"random value that a chart makes up on each render",
                     "random values that a chart makes up on each render"},
    [NOTE_MASKED] = {"Secret whose values Argo CD has masked",
                     "Secrets whose values Argo CD has masked"},
    [NOTE_UNTRIED] = {"resource that the local server could not check in full",
                      "resources that the local server could not check in full"},
};

/* A note on a whole application or file has no identity. */
static void write_subject(Buffer *out, const Report *report, const Note *note) {
    Subject subject = note->subject;
    if (!subject.identity.size)
        subject.identity = subject.file.size ? subject.file : subject.application;
    if (!subject.identity.size || text_equal(subject.identity, subject.cluster))
        subject = (Subject){.identity = subject.cluster};
    subject_write(out, report, subject);
    buffer_put(out, note->path.size ? " " : "");
    buffer_add(out, note->path);
}

static void write_note(LineWriter *writer, const Report *report, const Note *note) {
    Buffer *out = writer->out;
    line_start(writer, note->kind == NOTE_CONFLICT ? LINE_WARNING : LINE_ASIDE, 0);
    buffer_format(out, "%s: ", wording[note->kind].label);
    write_subject(out, report, note);
    buffer_put(out, wording[note->kind].before_detail);
    if (note->kind != NOTE_EXCUSED)
        escape_line(out, note->detail);
    if (*wording[note->kind].after_detail)
        buffer_format(out, "%s%.*s", wording[note->kind].after_detail,
                      TEXT_ARGS(note->subject.application));
    if (note->kind == NOTE_EXCUSED) {
        buffer_put(out, note->manager.size ? ", set by " : ", assigned by the cluster");
        escape_line(out, note->manager);
        buffer_format(out, " (%.*s)", TEXT_ARGS(note->detail));
    } else if (note->kind == NOTE_EMPTY_LIST) {
        buffer_format(out, " is [] only in %s, which --strict counts as %s",
                      report_side_name(report, note->side),
                      report_is_of_revisions(report) ? "a change" : "drift");
    }
    line_end(writer);
}

/* Objects of one kind that come in a row and share a caveat get one line. */
static void write_caveats(LineWriter *writer, const Report *report) {
    for (size_t i = 0, count = 1; i < report->objects.count; i += count) {
        const SyncObject *first = &report->objects.items[i];
        Text rest = first->subject.identity;
        Text kind = text_split(&rest, '/');
        for (count = 1; i + count < report->objects.count; count++) {
            rest = first[count].subject.identity;
            if (!text_equal(first[count].caveat, first->caveat) ||
                !text_equal(text_split(&rest, '/'), kind))
                break;
        }
        if (!first->caveat.size)
            continue;
        line_start(writer, LINE_WARNING, 0);
        buffer_format(writer->out, "uncertain: %.*s", TEXT_ARGS(first->subject.identity));
        if (count > 1)
            buffer_format(writer->out, " and %zu more", count - 1);
        buffer_format(writer->out, ": %.*s", TEXT_ARGS(first->caveat));
        line_end(writer);
    }
}

static void write_targets(LineWriter *writer, Strings targets, bool verbose) {
    size_t count = verbose || targets.count < MOST_TARGETS ? targets.count : MOST_TARGETS;
    line_start(writer, LINE_ASIDE, 0);
    for (size_t i = 0; i < count; i++) {
        buffer_put(writer->out, i ? ", " : "Targets: ");
        escape_line(writer->out, text_of(targets.items[i]));
    }
    if (count < targets.count)
        buffer_format(writer->out, " and %zu more, which -v shows", targets.count - count);
    line_end(writer);
}

void notes_write(LineWriter *writer, const Report *report, bool verbose) {
    if (report->targets.count)
        write_targets(writer, report->targets, verbose);
    if (report->server.release)
        line_format(writer, LINE_ASIDE, 0, "Local server: Kubernetes 1.%u tried %zu object%s",
                    report->server.release, report->server.objects,
                    report->server.objects == 1 ? "" : "s");
    write_caveats(writer, report);
    for (size_t i = 0; i < report->notes.count; i++) {
        const Note *note = &report->notes.items[i];
        if (note->kind < FIRST_NOT_COMPARED && (verbose || wording[note->kind].is_always_listed))
            write_note(writer, report, note);
    }
    for (size_t i = 0; i < report->hints.count; i++)
        line_format(writer, LINE_WARNING, 0, "hint: %s", report->hints.items[i]);
}

/* Where nothing changes, a short list is all that the report has to say. */
static bool lists_all(const Report *report, NoteKind kind, bool verbose) {
    return verbose ||
           (!report->drifts.count && report_count_notes(report, kind) <= MOST_CHARTS_BY_LINE);
}

bool notes_have_list(const Report *report, NoteKind kind, bool verbose) {
    for (size_t i = 0; i < report->notes.count; i++)
        if (report->notes.items[i].kind == kind && !report->notes.items[i].is_untouched)
            return true;
    return lists_all(report, kind, verbose);
}

bool notes_write_heading(Buffer *out, const Report *report, NoteKind kind, bool verbose) {
    size_t count = report_count_notes(report, kind);
    if (count)
        buffer_format(
            out, "Not compared: %zu %s%s", count, not_compared[kind][count > 1],
            notes_have_list(report, kind, verbose) ? "" : " (untouched by the change; see -v)");
    return count;
}

/* A repository may have hundreds of charts, and each report names them all. */
static void write_packed(LineWriter *writer, const Report *report, NoteKind kind, size_t indent) {
    Buffer line = {0};
    Buffer item = {0};
    for (size_t i = 0; i < report->notes.count; i++) {
        if (report->notes.items[i].kind != kind)
            continue;
        item.size = 0;
        write_subject(&item, report, &report->notes.items[i]);
        if (line.size && indent + line.size + item.size + 2 > LINE_WIDTH) {
            line_write(writer, LINE_ASIDE, indent, buffer_text(&line));
            line.size = 0;
        }
        buffer_put(&line, line.size ? "  " : "");
        buffer_add(&line, buffer_text(&item));
    }
    line_write(writer, LINE_ASIDE, indent, buffer_text(&line));
    buffer_free(&line);
    buffer_free(&item);
}

/* A tool's own message may run over several lines. */
static void write_message(LineWriter *writer, Text message, size_t indent) {
    while (message.size) {
        Text line = text_split(&message, '\n');
        if (text_trim(line).size)
            line_format(writer, LINE_PLAIN, indent, "%.*s", TEXT_ARGS(line));
    }
}

/* The error of an application starts with "NAME (FILE): ", and a note gives the name already. So
 * this gives the rest, and " (FILE)" as `*place`. */
static Text message_of(const Note *note, Text *place) {
    Text name = note->subject.application;
    *place = text_of("");
    if (note->kind != NOTE_FAILED || note->subject.identity.size || note->subject.file.size ||
        !name.size || !text_starts(note->detail, name.data))
        return note->detail;
    Text rest = text_from(note->detail, name.size);
    const char *end = strstr(rest.data, "): ");
    if (!text_starts(rest, " (") || !end)
        return note->detail;
    *place = (Text){rest.data, (size_t)(end - rest.data) + strlen(")")};
    return text_from(rest, place->size + strlen(": "));
}

/* Gives the message that is left to write. */
static Text write_placed_subject(Buffer *out, const Report *report, const Note *note) {
    Text place;
    Text message = message_of(note, &place);
    write_subject(out, report, note);
    escape_line(out, place);
    return message;
}

static void write_with_detail(Buffer *out, const Report *report, const Note *note) {
    Text message = write_placed_subject(out, report, note);
    buffer_put(out, message.size ? ": " : "");
    escape_line(out, message);
}

/* Many applications tend to lack several each. Their notes are next to each other. */
static void write_variables(LineWriter *writer, const Report *report, size_t indent) {
    const Subject *last = NULL;
    for (size_t i = 0; i < report->notes.count; i++) {
        const Note *note = &report->notes.items[i];
        if (note->kind != NOTE_VARIABLE)
            continue;
        if (last && text_equal(last->application, note->subject.application) &&
            text_equal(last->cluster, note->subject.cluster)) {
            buffer_put(writer->out, ", ");
            escape_line(writer->out, note->detail);
            continue;
        }
        if (last)
            line_end(writer);
        line_start(writer, LINE_ASIDE, indent);
        write_with_detail(writer->out, report, note);
        last = &note->subject;
    }
    if (last)
        line_end(writer);
}

static bool next_fails_alike(const Report *report, size_t index) {
    const Note *note = &report->notes.items[index];
    Text place;
    return index + 1 < report->notes.count && note[1].kind == NOTE_FAILED &&
           text_equal(message_of(note + 1, &place), message_of(note, &place));
}

static void write_failure(LineWriter *writer, const Report *report, size_t index, size_t indent) {
    line_start(writer, LINE_WARNING, indent);
    Text message = write_placed_subject(writer->out, report, &report->notes.items[index]);
    line_end(writer);
    if (!next_fails_alike(report, index))
        write_message(writer, message, indent + 2);
}

static void write_all(LineWriter *writer, const Report *report, NoteKind kind, size_t indent) {
    if (kind == NOTE_VARIABLE) {
        write_variables(writer, report, indent);
        return;
    }
    if (kind == NOTE_CHART && report_count_notes(report, kind) > MOST_CHARTS_BY_LINE) {
        write_packed(writer, report, kind, indent);
        return;
    }
    for (size_t i = 0; i < report->notes.count; i++) {
        const Note *note = &report->notes.items[i];
        if (note->kind != kind)
            continue;
        if (kind == NOTE_FAILED) {
            write_failure(writer, report, i, indent);
            continue;
        }
        line_start(writer, LINE_ASIDE, indent);
        write_with_detail(writer->out, report, note);
        line_end(writer);
    }
}

void notes_write_list(LineWriter *writer, const Report *report, NoteKind kind, size_t indent,
                      bool verbose) {
    size_t count = report_count_notes(report, kind);
    bool is_whole = lists_all(report, kind, verbose);
    Report listed = *report;
    listed.notes.items = memory_new(count, sizeof(Note));
    listed.notes.count = 0;
    for (size_t i = 0; i < report->notes.count; i++)
        if (report->notes.items[i].kind == kind &&
            (is_whole || !report->notes.items[i].is_untouched))
            listed.notes.items[listed.notes.count++] = report->notes.items[i];
    write_all(writer, &listed, kind, indent);
    if (listed.notes.count && listed.notes.count < count)
        line_format(writer, LINE_ASIDE, indent,
                    "and %zu that the change does not touch, which -v shows",
                    count - listed.notes.count);
    free(listed.notes.items);
}

void report_write_warnings(Buffer *out, const Report *report, const char *prefix) {
    for (size_t i = 0; i < report->notes.count; i++) {
        const Note *note = &report->notes.items[i];
        if (note->kind < FIRST_NOT_COMPARED)
            continue;
        buffer_format(out, "%snot compared: a %s: ", prefix, not_compared[note->kind][0]);
        write_with_detail(out, report, note);
        buffer_char(out, '\n');
    }
    Text said = {0};
    for (size_t i = 0; i < report->objects.count; i++) {
        const SyncObject *object = &report->objects.items[i];
        if (!object->caveat.size || text_equal(object->caveat, said))
            continue;
        said = object->caveat;
        buffer_format(out, "%swarning: %s: %.*s\n", prefix, object->subject.identity.data,
                      TEXT_ARGS(said));
    }
    bool has_hints = report_is_of_argocd(report) || report->kind == REPORT_LINT;
    for (size_t i = 0; has_hints && i < report->hints.count; i++)
        buffer_format(out, "%s%s\n", prefix, report->hints.items[i]);
}
