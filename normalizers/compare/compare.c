/* The desired side is kept in memory, packed, and the live side streams past it. A built-in object
 * is queued for inspection as soon as it meets its partner. The rest wait for the end, when all
 * CRDs are known, and so does all of a repository's new revision, in which an object may come
 * twice. */
#include "normalizers/compare/describe.h"
#include "normalizers/compare/omissions.h"
#include "normalizers/compare/pairing.h"

typedef struct {
    const Comparison *comparison;
    FieldFilter filter;
    Recorder recorder; /* for the side that is being read */
    Side desired, live;
    CrdScopes crds;
    Pairing pairing;
    Report *report;
    Error *error;
} Comparer;

static bool write_live(void *context, Task *task) {
    return record_write(&((const Comparer *)context)->recorder, task);
}

static bool write_desired(void *context, Task *task) {
    const Comparer *comparer = context;
    if (comparer->comparison->substitute)
        comparer->comparison->substitute(comparer->comparison->context, task);
    return record_write(&comparer->recorder, task);
}

static bool keep(Side *side, const ObjectRecord *record, bool with_packed, Error *error) {
    ObjectRecord *kept = record_keep(&side->arena, record, with_packed);
    side->read++;
    side->live += record->is_live;
    if (record->is_builtin)
        return side_add(side, kept, error);
    VECTOR_PUSH(side->custom) = kept;
    return true;
}

static bool take_desired(void *context, Text bytes, Error *error) {
    Comparer *comparer = context;
    ObjectRecord record = record_read(bytes);
    return keep(&comparer->desired, &record, true, error);
}

static bool take_live(void *context, Text bytes, Error *error) {
    Comparer *comparer = context;
    ObjectRecord record = record_read(bytes);
    if (!comparer->live.read)
        comparer->report->against_live =
            record.is_live || comparer->comparison->profile == PROFILE_SERVER_PAIR;
    bool may_pair = record.is_builtin && !report_is_of_revisions(comparer->report);
    ObjectRecord *partner = may_pair ? table_get(&comparer->desired.by_key, record.key) : NULL;
    partner = partner && !partner->next_copy ? partner : NULL;
    if (partner && !partner->is_paired) {
        partner->is_paired = record.is_paired = true;
        if (!queue_add(comparer->pairing.queue, partner, &record, true, error))
            return false;
    }
    /* A live CRD holds for every application, and a desired one only for its own. */
    bool is_another_crd =
        partner && record.is_definition &&
        (comparer->report->is_repository || !hash_equal(&record.hash, &partner->hash));
    return keep(&comparer->live, &record, !partner || is_another_crd, error);
}

static const Recorder *recorder_for(Comparer *comparer, const Side *side) {
    comparer->recorder.is_from_git = side->input->is_from_git;
    return &comparer->recorder;
}

static bool read_side(Comparer *comparer, Side *side) {
    const ComparisonInput *input = side->input;
    Stream stream = comparer->comparison->stream;
    stream.filter = comparer->filter;
    stream.transform = side == &comparer->desired ? write_desired : write_live;
    stream.deliver = side == &comparer->desired ? take_desired : take_live;
    stream.idle = NULL;
    stream.context = comparer;
    recorder_for(comparer, side);
    if (input->files)
        return stream_files(&stream, input->files, comparer->error);
    /* Records point at their file, so it must outlive the stream. */
    side->text_file = (File){.path = (char *)input->name,
                             .folder = {"", 0},
                             .text = input->text.data ? input->text : text_of("")};
    return stream_files(&stream, &(FileList){.items = &side->text_file, .count = 1},
                        comparer->error);
}

static void list_custom_kinds(Table *kinds, const Side *side) {
    for (size_t i = 0; i < side->custom.count; i++)
        table_put(kinds, side->custom.items[i]->custom_kind, side->custom.items[i]);
}

static bool add_custom_resources(Comparer *comparer) {
    Side *sides[] = {&comparer->desired, &comparer->live};
    Table kinds = {0};
    comparer->crds.needs_agreement = report_is_of_revisions(comparer->report);
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        list_custom_kinds(&kinds, sides[i]);
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        side_share_crds(sides[i], &kinds, &comparer->crds);
    table_free(&kinds);
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(sides); i++)
        ok = side_add_custom(sides[i], recorder_for(comparer, sides[i]), &comparer->crds,
                             comparer->error);
    return ok;
}

/* An empty side usually means a wrong path, or a command upstream that failed. */
static bool check_not_empty(Comparer *comparer, const Side *side) {
    const Comparison *comparison = comparer->comparison;
    Error warning;
    if (side->read || comparison->may_be_empty || report_count_notes(comparer->report, NOTE_FAILED))
        return true;
    if (!comparer->report->drifts.count)
        return fail(comparer->error, "%s: holds no objects, so nothing was compared",
                    side->input->name);
    fail(&warning, "%s: warning: holds no objects", side->input->name);
    comparison->stream.warn(warning.message);
    return true;
}

static bool compare(Comparer *comparer) {
    omissions_report(comparer->desired.input->omissions, comparer->live.input->omissions,
                     comparer->report);
    return read_side(comparer, &comparer->desired) && read_side(comparer, &comparer->live) &&
           add_custom_resources(comparer) && pairing_run(&comparer->pairing) &&
           queue_finish(comparer->pairing.queue, comparer->error) &&
           check_not_empty(comparer, &comparer->desired) &&
           check_not_empty(comparer, &comparer->live);
}

/* Adds the input's clusters to the table, and returns whether any has a name. */
static bool list_clusters(const ComparisonInput *input, Table *clusters) {
    bool names_any = false;
    for (size_t i = 0; input->files && i < input->files->count; i++) {
        const Origin *origin = input->files->items[i].origin;
        Text name = text_of(origin && origin->cluster ? origin->cluster : "");
        names_any |= name.size > 0;
        if (origin)
            table_put(clusters, name, clusters);
    }
    return names_any;
}

/* A file of live objects does not say which cluster it is from. It is taken for the destination
 * that the desired side names, if there is only one. */
static void survey_clusters(Comparer *comparer) {
    const Comparison *comparison = comparer->comparison;
    Table clusters = {0};
    list_clusters(&comparison->baseline, &clusters);
    bool live_names_any = list_clusters(&comparison->candidate, &clusters);
    size_t named = clusters.count - (table_get(&clusters, text_of("")) != NULL);
    comparer->recorder.by_cluster =
        live_names_any || comparison->candidate.is_from_git || named > 1;
    comparer->report->has_several_clusters = clusters.count > 1;
    table_free(&clusters);
}

/* What comes straight from a PATH has another origin on each side of a diff of two, and none that
 * the source names. It all goes under the PATH that is wanted. */
static void name_unnamed(const Comparison *comparison, Report *report) {
    const ComparisonInput *wanted =
        report->against_live ? &comparison->baseline : &comparison->candidate;
    Text name = describe_name(&report->arena, wanted->name);
    for (size_t i = 0; i < report->drifts.count; i++) {
        Subject *subject = &report->drifts.items[i].subject;
        if (!subject->cluster.size && !subject->application.size)
            subject->application = name;
    }
    for (size_t i = 0; i < report->notes.count; i++) {
        Note *note = &report->notes.items[i];
        if (note->kind < NOTE_MOVED || note->kind > NOTE_CONFLICT)
            continue;
        note->detail = note->detail.size ? note->detail : name;
        note->subject.application =
            note->subject.application.size ? note->subject.application : name;
    }
}

bool engine_compare(const Engine *engine, const Comparison *comparison, Report *report,
                    Error *error) {
    Policy policy = engine_policy(engine, comparison->profile);
    *report = (Report){.against_live = !comparison->candidate.is_from_git,
                       .is_repository = comparison->is_repository};
    Comparer comparer = {
        .comparison = comparison,
        .filter = engine_field_filter(engine, comparison->profile),
        .recorder = {.comparison = comparison, .policy = policy},
        .desired.input = &comparison->baseline,
        .live.input = &comparison->candidate,
        .crds.given = engine->policy.crds,
        .report = report,
        .error = error,
    };
    comparer.pairing = (Pairing){&comparer.desired, &comparer.live,
                                 queue_new(comparison, &policy, report), report, error};
    survey_clusters(&comparer);

    bool ok = compare(&comparer);
    if (report->drifts.count && comparer.desired.live && comparer.live.read && !comparer.live.live)
        report_hint(report, "only the first side comes from a cluster; the order is DESIRED LIVE");
    if (report->is_repository)
        name_unnamed(comparison, report);
    report_sort(report);
    queue_free(comparer.pairing.queue);
    crd_scopes_free(&comparer.crds);
    side_free(&comparer.desired);
    side_free(&comparer.live);
    return ok;
}
