#include "normalizers/argocd/explain.h"

#include "normalizers/argocd/drift.h"
#include "normalizers/argocd/ignore_entry.h"
#include "normalizers/argocd/preparation.h"
#include "normalizers/argocd/respell.h"
#include "normalizers/argocd/stored.h"
#include "normalizers/argocd/tracking.h"
#include "normalizers/canon/ownership.h"
#include "normalizers/compare/describe.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/substituted.h"
#include "src/base/escape.h"

#include <stdlib.h>

static const Cause failure_cause = {"comparison-error", "Argo CD cannot compare an object"};

/* Where a prediction for a changed question still differs. */
typedef struct {
    Arena *arena;
    bool is_known, fails;
    VECTOR(Text) paths;
} Alternative;

typedef struct {
    const Question *question;
    Arena *arena;
    Prediction prediction;
    DriftCheck drift;
    Alternative respelled, on_server;
    VECTOR(Suspect) suspects;
    VECTOR(SyncField) fields;
    VECTOR(IgnorePath) paths;
    bool failed;
} Explainer;

/* The server fills in the same again when Argo CD asks it for a dry run. Offline that shows only
 * as a spurious value that nobody but Argo CD has written. */
static bool dry_run_brings_back(const Mismatch *mismatch, const SyncField *field) {
    return !field->is_real && mismatch->is_in_replaced && !mismatch->predicted->value &&
           text_is(field->change.manager, ARGOCD_MANAGER) &&
           (!mismatch->prediction->live.known || canon_is(&mismatch->prediction->live, "", "Pod"));
}

static void note_path(void *context, const Difference *difference) {
    Alternative *alternative = context;
    VECTOR_PUSH(alternative->paths) =
        site_path(alternative->arena, difference->b->value ? difference->b : difference->a);
}

static bool work_out(Alternative *alternative, const Question *question) {
    Prediction prediction;
    alternative->arena = question->arena;
    if (!predict(question, &prediction))
        return false;
    alternative->is_known = true;
    alternative->fails = prediction.failure.size > 0;
    tree_diff(question->arena, &prediction.live.root, &prediction.predicted.root, note_path,
              alternative);
    return true;
}

static bool cures(const Alternative *alternative, Text path) {
    for (size_t i = 0; i < alternative->paths.count; i++) {
        Text other = alternative->paths.items[i];
        Text shorter = other.size < path.size ? other : path;
        Text longer = other.size < path.size ? path : other;
        if (text_starts(longer, shorter.data) && strchr(".[", longer.data[shorter.size]))
            return false;
    }
    return !alternative->fails;
}

static bool work_out_alternatives(Explainer *explainer) {
    const Question *question = explainer->question;
    if (explainer->respelled.is_known)
        return true;
    Question respelled = *question;
    Policy policy = engine_policy(question->engine, PROFILE_ARGOCD);
    Canon canon;
    canon_open(&canon, &policy, question->arena, value_copy(question->arena, question->desired),
               (Location){0}, question->error);
    if (!canon_normalize(&canon))
        return false;
    respell_for_argocd(&canon, question->mode);
    respelled.desired = canon.root.value;
    respelled.is_just_synced = true;
    Question on_server = *question;
    on_server.mode = ARGO_MODE_SERVER_SIDE_DIFF;
    return work_out(&explainer->respelled, &respelled) &&
           work_out(&explainer->on_server, &on_server);
}

/* These cures are offered only where the model says that they work. */
static bool add_tried_cures(Explainer *explainer, const Mismatch *mismatch, SyncField *field) {
    if (!work_out_alternatives(explainer))
        return false;
    /* The field's own path may hide a key. */
    Text path = site_path(explainer->question->arena,
                          mismatch->predicted->value ? mismatch->predicted : mismatch->live);
    Text *in_manifest = &field->cures[CURE_MANIFEST];
    const Origin *origin = explainer->question->origin;
    bool is_respelled = in_manifest->size && cures(&explainer->respelled, path);
    if (in_manifest->size && origin && origin->is_upstream)
        *in_manifest = arena_format(explainer->arena, "have %s %s",
                                    is_respelled ? "kubecanon's plugin" : "the chart's authors",
                                    in_manifest->data);
    else if (is_respelled)
        *in_manifest =
            arena_format(explainer->arena, "%s, as `--for argocd` does", in_manifest->data);
    if (explainer->question->mode != ARGO_MODE_SERVER_SIDE_DIFF &&
        (cures(&explainer->on_server, path) || dry_run_brings_back(mismatch, field)))
        field->cures[CURE_MODE] = text_of("set the compare option ServerSideDiff=true");
    return true;
}

static Location locate(const Value *desired, const Site *site) {
    const Value *value = NULL;
    for (; site && !(value && value->line); site = site->parent)
        value = value_at_site((Value *)desired, site);
    return (Location){.line = value ? value->line : 0, .column = value ? value->column : 0};
}

/* Only `diff` has the canonical forms that the rules about immutable fields need. */
static const char *refusal_at(const DriftCheck *drift, Arena *arena, Text path) {
    const Change *change = table_get(&drift->by_path, path);
    return change && change->refusal ? arena_text(arena, text_of(change->refusal)).data : NULL;
}

static bool names_secret(const Question *question, Text name) {
    return !text_equal(substituted_hide(question->arena, question->secrets, name), name);
}

/* A secret may also stand in a key or a name, which an ignore entry would have to spell out. */
static bool may_spell(const Question *question, const Prediction *prediction,
                      const IgnorePath *path) {
    return !names_secret(question, path->exact) &&
           !names_secret(question, canon_name(&prediction->live)) &&
           !names_secret(question, canon_namespace(&prediction->live));
}

static void hide_secrets(const Explainer *explainer, SyncField *field, IgnorePath *path) {
    const Value *secrets = explainer->question->secrets;
    field->explanation = substituted_hide(explainer->arena, secrets, field->explanation);
    field->pins = substituted_hide(explainer->arena, secrets, field->pins);
    for (CureKind kind = 0; kind < CURE_KIND_COUNT; kind++)
        field->cures[kind] = substituted_hide(explainer->arena, secrets, field->cures[kind]);
    if (!may_spell(explainer->question, &explainer->prediction, path))
        *path = (IgnorePath){0};
}

static void add_field(Explainer *explainer, const Suspect *suspect) {
    const Question *question = explainer->question;
    const Difference *difference = &suspect->difference;
    Mismatch mismatch = mismatch_of(question, &explainer->prediction, difference);
    SyncField field = {.change = suspect->change,
                       .location = locate(question->desired, difference->b),
                       .is_real = suspect->is_real};
    field.is_real &=
        !tracking_is_at(question->settings, difference->a) ||
        (field.change.manager.size && deployer_named(field.change.manager) != &argocd_deployer);
    if (question->mode == ARGO_MODE_SERVER_SIDE_DIFF && dry_run_brings_back(&mismatch, &field))
        return;
    for (SideId side = 0; side < SIDE_COUNT; side++)
        if (field.change.sides[side].is_default) /* Argo CD does not know it */
            field.change.sides[side] = (Shown){0};
    field.change.is_unknown &= !mismatch_is_in_status(&mismatch);
    field.change.refusal =
        field.is_real ? refusal_at(&explainer->drift, explainer->arena, field.change.path) : NULL;
    field.change.restarts_pods &= field.is_real;
    cause_find(explainer->arena, &mismatch, &field);
    bool is_bookkeeping = field.cause == &bookkeeping_cause;
    if (!field.is_real && !field.is_volatile && !is_bookkeeping && !explainer->failed)
        explainer->failed = !add_tried_cures(explainer, &mismatch, &field);
    IgnorePath path = is_bookkeeping ? (IgnorePath){0} : ignore_path_for(&mismatch);
    hide_secrets(explainer, &field, &path);
    VECTOR_PUSH(explainer->fields) = field;
    VECTOR_PUSH(explainer->paths) = path;
}

/* tree_diff's sites last only for the call, but for the root. */
static const Site *keep_site(Arena *arena, const Site *site) {
    if (!site->parent)
        return site;
    Site *copy = ARENA_NEW(arena, Site);
    *copy = *site;
    copy->parent = keep_site(arena, site->parent);
    return copy;
}

static void add_suspect(Explainer *explainer, const Difference *difference) {
    const Question *question = explainer->question;
    Pair pair = {.sides = {&explainer->prediction.live, &explainer->prediction.predicted},
                 .secrets = {NULL, question->secrets},
                 .show_secrets = question->show_secrets};
    VECTOR_PUSH(explainer->suspects) =
        (Suspect){{keep_site(question->arena, difference->a),
                   keep_site(question->arena, difference->b), difference->is_reorder},
                  .change = describe_change(explainer->arena, &pair, difference)};
}

/* A list that git leaves empty is one field, however many items the live one has. */
static void add_difference(void *context, const Difference *difference) {
    Explainer *explainer = context;
    const Site *live = difference->a->parent;
    const Site *predicted = difference->b->parent;
    if (!list_count(live ? live->value : NULL) || list_count(predicted->value))
        add_suspect(explainer, difference);
    else if (difference->a->index == 0)
        add_suspect(explainer, &(Difference){.a = live, .b = predicted});
}

static void keep_overlooked(Explainer *explainer, SyncObject *object) {
    DriftCheck *drift = &explainer->drift;
    Change *changes = arena_array(explainer->arena, drift->count, sizeof(Change));
    Table shown = {0};
    for (size_t i = 0; i < object->field_count; i++)
        table_put(&shown, object->fields[i].change.path, &shown);
    for (size_t i = 0; i < drift->count; i++)
        if (!drift->is_seen[i] && !table_get(&shown, drift->changes[i].path))
            changes[object->overlooked_count++] = drift->changes[i];
    table_free(&shown);
    object->overlooked = changes;
    if (object->overlooked_count)
        arena_adopt(explainer->arena, &drift->report.arena);
}

static Text caveat_of(const Explainer *explainer, const SyncObject *object) {
    const Canon *live = &explainer->prediction.live;
    bool is_legacy = explainer->question->mode == ARGO_MODE_LEGACY;
    bool may_be_default = false;
    for (size_t i = 0; i < object->field_count; i++)
        may_be_default |= object->fields[i].cause == &possible_default_cause;
    if (live->known || (is_legacy && !may_be_default))
        return text_of("");
    return text_of("its CRD was not given, which says how lists merge and what the defaults are; "
                   "pass it with --crds");
}

/* The dry run is a real request, which the server refuses as it would the sync. */
static Text refusal_of(const Explainer *explainer, const SyncObject *object) {
    bool asks_server = explainer->question->mode == ARGO_MODE_SERVER_SIDE_DIFF;
    for (size_t i = 0; asks_server && i < object->field_count; i++)
        if (object->fields[i].change.refusal)
            return text_of("the server refuses the dry run");
    return text_of("");
}

static void conclude(Explainer *explainer, SyncObject *object) {
    Arena *arena = explainer->arena;
    size_t count = explainer->fields.count;
    SyncField *fields = arena_array(arena, count, sizeof(SyncField));
    for (size_t i = 0; i < count; i++)
        fields[i] = explainer->fields.items[i];
    object->fields = fields;
    object->field_count = count;
    object->status = count ? SYNC_OUT_OF_SYNC : SYNC_SYNCED;
    ignore_entry_write(arena, &explainer->prediction.live, explainer->paths.items, fields, object);
    keep_overlooked(explainer, object);
    object->caveat = caveat_of(explainer, object);
    Text failure = explainer->prediction.failure;
    failure = failure.size ? failure : refusal_of(explainer, object);
    if (failure.size)
        explain_failure(arena, object,
                        substituted_hide(arena, explainer->question->secrets, failure));
}

void explain_failure(Arena *arena, SyncObject *object, Text failure) {
    object->status = SYNC_UNKNOWN;
    object->cause = &failure_cause;
    object->explanation =
        arena_format(arena, "Argo CD cannot compare it: %.*s", TEXT_ARGS(failure));
}

typedef struct {
    const Question *question;
    const Prediction *prediction;
    Arena *arena; /* of the object */
    SyncObject *object;
    Text path;
} Undoing;

static void note_undone(void *context, const Difference *difference) {
    Undoing *undoing = context;
    const Question *question = undoing->question;
    Mismatch mismatch = mismatch_of(question, undoing->prediction, difference);
    const Site *site = mismatch.filled ? mismatch.filled : mismatch.live;
    if (!mismatch.filled && (!mismatch.is_random || question->renews_made_up))
        return;
    if (!undoing->path.size)
        undoing->path = substituted_hide(question->arena, question->secrets,
                                         conceal_path(question->arena, site, NULL));
    /* The cures of its other fields ask for this rule. */
    IgnorePath path = ignore_path_for(&mismatch);
    if (undoing->object->field_count && may_spell(question, undoing->prediction, &path))
        ignore_entry_add(undoing->arena, &undoing->prediction->live, &path, undoing->object);
}

static bool holds_blank(const Value *value) {
    bool holds = value->type == VALUE_NULL || (value->type >= VALUE_STRING && value_is_zero(value));
    for (size_t i = 0; !holds && i < list_count(value); i++)
        holds = holds_blank(value->items[i]);
    for (size_t i = 0; !holds && i < map_count(value); i++)
        holds = holds_blank(value->members[i].value);
    return holds;
}

static bool may_be_undone(const Question *question) {
    const Value *entries = map_dig(question->live, "metadata.managedFields");
    for (size_t i = 0; i < list_count(entries); i++)
        if (!text_is(map_text(entries->items[i], "manager"), ARGOCD_MANAGER) &&
            !map_get(entries->items[i], "subresource"))
            return true;
    return !list_count(entries) || (question->origin && question->origin->random_paths);
}

bool explain_undone(const Question *given, Arena *arena, SyncObject *object) {
    Question question = *given;
    Settings settings = *given->settings;
    if (!argocd_has_sync_option(settings.application, RESPECT_OPTION))
        settings.terms = (Terms){0};
    question.settings = &settings;
    /* A sync goes by how it applies, whichever way Argo CD compares. */
    if (question.mode == ARGO_MODE_SERVER_SIDE_DIFF)
        question.mode = deployer_manner(settings.application, question.desired).is_client_side
                            ? ARGO_MODE_LEGACY
                            : ARGO_MODE_SERVER_SIDE_APPLY;
    bool is_as_compared =
        question.mode == given->mode && settings.terms.count == given->settings->terms.count;
    if (!may_be_undone(given) ||
        (is_as_compared && !object->field_count && !holds_blank(question.desired)))
        return true;
    question.is_for_sync = true;
    Prediction prediction;
    if (!predict(&question, &prediction))
        return false;
    Undoing undoing = {&question, &prediction, arena, object, {0}};
    ownership_mark(&prediction.live);
    if (!prediction.failure.size)
        tree_diff(question.arena, &prediction.live.root, &prediction.predicted.root, note_undone,
                  &undoing);
    Buffer path = {0};
    escape_line(&path, undoing.path);
    object->undone = arena_take(arena, &path);
    return true;
}

/* Argo CD puts git's list back unless a rule picks something in that too. */
static bool find_ignored_in_list(const Question *question, const Policy *policy, bool *is_found) {
    const Value *objects[] = {question->desired, question->live};
    *is_found = question->settings->terms.count > 0;
    for (size_t i = 0; *is_found && i < COUNT_OF(objects); i++) {
        Canon canon;
        open_as_written(&canon, policy, question->arena, value_copy(question->arena, objects[i]),
                        question->error);
        if (!rules_pick_in_replaced_list(&canon, question->settings, is_found))
            return false;
    }
    return true;
}

bool explain_pair(const Question *question, Arena *arena, SyncObject *object) {
    Explainer explainer = {.question = question, .arena = arena};
    Prediction *prediction = &explainer.prediction;
    bool ok = predict(question, prediction) && drift_check_open(&explainer.drift, question) &&
              find_ignored_in_list(question, &prediction->policy, &object->ignores_in_list);
    if (ok && !prediction->failure.size &&
        !value_equal(prediction->live.root.value, prediction->predicted.root.value)) {
        ownership_mark(&prediction->live);
        tree_diff(question->arena, &prediction->live.root, &prediction->predicted.root,
                  add_difference, &explainer);
        ok =
            drift_check_judge(&explainer.drift, explainer.suspects.items, explainer.suspects.count);
    }
    for (size_t i = 0; ok && i < explainer.suspects.count; i++)
        add_field(&explainer, &explainer.suspects.items[i]);
    ok &= !explainer.failed;
    if (ok)
        conclude(&explainer, object);
    drift_check_free(&explainer.drift);
    free(explainer.respelled.paths.items);
    free(explainer.on_server.paths.items);
    free(explainer.suspects.items);
    free(explainer.fields.items);
    free(explainer.paths.items);
    return ok;
}
