/* The baseline is kept in memory, packed, and the candidate side streams past it. A built-in object
 * is queued for inspection as soon as it meets its partner. The rest wait for the end, when all
 * CRDs are known, and so does all of a repository's new revision, in which an object may come
 * twice. */
#include "normalizers/compare/compare.h"

#include "normalizers/compare/autoscalers.h"
#include "normalizers/compare/describe.h"
#include "normalizers/compare/omissions.h"
#include "normalizers/compare/pairing.h"
#include "normalizers/compare/queue.h"
#include "normalizers/deployers/deployers.h"
#include "normalizers/rules/rules.h"
#include "src/value/pack.h"

typedef struct {
    Sides sides;
    InspectionQueue *queue;
    Report *report;
} Comparer;

/* A repository that deploys a deploy tool itself holds that tool's settings. */
static void take_settings(const Sides *sides) {
    Arena scratch = {0};
    for (size_t i = 0; i < sides->baseline.objects.count; i++) {
        const ObjectRecord *record = sides->baseline.objects.items[i];
        if (record_is(record, "ConfigMap") &&
            deployers_have_config_map(record_key_part(record, KEY_NAME)))
            rules_add_settings(sides->policy.rules, value_unpack(&scratch, record->packed.data));
    }
    arena_free(&scratch);
}

static bool pair_early(void *context, ObjectRecord *record, Error *error) {
    Comparer *comparer = context;
    const Sides *sides = &comparer->sides;
    Report *report = comparer->report;
    if (!sides->candidate.read_count)
        report->against_live = record->is_live || sides->comparison->profile == PROFILE_SERVER_PAIR;
    if (!sides->candidate.read_count && report->is_repository)
        take_settings(sides);
    /* A revision waits too, since an autoscaler may follow its workload. */
    bool may_pair = record->is_builtin && report->against_live && record->is_live;
    ObjectRecord *partner = may_pair ? table_get(&sides->baseline.by_key, record->key) : NULL;
    if (!partner || partner->next_copy || autoscalers_may_excuse(partner, record))
        return true;
    if (!partner->is_paired) {
        partner->is_paired = record->is_paired = true;
        if (!queue_add(comparer->queue, partner, record, true, error))
            return false;
    }
    /* A live CRD holds for every application, and a desired one only for its own. */
    bool is_another_crd = record->is_definition &&
                          (report->is_repository || !hash_equal(&record->hash, &partner->hash));
    if (!is_another_crd)
        record->packed.size = 0;
    return true;
}

static bool compare(Comparer *comparer, Error *error) {
    Sides *sides = &comparer->sides;
    Report *report = comparer->report;
    if (!sides_read(sides, error) ||
        !sides_file_custom(sides, report_is_of_revisions(report), error) ||
        !pair_same_objects(sides, error))
        return false;
    pair_generations(sides);
    autoscalers_mark(sides);
    report->has_several_clusters = sides->has_several_clusters;
    return queue_add_sides(comparer->queue, sides, report, error) &&
           queue_finish(comparer->queue, error) &&
           (report_is_empty(report) ||
            sides_check_not_empty(sides, report->drifts.count > 0, error));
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
            subject->application =
                report->drifts.items[i].is_unknown ? text_of("(no application)") : name;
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

bool compare_and_then(const Engine *engine, const Comparison *comparison, Sequel *sequel,
                      Report *report, Error *error) {
    *report = (Report){.against_live = !comparison->candidate.is_from_git,
                       .is_repository = comparison->is_repository};
    Comparer comparer = {.sides = {.comparison = comparison,
                                   .policy = engine_policy(engine, comparison->profile),
                                   .filter = engine_field_filter(engine, comparison->profile),
                                   .meet_candidate = pair_early,
                                   .context = &comparer},
                         .report = report};
    Sides *sides = &comparer.sides;
    if (comparison->server) /* it ignores a status, but only one that it can read */
        sides->filter.drops_status = NULL;
    sides->policy.rules = rules_new(sides->policy.rules);
    comparer.queue = queue_new(comparison, &sides->policy, report);
    omissions_report(comparison->baseline.omissions, comparison->candidate.omissions, report);
    bool ok = compare(&comparer, error);
    omissions_report_changes(comparison->candidate.omissions, comparison->show_secrets, report);
    if (report->drifts.count && sides->baseline.live_count && sides->candidate.read_count &&
        !sides->candidate.live_count)
        report_hint(report, "only the first side comes from a cluster; the order is DESIRED LIVE");
    report_hint_release(report, sides->policy.release);
    if (report->is_repository)
        name_unnamed(comparison, report);
    report_sort(report);
    ok = ok && (!sequel || sequel(engine, sides, report, error));
    queue_free(comparer.queue);
    sides_free(sides);
    rules_free(sides->policy.rules);
    return ok;
}

bool engine_compare(const Engine *engine, const Comparison *comparison, Report *report,
                    Error *error) {
    return compare_and_then(engine, comparison, NULL, report, error);
}
