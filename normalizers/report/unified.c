/* The canonical forms of what drifted, as `diff -u` would compare them. */
#include "normalizers/report/lines.h"
#include "src/base/escape.h"
#include "src/diff/hunks.h"

enum { CONTEXT_LINES = 3 };

Text report_patch(Report *report, Text from, Text to) {
    Arena scratch = {0};
    Buffer out = {0};
    hunks_write(&out, hunks_between(&scratch, from, to, CONTEXT_LINES));
    Text patch = arena_text(&report->arena, buffer_text(&out));
    buffer_free(&out);
    arena_free(&scratch);
    return patch;
}

static void write_file_name(LineWriter *writer, const Report *report, const Drift *drift,
                            SideId side) {
    Subject subject = drift->subject;
    line_start(writer, LINE_HEADING, 0);
    buffer_put(writer->out, side == SIDE_FROM ? "--- " : "+++ ");
    if (drift->state == (side == SIDE_FROM ? STATE_ADDED : STATE_REMOVED)) {
        buffer_put(writer->out, "/dev/null");
    } else {
        buffer_put(writer->out, report_side_name(report, side));
        Text parts[] = {subject.cluster, subject.folder, subject.identity};
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            buffer_put(writer->out, parts[i].size ? "/" : "");
            buffer_add(writer->out, parts[i]);
        }
    }
    line_end(writer);
}

void report_write_unified(Buffer *out, const Report *report, ReportStyle style) {
    LineWriter writer = {.out = out, .color = style.color};
    /* patch and git apply pass over what comes before the first file. */
    if (style.title)
        line_format(&writer, LINE_PLAIN, 0, "# %s", style.title);
    Buffer opening = {0};
    stakes_write(&(LineWriter){.out = &opening}, report, style.verbose);
    stakes_write_moves(&(LineWriter){.out = &opening}, report);
    for (Text rest = buffer_text(&opening); rest.size;) {
        buffer_put(out, "# ");
        line_write(&writer, LINE_PLAIN, 0, text_split(&rest, '\n'));
    }
    buffer_free(&opening);
    report_write_warnings(out, report, "# ");
    for (size_t i = 0; i < report->drifts.count; i++) {
        const Drift *drift = &report->drifts.items[i];
        if (drift->is_unknown || (!drift->patch.size && drift->remark.size)) {
            buffer_put(out, "# ");
            subject_write(out, report, drift->subject);
            buffer_put(out, drift->is_unknown ? " has an edit of unknown effect: " : ": ");
            escape_line(out, drift->remark);
            buffer_char(out, '\n');
            if (!drift->patch.size)
                continue;
        }
        write_file_name(&writer, report, drift, SIDE_FROM);
        write_file_name(&writer, report, drift, SIDE_TO);
        for (Text rest = drift->patch; rest.size;) {
            Text line = text_split(&rest, '\n');
            line_write(&writer, line_style_of(line.data[0]), 0, line);
        }
    }
}
