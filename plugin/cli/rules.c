#include "plugin/common/command.h"
#include "plugin/common/terminal.h"

#include <stdlib.h>

static bool check_pack_name(const char *name, Error *error) {
    Words names = {0};
    for (size_t i = 0; engine_pack(i).name; i++)
        VECTOR_PUSH(names) = engine_pack(i).name;
    VECTOR_PUSH(names) = NULL;
    bool known = text_among(text_of(name), names.items) ||
                 fail_unknown(error, "rule pack", name, names.items);
    free(names.items);
    return known;
}

/* The operands are further paths, as a shell makes of `--from-crds *.yaml`. */
static bool print_crd_rules(const Session *session, Error *error) {
    const Words *lists[] = {&session->options->given[OPTION_FROM_CRDS],
                            &session->options->operands};
    EngineOptions options = {.jobs = session->jobs, .warn = terminal_say};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t j = 0; j < lists[i]->count; j++)
            VECTOR_PUSH(options.crd_paths) = lists[i]->items[j];
    Buffer rules = {0};
    bool ok = engine_write_crd_rules(&options, &rules, error) &&
              terminal_write(buffer_text(&rules), error);
    buffer_free(&rules);
    free((void *)options.crd_paths.items);
    return ok;
}

static Outcome run(Session *session, Error *error) {
    if (option_given(session->options, OPTION_FROM_CRDS))
        return outcome_of(print_crd_rules(session, error), false);
    const Words *operands = &session->options->operands;
    const char *name = operands->count ? operands->items[0] : NULL;
    if (operands->count > 1)
        return outcome_of(fail(error, "rules takes the name of one pack, or none"), false);
    if (name && !check_pack_name(name, error))
        return OUTCOME_ERROR;
    Buffer packs = {0};
    engine_write_packs(session->engine, name, &packs);
    bool ok = terminal_write(buffer_text(&packs), error);
    buffer_free(&packs);
    return outcome_of(ok, false);
}

const Command rules_command = {
    .name = "rules",
    .usage = "[PACK | --from-crds PATH...]",
    .summary = "print the built-in rule packs, or the rules that CRDs imply",
    .details = "Prints the built-in rule packs that are on, or one of them, in the format that\n"
               "--rules reads. With --from-crds it prints rules that stand in for those CRDs.\n"
               "Where two CRDs define one kind, only what holds in both is printed.\n\n"
               "Examples:\n"
               "  kubecanon rules cert-manager > mine.yaml\n"
               "  kubecanon rules --from-crds crds/ > crd-rules.yaml\n",
    .options = OPTION_BIT(OPTION_FROM_CRDS),
    .usual = OPTION_LIST(OPTION_FROM_CRDS),
    .run = run,
};
