#include "plugin/kubectl/targets.h"

#include "plugin/cluster/discovery.h"
#include "plugin/common/terminal.h"

#include <stdlib.h>

bool targets_open(Targets *targets, const Session *session, Error *error) {
    *targets = (Targets){.session = session};
    return contexts_open(&targets->contexts, session->options->for_kubectl, error);
}

Target *targets_find(Targets *targets, const char *context) {
    for (size_t i = 0; i < targets->all.count; i++)
        if (strcmp(targets->all.items[i]->context, context) == 0)
            return targets->all.items[i];
    Target *target = memory_new(1, sizeof *target);
    target->context = context;
    cluster_open(&target->cluster, contexts_flags(&targets->contexts, context));
    target->live = (LiveObjects){.cluster = &target->cluster,
                                 .namespace = engine_namespace(targets->session->engine),
                                 .selector = targets->session->selector};
    return VECTOR_PUSH(targets->all) = target;
}

bool target_prepare(Target *target, const Session *session, Error *error) {
    Error warning;
    if (!discovery_fetch_crds(&target->cluster, target->live.names, &target->cluster.arena,
                              &target->crds, &warning))
        terminal_say(warning.message);
    EngineOptions options = {.namespace = target->live.namespace,
                             .crds = target->crds,
                             .jobs = session->jobs,
                             .warn = terminal_say};
    target->engine = engine_new(session->engine, &options, error);
    return target->engine != NULL;
}

void targets_close(Targets *targets) {
    for (size_t i = 0; i < targets->all.count; i++) {
        Target *target = targets->all.items[i];
        engine_free(target->engine);
        live_free(&target->live);
        free(target->manifests.items);
        free(target->omissions.items);
        free(target->applications.items);
        cluster_close(&target->cluster);
        free(target);
    }
    for (size_t i = 0; i < targets->sides.count; i++) {
        source_side_free(targets->sides.items[i]);
        free(targets->sides.items[i]);
    }
    free(targets->not_compared.items);
    free((void *)targets->all.items);
    free((void *)targets->sides.items);
    contexts_close(&targets->contexts);
}
