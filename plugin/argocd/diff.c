#include "plugin/argocd/diff.h"

#include "plugin/common/repository.h"

#include <stdlib.h>

Outcome argocd_diff_files(Session *session, Error *error) {
    const Words *words = &session->options->operands;
    if (words->count != 3)
        return outcome_of(fail(error,
                               "argocd %s takes two paths, DESIRED and LIVE, and was given %zu",
                               words->items[0], words->count - 1),
                          false);
    SourceOptions options;
    SourceSide sides[2] = {0};
    ArgoComparison request = {.audits = strcmp(words->items[0], "audit") == 0};
    bool ok = repository_options(session, &options, error);
    options.finds_pins = argocd_shows_cures(session->options);
    ok = ok &&
         repository_read_pair(session, &options, words->items + 1, sides, &request.sides, error);
    request.ranks_causes = ok && options.render;
    VECTOR(const Origin *) applications = {0};
    for (size_t i = 0; ok && i < sides[0].applications.count; i++)
        VECTOR_PUSH(applications) = sides[0].applications.items[i].origin;
    request.applications = applications.items;
    request.application_count = applications.count;
    Outcome outcome = ok ? argocd_run(session, request, error) : OUTCOME_ERROR;
    free((void *)applications.items);
    if (outcome != OUTCOME_ERROR)
        repository_say_left_out(&sides[0]);
    if (outcome != OUTCOME_ERROR && !repository_check_complete(sides, COUNT_OF(sides), error))
        outcome = OUTCOME_ERROR;
    source_side_free(&sides[0]);
    source_side_free(&sides[1]);
    return outcome;
}
