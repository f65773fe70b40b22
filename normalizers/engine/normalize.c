/* The normalize operation. */
#include "normalizers/argocd/respell.h"
#include "normalizers/argocd/settings.h"
#include "normalizers/canon/canon.h"
#include "normalizers/engine.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/stamp/stamp.h"

bool engine_normalize(const Engine *engine, const NormalizeOptions *options, Task *task) {
    Policy policy = engine_policy(engine, options->profile);
    if (options->hash_version)
        policy.hash_version = options->hash_version;
    const Origin *origin = task->file ? task->file->origin : NULL;
    Canon canon;
    if (origin && origin->namespace)
        policy.namespace = origin->namespace;
    canon_open(&canon, &policy, task->arena, task->object, task->location, task->error);
    canon.live &= !options->is_from_git;
    canon.shows_secrets = options->show_secrets;
    canon.secrets = origin ? origin->secrets : NULL;
    canon.listener = options->listener;
    canon.listener_context = options->context;
    if (!(options->stamps ? stamp_normalize(&canon) : canon_normalize(&canon)))
        return false;
    if (options->profile == PROFILE_ARGOCD)
        respell_for_argocd(&canon,
                           settings_default_mode(&policy, origin ? origin->declaration : NULL));
    return true;
}

void engine_write_identity(Buffer *out, const Task *task, bool show_secrets) {
    const Origin *origin = task->file ? task->file->origin : NULL;
    conceal_write_identity(out, task->object, origin && !show_secrets ? origin->secrets : NULL);
}
