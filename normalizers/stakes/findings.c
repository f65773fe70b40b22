/* What `lint` finds on the new side and not on the old. The linter gets only the objects that the
 * change can bear on, and those that it needs to judge them. */
#include "normalizers/lint/public.h"
#include "normalizers/stakes/stakes.h"
#include "src/value/pack.h"

typedef struct {
    Assessment *assessment;
    Table changed;   /* the keys of objects */
    Table kinds;     /* the custom kinds of those, and the kinds that a changed CRD defines */
    Table redefined; /* only the latter */
    Table scaled;    /* the workloads of changed autoscalers, as KIND/NAME */
    Arena scratch;
} Selection;

static void select_changed(Selection *selection, const ObjectRecord *record) {
    table_put(&selection->changed, record->key, selection);
    table_put(&selection->kinds, record->custom_kind, selection);
    if (record->is_definition)
        table_put(&selection->redefined, record->custom_kind, selection);
    if (record->scale_target.size)
        table_put(&selection->scaled, record->scale_target, selection);
}

/* An Application's options say how its objects are applied. */
static bool has_other_options(Assessment *assessment, const Origin *origin) {
    if (!origin || deployer_of(origin->declaration) != &argocd_deployer)
        return false;
    const Declared *old = declared_by_origin(assessment, SIDE_FROM, origin);
    const Declared *new = declared_by_origin(assessment, SIDE_TO, origin);
    return !old || !new || !value_equal(old->declaration, new->declaration);
}

static bool is_selected(Selection *selection, const ObjectRecord *record, bool is_repeated) {
    Text kind = record_key_part(record, KEY_KIND);
    Text name = record_key_part(record, KEY_NAME);
    bool is_setting = record->scale_target.size ||
                      deployer_of_kind(record_key_part(record, KEY_GROUP), kind)->kind ||
                      (record_is(record, "ConfigMap") && deployers_have_config_map(name));
    return is_repeated || is_setting || table_get(&selection->changed, record->key) ||
           table_get(record->is_definition ? &selection->kinds : &selection->redefined,
                     record->custom_kind) ||
           (selection->scaled.count &&
            table_get(&selection->scaled,
                      arena_format(&selection->scratch, "%s/%s", kind.data, name.data))) ||
           has_other_options(selection->assessment, record->file->origin);
}

/* The linter, which the caller frees, owns the result. That is NULL after an error. */
static const LintResult *lint_side(Selection *selection, SideId id, Linter **linter, Error *error) {
    const Assessment *assessment = selection->assessment;
    const Side *side = assessment_side(assessment, id);
    *linter = linter_new(assessment->engine,
                         &(LintOptions){.by_dir = assessment->sides->comparison->by_dir});
    for (size_t i = 0; i < side->objects.count; i++) {
        const ObjectRecord *first = side->objects.items[i];
        for (const ObjectRecord *copy = first; copy; copy = copy->next_copy) {
            if (is_selected(selection, copy, first->next_copy))
                linter_add(*linter,
                           &(Task){.object = value_unpack(&selection->scratch, copy->packed.data),
                                   .location = copy->location,
                                   .file = copy->file,
                                   .arena = &selection->scratch});
            arena_reset(&selection->scratch);
        }
    }
    return linter_finish(*linter, error);
}

static Subject subject_of(Report *report, const Finding *finding, bool by_dir) {
    Arena *arena = &report->arena;
    const Origin *origin = report->is_repository ? finding->input->origin : NULL;
    Subject subject = describe_origin(arena, origin);
    subject.identity = arena_text(arena, finding->subject.identity);
    if (by_dir)
        subject.folder = describe_name(arena, arena_text(arena, finding->input->folder).data);
    return subject;
}

static Text key_of(Assessment *assessment, const Finding *finding) {
    const Origin *origin = finding->input->origin;
    Text folder = assessment->sides->comparison->by_dir ? finding->input->folder : text_of("");
    return arena_format(&assessment->arena, "%d\n%s\n%.*s\n%s\n%s", finding->check,
                        origin && origin->cluster ? origin->cluster : "", TEXT_ARGS(folder),
                        finding->subject.identity.data, finding->path.data);
}

/* Where no Application is known to deploy the object, Argo CD's verdict is nothing that will be. */
static bool applies(const Finding *finding) {
    const Origin *origin = finding->input->origin;
    return finding->check != LINT_OUT_OF_SYNC ||
           (origin && deployer_of(origin->declaration) == &argocd_deployer);
}

/* Some checks only guess at what a server says. */
static bool is_overruled(const Finding *finding, ServerWord word) {
    if (finding->check == LINT_TOO_LARGE)
        return word.refuses;
    return word.is_final &&
           (finding->check == LINT_UNKNOWN_FIELD || finding->check == LINT_WRONG_TYPE ||
            finding->check == LINT_API_VERSION);
}

static void add_new_findings(Assessment *assessment, const Report *old, const Report *new) {
    Report *report = assessment->report;
    Table known = {0};
    for (size_t i = 0; old && i < old->findings.count; i++)
        table_put(&known, key_of(assessment, &old->findings.items[i]), assessment);
    for (size_t i = 0; i < new->findings.count; i++) {
        const Finding *finding = &new->findings.items[i];
        if (!applies(finding) || table_get(&known, key_of(assessment, finding)))
            continue;
        Subject subject = subject_of(report, finding, assessment->sides->comparison->by_dir);
        if (is_overruled(finding, *server_word_on(assessment, subject)))
            continue;
        Arena *arena = &assessment->arena;
        report_add_stake(
            report, STAKE_REFUSE, subject,
            arena_format(arena, "fails the check %s", lint_check_names[finding->check]).data,
            arena_format(arena, "%s%s%s; %s", finding->path.data, finding->path.size ? ": " : "",
                         finding->problem.data, finding->fix.data));
    }
    table_free(&known);
}

/* The linter fails on settings that Argo CD cannot use either, such as a broken ignore rule. */
static void compare_findings(Selection *selection) {
    Report *report = selection->assessment->report;
    Linter *linters[SIDE_COUNT] = {0};
    Error errors[SIDE_COUNT];
    const LintResult *new = lint_side(selection, SIDE_TO, &linters[SIDE_TO], &errors[SIDE_TO]);
    const LintResult *old =
        !new || new->report.findings.count
            ? lint_side(selection, SIDE_FROM, &linters[SIDE_FROM], &errors[SIDE_FROM])
            : NULL;
    if (new)
        add_new_findings(selection->assessment, old ? &old->report : NULL, &new->report);
    else if (old)
        report_add_stake(report, STAKE_REFUSE, (Subject){.identity = text_of("lint")},
                         "fails on the new side", text_of(errors[SIDE_TO].message));
    else
        report_hint(report, "lint fails on both sides, so it found no stake: %s",
                    errors[SIDE_TO].message);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        if (linters[side])
            linter_free(linters[side]);
}

void assess_findings(Assessment *assessment) {
    Selection selection = {.assessment = assessment};
    const Report *report = assessment->report;
    for (size_t i = 0; i < report->drifts.count; i++)
        for (SideId side = 0; side < SIDE_COUNT; side++)
            if (report->drifts.items[i].records[side])
                select_changed(&selection, report->drifts.items[i].records[side]);
    if (selection.changed.count)
        compare_findings(&selection);
    table_free(&selection.changed);
    table_free(&selection.kinds);
    table_free(&selection.redefined);
    table_free(&selection.scaled);
    arena_free(&selection.scratch);
}
