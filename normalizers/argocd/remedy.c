/* Each cure is tried on the model of Argo CD's verdict: it is added to the Applications, all are
 * judged again, and it is taken back where it does no good or some harm. */
#include "normalizers/argocd/remedy.h"

#include "normalizers/deployers/argocd.h"

#include <stdlib.h>

/* One object of an Application, as it is judged with the cures that were kept. */
typedef struct {
    const SyncObject *object;
    Affected *affected;
    bool is_barred; /* a rule for it did harm */
} Judged;

typedef struct {
    Remedy *remedy;
    VECTOR(Judged) objects;
    Value *proposal;        /* an addition, or NULL */
    size_t volatile_fields; /* that it ignores */
    Value *before;          /* a list of the Applications without it */
} Trial;

typedef struct {
    const Engine *engine;
    const RemedyRequest *request;
    Trial *trials;
    Table verdicts; /* of the last trial, by verdict_key */
    Arena *arena;
    Error *error;
} Search;

typedef Value *Proposer(Search *search, Trial *trial);

static Text verdict_key(Arena *arena, const SyncObject *object) {
    return arena_format(arena, "%p %.*s", (const void *)object->declaration,
                        TEXT_ARGS(object->subject.identity));
}

/* Gives the verdicts, which last as long as the arena. */
static bool judge(Search *search, const SyncObject **objects, size_t *count) {
    Report report;
    bool ok =
        engine_argocd_compare(search->engine, &search->request->comparison, &report, search->error);
    SyncObject *kept = arena_array(search->arena, report.objects.count, sizeof *kept);
    table_free(&search->verdicts);
    for (size_t i = 0; i < report.objects.count; i++) {
        kept[i] = report.objects.items[i];
        table_put(&search->verdicts, verdict_key(search->arena, &kept[i]), &kept[i]);
    }
    *objects = kept;
    *count = report.objects.count;
    arena_adopt(search->arena, &report.arena);
    report_free(&report);
    return ok;
}

static bool is_stuck(const SyncField *field) {
    return !field->is_real || (field->is_volatile && field->ignore_paths[0].size);
}

static size_t count_stuck(const SyncObject *object) {
    size_t count = 0;
    for (size_t i = 0; i < object->field_count; i++)
        count += is_stuck(&object->fields[i]);
    return count;
}

static bool paths_overlap(Text a, Text b) {
    size_t shared = a.size < b.size ? a.size : b.size;
    const char *longer = a.size < b.size ? b.data : a.data;
    return memcmp(a.data, b.data, shared) == 0 &&
           (a.size == b.size || strchr(".[", longer[shared]));
}

static bool shows_real_change(const SyncObject *object, Text path) {
    for (size_t i = 0; i < object->field_count; i++)
        if (object->fields[i].is_real && paths_overlap(object->fields[i].change.path, path))
            return true;
    return false;
}

/* The end of a sentence that says why the change must not be made, or "". */
static Text harm_of(Arena *arena, const SyncObject *before, const SyncObject *after) {
    const char *name = before->subject.identity.data;
    if (after->status == SYNC_UNKNOWN && before->status != SYNC_UNKNOWN)
        return arena_format(arena, "Argo CD could no longer compare %s", name);
    for (size_t i = 0; i < before->field_count; i++)
        if (!is_stuck(&before->fields[i]) &&
            !shows_real_change(after, before->fields[i].change.path))
            return arena_format(arena, "it would hide the real change of %s in %s",
                                before->fields[i].change.path.data, name);
    if (after->ignores_in_list && !before->ignores_in_list &&
        argocd_has_sync_option(after->declaration, RESPECT_OPTION))
        return arena_format(arena, "with " RESPECT_OPTION ", no sync would change that list in %s",
                            name);
    return text_of("");
}

static void object_to(Search *search, Trial *trial, const char *cure, Text why) {
    list_append(
        search->arena, trial->remedy->objections,
        value_new_string(search->arena,
                         arena_format(search->arena, "%s is left out, since %s", cure, why.data)));
}

static const SyncObject *verdict_on(Search *search, const Judged *each) {
    return table_get(&search->verdicts, verdict_key(search->arena, each->object));
}

static bool is_kept(Search *search, Trial *trial, const char *cure, bool bars) {
    size_t stuck[2] = {0};
    bool is_harmless = true;
    for (Judged *each = trial->objects.items;
         each != END_OF(trial->objects.items, trial->objects.count); each++) {
        const SyncObject *after = verdict_on(search, each);
        Text harm = harm_of(search->arena, each->object, after);
        stuck[0] += count_stuck(each->object);
        stuck[1] += count_stuck(after);
        if (harm.size && cure && (bars || is_harmless))
            object_to(search, trial, cure, harm);
        each->is_barred |= bars && harm.size;
        is_harmless &= !harm.size;
    }
    return is_harmless && stuck[1] < stuck[0];
}

static void apply(Search *search, Trial *trial, const Value *addition) {
    for (size_t i = 0; i < trial->remedy->applications.count; i++)
        addition_apply(search->arena, trial->remedy->applications.items[i].application, addition);
}

static void begin_trial(Search *search, Trial *trial) {
    trial->before = value_new(search->arena, VALUE_LIST);
    for (size_t i = 0; i < trial->remedy->applications.count; i++)
        list_append(search->arena, trial->before,
                    value_copy(search->arena, trial->remedy->applications.items[i].application));
    apply(search, trial, trial->proposal);
}

static void end_trial(Search *search, Trial *trial, bool is_kept) {
    for (size_t i = 0; !is_kept && i < trial->remedy->applications.count; i++)
        *trial->remedy->applications.items[i].application = *trial->before->items[i];
    for (size_t i = 0; is_kept && i < trial->objects.count; i++)
        trial->objects.items[i].object = verdict_on(search, &trial->objects.items[i]);
    if (is_kept) {
        addition_apply(search->arena, trial->remedy->addition, trial->proposal);
        trial->remedy->volatile_fields += trial->volatile_fields;
    }
}

/* `cure` is what an objection calls it, or NULL if there is more to try. With `bars`, an object
 * that it harms gets no rule later. */
static bool try_cure(Search *search, Proposer *propose, const char *cure, bool bars) {
    Trial *end = search->trials + search->request->count;
    bool has_trial = false;
    for (Trial *trial = search->trials; trial < end; trial++) {
        trial->volatile_fields = 0;
        trial->proposal = propose(search, trial);
        has_trial |= trial->proposal != NULL;
        if (trial->proposal)
            begin_trial(search, trial);
    }
    const SyncObject *objects = NULL;
    size_t count = 0;
    if (has_trial && !judge(search, &objects, &count))
        return false;
    for (Trial *trial = search->trials; trial < end; trial++)
        if (trial->proposal)
            end_trial(search, trial, is_kept(search, trial, cure, bars));
    return true;
}

/* By default an Application that opts out is taken at its word. */
static Value *propose_server_side_diff(Search *search, Trial *trial) {
    bool helps = false;
    for (const Judged *each = trial->objects.items;
         each != END_OF(trial->objects.items, trial->objects.count); each++) {
        if (search->request->takes_rules &&
            annotation_lists(each->affected->application, COMPARE_OPTIONS, "ServerSideDiff=false"))
            return NULL;
        for (size_t i = 0; i < each->object->field_count; i++)
            helps |= each->object->fields[i].cures[CURE_MODE].size > 0;
    }
    return helps && !trial->remedy->is_global ? addition_of_server_side_diff(search->arena) : NULL;
}

/* A rule that hides later edits is right only for a value that git does not decide. */
static bool takes_rule(const Trial *trial, const Judged *each, const SyncField *field) {
    return each->affected->is_asked_for && !each->is_barred && field->ignore_paths[0].size &&
           (!field->path_hides_edits || (field->is_volatile && !trial->remedy->is_global));
}

/* Whether another object of the kind needs the same path, or has a rule with it already. */
static bool is_shared(const Trial *trial, const Judged *own, Text path) {
    const Value *entry = own->object->ignore_entry;
    for (const Judged *each = trial->objects.items;
         each != END_OF(trial->objects.items, trial->objects.count); each++) {
        const SyncObject *other = each->object;
        bool is_sibling = each != own && entries_share_kind(entry, other->ignore_entry);
        for (size_t i = 0; is_sibling && i < other->field_count; i++)
            if (text_equal(other->fields[i].ignore_paths[0], path))
                return true;
    }
    const Value *rules = map_dig(own->affected->application, argocd_deployer.ignore_differences);
    for (size_t i = 0; i < list_count(rules); i++)
        if (entries_share_kind(entry, rules->items[i]) && entry_has_path(rules->items[i], path))
            return true;
    return false;
}

static Value *propose_rules(Search *search, Trial *trial, bool merges) {
    Value *addition = value_new(search->arena, VALUE_MAP);
    for (const Judged *each = trial->objects.items;
         each != END_OF(trial->objects.items, trial->objects.count); each++) {
        for (size_t i = 0; i < each->object->field_count; i++) {
            const SyncField *field = &each->object->fields[i];
            if (!takes_rule(trial, each, field))
                continue;
            trial->volatile_fields += field->is_volatile;
            bool is_for_kind =
                trial->remedy->is_global || (merges && !field->path_hides_edits &&
                                             is_shared(trial, each, field->ignore_paths[0]));
            for (size_t j = 0; j < COUNT_OF(field->ignore_paths) && field->ignore_paths[j].size;
                 j++)
                addition_add_rule(search->arena, addition, each->object->ignore_entry,
                                  field->ignore_paths[j], is_for_kind);
        }
    }
    return addition->count ? addition : NULL;
}

static Value *propose_merged_rules(Search *search, Trial *trial) {
    return propose_rules(search, trial, true);
}

static Value *propose_named_rules(Search *search, Trial *trial) {
    return propose_rules(search, trial, false);
}

/* With this option a sync sends the live value of all that any rule picks, and of the whole list
 * around it unless a patch merges that list. */
static void add_respect(Search *search, Trial *trial) {
    for (size_t i = 0; i < trial->objects.count; i++) {
        const SyncObject *object = trial->objects.items[i].object;
        if (argocd_has_sync_option(object->declaration, RESPECT_OPTION))
            continue;
        if (object->renews_made_up) {
            object_to(search, trial, RESPECT_OPTION,
                      text_of("each sync makes up a hook's Secret anew, and the ignored values "
                              "may have to match it"));
            return;
        }
        if (object->ignores_in_list) {
            object_to(search, trial, RESPECT_OPTION,
                      arena_format(search->arena,
                                   "a rule picks a value in a list of %s, and no sync would change "
                                   "that list any more",
                                   object->subject.identity.data));
            return;
        }
        if (application_ignores_stamp(object->declaration)) {
            object_to(search, trial, RESPECT_OPTION,
                      text_of("no sync would renew an ignored stamp"));
            return;
        }
    }
    Value *addition = addition_of_sync_option(search->arena, RESPECT_OPTION);
    apply(search, trial, addition);
    addition_apply(search->arena, trial->remedy->addition, addition);
}

static void sort_objects(Search *search, const SyncObject *objects, size_t count) {
    for (size_t i = 0; i < search->request->count; i++) {
        Remedy *remedy = search->trials[i].remedy = search->request->remedies[i];
        remedy->addition = value_new(search->arena, VALUE_MAP);
        remedy->objections = value_new(search->arena, VALUE_LIST);
        for (size_t j = 0; j < remedy->applications.count; j++) {
            Affected *affected = &remedy->applications.items[j];
            for (const SyncObject *object = objects; object != END_OF(objects, count); object++) {
                if (object->declaration != affected->application)
                    continue;
                VECTOR_PUSH(search->trials[i].objects) = (Judged){object, affected, false};
                affected->unsynced_before += sync_holds_up(object);
                affected->disputed += object->status == SYNC_SYNCED && object->reported;
            }
        }
    }
}

/* `argocd diff` offers these rules, with a warning. */
static void object_to_blind_rules(Search *search, Trial *trial, const Judged *each) {
    for (size_t i = 0; i < each->object->field_count; i++) {
        const SyncField *field = &each->object->fields[i];
        if (field->ignore_paths[0].size && field->path_hides_edits && !field->is_volatile) {
            object_to(search, trial, "a rule",
                      arena_format(search->arena, "it would also hide edits by hand of %s in %s",
                                   field->change.path.data, each->object->subject.identity.data));
            return;
        }
    }
}

static void conclude(Search *search, Trial *trial) {
    bool tries_rules = search->request->takes_rules && !trial->remedy->is_global;
    for (size_t i = 0; tries_rules && i < trial->objects.count; i++)
        object_to_blind_rules(search, trial, &trial->objects.items[i]);
    if (trial->remedy->volatile_fields)
        add_respect(search, trial);
    for (size_t i = 0; i < trial->objects.count; i++)
        trial->objects.items[i].affected->unsynced_after +=
            sync_holds_up(trial->objects.items[i].object);
}

bool engine_argocd_find_remedies(const Engine *engine, const RemedyRequest *request, Arena *arena,
                                 Error *error) {
    Search search = {engine, request, arena_array(arena, request->count, sizeof(Trial)),
                     .arena = arena, .error = error};
    const SyncObject *objects = NULL;
    size_t count = 0;
    bool ok = judge(&search, &objects, &count);
    sort_objects(&search, objects, count);
    if (ok && request->takes_server_side_diff)
        ok = try_cure(&search, propose_server_side_diff, "server-side diff", false);
    if (ok && request->takes_rules)
        ok = try_cure(&search, propose_merged_rules, NULL, false) &&
             try_cure(&search, propose_named_rules, "a rule", true) &&
             try_cure(&search, propose_named_rules, NULL, false);
    for (size_t i = 0; i < request->count; i++) {
        conclude(&search, &search.trials[i]);
        free(search.trials[i].objects.items);
    }
    table_free(&search.verdicts);
    return ok;
}
