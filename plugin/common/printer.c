#include "plugin/common/printer.h"

#include "plugin/common/terminal.h"

#include <stdio.h>

bool printer_choose(Printer *printer, const Session *session, const char *const *formats,
                    Error *error) {
    const Options *options = session->options;
    size_t choice = 0;
    bool ok = option_choice(options, OPTION_OUTPUT, formats, &choice, error);
    printer->format = report_format(formats[choice]);
    printer->style = (ReportStyle){session->color, option_given(options, OPTION_VERBOSE),
                                   option_value(options, OPTION_TITLE)};
    printer->json_path = option_value(options, OPTION_JSON_OUT);
    return ok;
}

static bool save_json(const Printer *printer, const Report *report, Error *error) {
    Buffer json = {0};
    report_write_json(&json, report, printer->style);
    FILE *file = fopen(printer->json_path, "w");
    bool ok = file && fwrite(json.data, 1, json.size, file) == json.size;
    if (file && fclose(file) != 0)
        ok = false;
    ok = ok || fail_errno(error, printer->json_path, "write");
    buffer_free(&json);
    return ok;
}

bool printer_print(const Printer *printer, const Report *report, Error *error) {
    if (printer->json_path && !save_json(printer, report, error))
        return false;
    Buffer out = {0};
    Arena arena = {0};
    if (printer->format->omits_notes || report->kind == REPORT_LINT)
        report_write_warnings(&out, report, "");
    for (Text rest = buffer_text(&out); rest.size;)
        terminal_say(arena_text(&arena, text_split(&rest, '\n')).data);
    out.size = 0;
    printer->format->write(&out, report, printer->style);
    /* What standard error says next must not land inside the report, where CI joins the two. */
    bool ok = terminal_write(buffer_text(&out), error) && terminal_flush(error);
    arena_free(&arena);
    buffer_free(&out);
    return ok;
}
