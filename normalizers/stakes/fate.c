/* What the deploy tool will do with one object: prune it, make it anew, fail on it, or wait. */
#include "normalizers/rules/rules.h"
#include "normalizers/stakes/stakes.h"
#include "src/value/pack.h"

static bool is_same_name(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") == 0;
}

/* A tool may act on the new commit before it gets its own new settings, so both must spare it. */
const char *fate_spares(Assessment *assessment, const Origin *origin, const Value *object) {
    Removal removal = {.declaration = origin ? origin->declaration : NULL,
                       .object = object,
                       .file = text_of(origin && origin->file ? origin->file : "")};
    if (!origin || !origin->declaration)
        return deployer_spares(&removal);
    const Declared *now = declared_by_origin(assessment, SIDE_TO, origin);
    if (!now) {
        removal.is_with_application = true;
        return fate_spares(assessment, origin->parent, origin->declaration)
                   ? "its application is left behind, too"
                   : deployer_spares(&removal);
    }
    if (now->origin && !is_same_name(now->origin->cluster, origin->cluster))
        return "its application moves to another cluster";
    removal.is_last = !now->has_objects && !assessment->sides->comparison->stream.selector.first;
    bool was_spared = deployer_spares(&removal);
    removal.declaration = now->declaration;
    return was_spared ? deployer_spares(&removal) : NULL;
}

/* The application of the new side that holds back what comes from the origin, or NULL. What a
 * declaration alone brings about also waits for the application that deploys it. */
static const Origin *find_holder(Assessment *assessment, const Origin *origin) {
    const Declared *old = declared_by_origin(assessment, SIDE_FROM, origin);
    const Declared *new = declared_by_origin(assessment, SIDE_TO, origin);
    if (!origin || !origin->declaration)
        return NULL;
    if (new &&deployer_pause(new->declaration) && (!old || deployer_pause(old->declaration)))
        return new->origin;
    bool is_by_declaration = !old || !new ||
                             (deployer_of(new->declaration) == &flux_helm_release_deployer &&
                              !value_equal(old->declaration, new->declaration));
    return is_by_declaration ? find_holder(assessment, origin->parent) : NULL;
}

static void assess_pause(Case *item, const ObjectRecord *record) {
    Report *report = item->assessment->report;
    const Origin *holder = find_holder(item->assessment, record->file->origin);
    if (!holder)
        return;
    item->pause = deployer_pause(holder->declaration);
    Subject subject = describe_origin(&report->arena, holder);
    subject.identity = subject.application;
    report_add_stake(report, STAKE_HELD, subject,
                     item->pause == PAUSE_SUSPENDED
                         ? "is suspended, so merging deploys nothing there"
                         : "is synced by hand, so the change waits for a sync",
                     text_of(""));
}

/* Whether the change prunes this namespace of the origin's cluster, which spares nothing in it. */
static bool prunes_namespace(const Case *item, const Origin *origin, Text namespace) {
    const Report *report = item->assessment->report;
    for (size_t i = 0; origin && i < report->drifts.count; i++) {
        const ObjectRecord *const *records = report->drifts.items[i].records;
        const ObjectRecord *old = records[SIDE_FROM];
        if (old && !records[SIDE_TO] && old->file->origin && record_is(old, "Namespace") &&
            text_equal(record_key_part(old, KEY_NAME), namespace) &&
            is_same_name(old->file->origin->cluster, origin->cluster))
            return !fate_spares(item->assessment, old->file->origin,
                                value_unpack(item->arena, old->packed.data));
    }
    return false;
}

/* `reason` is why the tool itself leaves what a removed application deployed. */
static void assess_orphans(const Case *item, const char *reason) {
    const Declared *declared = declared_by_record(
        item->assessment, SIDE_FROM, item->drift->records[SIDE_FROM], item->as_read[SIDE_FROM]);
    const Origin *own = declared ? declared->origin : NULL;
    if (own && own->namespace && prunes_namespace(item, own, text_of(own->namespace)))
        case_add_stake(item, STAKE_DESTROY,
                       "is removed, and what it deployed goes with its namespace", text_of(""));
    else
        case_add_stake(item, STAKE_HELD,
                       arena_format(item->arena,
                                    "is removed, and all that it deployed is left behind (%s)",
                                    reason)
                           .data,
                       text_of(""));
}

static void assess_removal(Case *item) {
    const ObjectRecord *record = item->drift->records[SIDE_FROM];
    const Canon *old = item->pair.sides[SIDE_FROM];
    const Value *object = item->as_read[SIDE_FROM];
    const char *loss = item->drift->loss;
    item->drift->loss = NULL;
    if (deployer_manner(item->pair.declaration, object).is_hook)
        return;
    const char *reason = fate_spares(item->assessment, record->file->origin, object);
    bool goes_with_namespace =
        reason && prunes_namespace(item, record->file->origin, record->namespace);
    if (reason && !goes_with_namespace) {
        case_add_stake(item, STAKE_HELD,
                       arena_format(item->arena, "is left behind (%s)", reason).data, text_of(""));
        return;
    }
    item->drift->loss = loss;
    reason = NULL;
    /* The Applications of a set have stakes of their own. */
    const Deployer *tool = deployer_of(object);
    if (tool->kind && tool != &argocd_set_deployer) {
        reason = deployer_spares(&(Removal){object, .is_with_application = true});
        item->drift->loss = reason ? NULL : "deletes all that it deployed";
    }
    const char *start =
        item->pair.declaration ? "will be pruned, which" : "is removed, and pruning it";
    if (goes_with_namespace)
        start = "goes with its namespace, which";
    if (item->drift->loss)
        case_add_stake(item, STAKE_DESTROY,
                       arena_format(item->arena, "%s %s", start, item->drift->loss).data,
                       text_of(""));
    if (reason)
        assess_orphans(item, reason);
    if (rules_call_guard(old))
        case_add_stake(item, STAKE_ACCESS, "is removed, which may let more traffic through",
                       text_of(""));
}

static void add_recreation(const Case *item, Text detail) {
    const char *loss = rules_loss(item->pair.sides[SIDE_FROM]);
    Text outcome = arena_format(item->arena, "will be deleted and made anew%s%s",
                                loss ? ", which " : "", loss ? loss : "");
    case_add_stake(item, STAKE_DESTROY, outcome.data, detail);
}

static Text name_field(const Case *item, const Change *change, const char *reason) {
    return arena_format(item->arena, "%.*s: %s", TEXT_ARGS(change->path), reason);
}

static void assess_update(const Case *item) {
    const Drift *drift = item->drift;
    const Value *new = item->as_read[SIDE_TO];
    Manner manner = deployer_manner(item->pair.declaration, new);
    ServerWord word = *server_word_on(item->assessment, drift->subject);
    const Change *refused = NULL;
    const Change *forced = NULL;
    bool restarts = false;
    for (Change *change = drift->changes; change != END_OF(drift->changes, drift->change_count);
         change++) {
        change->restarts_pods &= item->pause != PAUSE_SUSPENDED;
        change->refusal = word.is_final && !word.refuses ? NULL : change->refusal;
        change->recreation = word.is_final && !word.recreates ? NULL : change->recreation;
        restarts |= change->restarts_pods;
        refused = !refused && change->refusal ? change : refused;
        forced = !forced && change->recreation ? change : forced;
    }
    if (manner.recreates && !manner.is_hook)
        add_recreation(item, text_of("Force=true,Replace=true"));
    else if (forced && !word.recreates)
        add_recreation(item, name_field(item, forced, forced->recreation));
    if (refused && !word.refuses)
        case_add_stake(item, STAKE_REFUSE, "will be refused",
                       name_field(item, refused, refused->refusal));
    else if (restarts && !word.refuses)
        case_add_stake(item, STAKE_RESTART, "restarts its pods", text_of(""));
}

/* Says so if the tool passes the object over. */
static bool assess_withholding(const Case *item) {
    Drift *drift = item->drift;
    const Origin *origin = drift->records[SIDE_TO]->file->origin;
    const Deployer *tool = deployer_of(origin ? origin->declaration : NULL);
    bool exists = drift->records[SIDE_FROM];
    const Value *object = item->as_read[SIDE_TO];
    if (!origin || !tool->withholds || deployer_manner(origin->declaration, object).is_hook)
        return false;
    Occasion occasion = exists ? OCCASION_UPDATE : OCCASION_CREATE;
    if (!declared_by_origin(item->assessment, SIDE_FROM, origin))
        occasion = OCCASION_INSTALL;
    const char *reason = tool->withholds(origin->declaration, object,
                                         text_of(origin->file ? origin->file : ""), occasion);
    if (!reason)
        return false;
    for (size_t i = 0; i < drift->change_count; i++)
        drift->changes[i].restarts_pods = false;
    Text outcome = arena_format(item->arena, "%s, since %s",
                                exists ? "stays as it is" : "is not created", reason);
    case_add_stake(item, STAKE_HELD, outcome.data, text_of(""));
    return true;
}

void assess_fate(Case *item) {
    const ObjectRecord *const *records = item->drift->records;
    const char *refusal = deployer_manner(item->pair.declaration, item->as_read[SIDE_TO]).refusal;
    assess_pause(item, records[records[SIDE_TO] ? SIDE_TO : SIDE_FROM]);
    ServerWord *word = server_word_on(item->assessment, item->drift->subject);
    word->pause = item->pause;
    word->loss =
        word->recreates && records[SIDE_FROM] ? rules_loss(item->pair.sides[SIDE_FROM]) : NULL;
    if (!records[SIDE_TO])
        assess_removal(item);
    else if (assess_withholding(item))
        return;
    else if (refusal)
        case_add_stake(item, STAKE_REFUSE, "will be refused", text_of(refusal));
    else if (records[SIDE_FROM])
        assess_update(item);
}
