/* The changes between two revisions that no object shows. */
#include "normalizers/compare/describe.h"
#include "normalizers/compare/omissions.h"
#include "src/base/escape.h"

static Text printable(Arena *arena, Text text) {
    Buffer lines = {0};
    while (text.size) {
        Text line = text_split(&text, '\n');
        escape_line(&lines, (Text){line.data, line.size - text_ends(line, "\r")});
        buffer_char(&lines, '\n');
    }
    return arena_take(arena, &lines);
}

static void add_change(Report *report, const Omission *omission, bool shows_secrets) {
    Arena *arena = &report->arena;
    const EditedFile *edit = omission->edit;
    Drift drift = {
        .subject = {.identity = describe_name(arena, edit ? edit->name
                                                          : omission_names(omission).application),
                    .cluster = describe_name(arena, omission_names(omission).cluster),
                    .application = describe_name(arena, omission_names(omission).application),
                    .file = describe_name(arena, edit ? edit->name : omission->file)},
        .state = STATE_CHANGED,
        .is_unknown = omission->kind == OMISSION_CHANGE,
        .remark = arena_text(arena, text_of(omission->detail)),
    };
    if (edit) {
        Arena scratch = {0};
        Text texts[SIDE_COUNT];
        edited_text_conceal(edit, shows_secrets, &scratch, texts);
        for (SideId side = 0; side < SIDE_COUNT; side++)
            texts[side] = printable(&scratch, texts[side]);
        drift.patch = report_patch(report, texts[SIDE_FROM], texts[SIDE_TO]);
        arena_free(&scratch);
    }
    VECTOR_PUSH(report->drifts) = drift;
}

void omissions_report_changes(const OmissionList *omissions, bool shows_secrets, Report *report) {
    bool has_changes = report->drifts.count > 0;
    for (size_t i = 0; omissions && i < omissions->count; i++) {
        const Omission *omission = &omissions->items[i];
        if (omission_is_change(omission) && !(has_changes && omission->is_shown_by_any_change))
            add_change(report, omission, shows_secrets);
    }
}
