#include "normalizers/argocd/forecast.h"

#include "normalizers/argocd/explain.h"
#include "normalizers/argocd/respell.h"
#include "normalizers/argocd/stored.h"
#include "normalizers/canon/normalizer.h"

#include <stdlib.h>

/* Any value will do for one that the cluster picks. */
static void fill_blank(Canon *canon, const Site *site) {
    Arena *arena = canon->arena;
    Value *value = site_is(site, SCHEMA_INTEGER) ? value_new_int(arena, 1)
                                                 : value_new_string(arena, text_of("(assigned)"));
    if (site_is(site, SCHEMA_LIST)) {
        Value *item = text_is(site->key, "rules") ? value_new(arena, VALUE_MAP) : value;
        list_append(arena, value = value_new(arena, VALUE_LIST), item);
    }
    canon_set(canon, site, value, "the cluster fills it in");
}

static void store(Canon *canon) {
    Arena *arena = canon->arena;
    const Kind *kind = canon_kind(canon);
    visit_blanks(canon, fill_blank);
    store_as_server(canon, canon->known ? UNKNOWN_FIELDS_GO : UNKNOWN_FIELDS_STAY);
    if (kind && kind->ignores_status)
        map_take(canon->root.value, "status");
    Value *metadata = map_ensure(arena, canon->root.value, "metadata");
    map_put_text(arena, metadata, "uid", text_of("(assigned)"));
    map_put_text(arena, metadata, "resourceVersion", text_of("(assigned)"));
}

bool argocd_forecast(const Engine *engine, const Task *task, const Value *secrets,
                     SyncObject *object) {
    *object = (SyncObject){.status = SYNC_LEFT_OUT};
    Policy policy = engine_policy(engine, PROFILE_COMPARE);
    Canon stored;
    open_as_written(&stored, &policy, task->arena, value_copy(task->arena, task->object),
                    task->error);
    Settings settings;
    bool ok = settings_read(&settings, policy.rules, (SettingsChoice){.mode = policy.argo_mode},
                            task->arena, task->error);
    if (ok && !argocd_is_hook_or_skipped(task->object) && !settings_exclude(&settings, &stored)) {
        store(&stored);
        Question question = {.engine = engine,
                             .settings = &settings,
                             .mode = settings_mode_for(settings.mode, task->object),
                             .manifest = task->object,
                             .desired = task->object,
                             .live = stored.root.value,
                             .is_just_synced = true,
                             .secrets = secrets,
                             .arena = task->arena,
                             .error = task->error};
        ok = explain_pair(&question, task->arena, object);
    }
    free(settings.terms.items);
    return ok;
}
