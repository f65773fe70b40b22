/* Judges one live object by its stamp. */
#include "normalizers/canon/adoption.h"
#include "normalizers/canon/ownership.h"
#include "normalizers/rules/rules.h"
#include "normalizers/stamp/stamp_changes.h"
#include "src/read/manifest.h"

static bool conclude(Verdict *verdict, VerdictState state, const char *reason) {
    verdict->state = state;
    verdict->reason = reason;
    return true;
}

static Sync find_sync(const Canon *live) {
    const Value *manifest = canon_parse_last_applied(live);
    for (size_t i = 0; i < live->manager_count; i++)
        if (manager_owns_annotation(&live->managers[i], STAMP_ANNOTATION))
            return (Sync){live->managers[i].name, live->managers[i].api_version, manifest};
    return (Sync){text_of(""), map_text(manifest, "apiVersion"), manifest};
}

static void open_copy(Canon *canon, const Policy *policy, const Task *task) {
    canon_open(canon, policy, task->arena, value_copy(task->arena, task->object), task->location,
               task->error);
}

/* Leaves the object in `live`, normalized by that guess. */
static bool try_guess(Canon *live, const Policy *policy, const Task *task, AdditionGuess *guess,
                      const Hash *stamped, bool *matches) {
    open_copy(live, policy, task);
    live->records_dropped = true;
    live->guess = guess;
    if (!canon_prepare(live))
        return false;
    ownership_mark(live);
    rules_excuse(live, NULL, NULL, NULL);
    if (!canon_reduce(live))
        return false;
    Sync sync = find_sync(live);
    return stamp_matches_once_excused(live, &sync, stamped, matches);
}

static bool judge_mismatch(Verdict *verdict, const Policy *policy, const Task *task,
                           const Hash *stamped) {
    Policy as_written = *policy;
    as_written.profile = profile_get(PROFILE_AS_WRITTEN);
    Canon live;
    Canon retried;
    AdditionGuess first = {0};
    bool matches = false;
    if (!try_guess(&live, &as_written, task, &first, stamped, &matches))
        return false;
    for (unsigned kept = 1; !matches && kept < 1U << first.count; kept++)
        if (!try_guess(&retried, &as_written, task, &(AdditionGuess){kept, 0}, stamped, &matches))
            return false;
    Sync sync = find_sync(&live);
    if (matches)
        return conclude(verdict, VERDICT_IN_SYNC, NULL);
    if (sync.api_version.size &&
        !text_equal(sync.api_version, map_text(task->object, "apiVersion")))
        return conclude(verdict, VERDICT_UNVERIFIABLE,
                        arena_format(task->arena, "it was applied as %s; fetch it in that version",
                                     sync.api_version.data)
                            .data);
    return conclude(verdict, VERDICT_DRIFTED, stamp_changes_find(&verdict->changes, &live, &sync));
}

static bool judge(Verdict *verdict, const Policy *policy, const Task *task, const Stamp *stamp) {
    Canon live;
    open_copy(&live, policy, task);
    if (!canon_normalize(&live))
        return false;
    Stamp own = stamp_of(&live);
    if (strcmp(own.fingerprint, stamp->fingerprint) != 0)
        return conclude(verdict, VERDICT_UNVERIFIABLE,
                        "it was stamped with other --rules, --ignore, --skip or --crds");
    if (hash_equal(&own.hash, &stamp->hash))
        return conclude(verdict, VERDICT_IN_SYNC, NULL);
    if (!judge_mismatch(verdict, policy, task, &stamp->hash))
        return false;
    if (verdict->state != VERDICT_DRIFTED || stamp->version > live.lacked_by)
        return true;
    verdict->changes.count = 0;
    return conclude(
        verdict, VERDICT_UNVERIFIABLE,
        "its stamp may be from before a correction to this object's hash; sync it again");
}

/* A client-side apply removes what the one before it sent and it does not, and a replace all that
 * it does not send. */
static bool removes_stamp(const Manager *later, const Manager *sync) {
    return text_compare(later->time, sync->time) >= 0 &&
           (text_is(later->name, "kubectl-replace") ||
            (text_is(later->name, "kubectl-client-side-apply") && !sync->applies &&
             manager_owns_annotation(later, LAST_APPLIED)));
}

/* The sync whose stamp a person's kubectl would have removed since, or NULL. */
static const Manager *find_undone_sync(const Manager *managers, size_t count) {
    for (const Manager *sync = managers; sync != END_OF(managers, count); sync++) {
        bool is_sync = !sync->through_subresource &&
                       deployer_named(sync->name) != &kubectl_deployer &&
                       deployers_sent_manifest(sync->name, true);
        for (size_t i = 0; is_sync && i < count; i++)
            if (removes_stamp(&managers[i], sync))
                return sync;
    }
    return NULL;
}

static bool judge_unstamped(Verdict *verdict, const Engine *engine, const Task *task) {
    const Value *entries = map_dig(task->object, "metadata.managedFields");
    const Manager *sync = find_undone_sync(roles_read(task->arena, entries), list_count(entries));
    if (!sync)
        return conclude(verdict, VERDICT_UNSTAMPED, NULL);
    Policy policy = engine_policy(engine, PROFILE_AS_WRITTEN);
    Canon live;
    open_copy(&live, &policy, task);
    if (!canon_prepare(&live))
        return false;
    ownership_mark(&live);
    stamp_changes_find(&verdict->changes, &live, &(Sync){.manager = sync->name});
    return conclude(verdict, VERDICT_DRIFTED,
                    "it was applied by hand after its last sync, which removes a stamp");
}

bool engine_verify(const Engine *engine, const Task *task, Verdict *verdict) {
    const Value *object = task->object;
    const Value *annotation = map_get(map_dig(object, "metadata.annotations"), STAMP_ANNOTATION);
    Stamp stamp;
    *verdict = (Verdict){0};
    if (ownership_has_controller(object) && !adoption_followed_stamp(object))
        return conclude(verdict, VERDICT_PASSED_OVER, "a controller owns it");
    if (manifest_is_core(object, "Secret"))
        return conclude(verdict, VERDICT_UNSTAMPED, "Secrets are never stamped");
    if (!value_is_set(annotation))
        return judge_unstamped(verdict, engine, task);
    if (!stamp_parse(&stamp, value_text(annotation)))
        return conclude(verdict, VERDICT_UNVERIFIABLE,
                        "its stamp is damaged, or of a newer hash version than this release knows");
    Policy policy = engine_policy(engine, PROFILE_COMPARE);
    policy.hash_version = stamp.version;
    return judge(verdict, &policy, task, &stamp);
}
