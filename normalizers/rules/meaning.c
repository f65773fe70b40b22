#include "normalizers/rules/pattern.h"
#include "normalizers/rules/rules.h"

typedef struct {
    const Canon *canon;
    const Clause *clause;
    MeaningListener *listener;
    void *context;
} Search;

static void hear(void *context, const Site *site, bool picked) {
    const Search *search = context;
    const Pattern *patterns = search->clause->patterns;
    if (picked && (!patterns || pattern_choose(patterns, search->canon, site)))
        search->listener(search->context, site);
}

void rules_find_meaning(const Canon *canon, Meaning meaning, MeaningListener *listener,
                        void *context) {
    for (size_t i = 0; i < canon->rule_count; i++)
        FOR_EACH_CLAUSE (clause, canon->rules[i]->meanings[meaning])
            path_visit(clause->path, &canon->root,
                       (PathVisitor){hear, &(Search){canon, clause, listener, context}},
                       canon->arena);
}

Meaning rules_meaning_in_bump(const Canon *canon, const Site *site) {
    for (Meaning meaning = MEANING_IMAGE; meaning <= LAST_MEANING_OF_A_BUMP; meaning++)
        for (size_t i = 0; i < canon->rule_count; i++)
            FOR_EACH_CLAUSE (clause, canon->rules[i]->meanings[meaning])
                if (path_leads_to(clause->path, clause->path.count, site, canon->arena))
                    return meaning;
    return MEANING_NONE;
}

const char *rules_loss(const Canon *canon) {
    for (size_t i = 0; i < canon->rule_count; i++)
        if (canon->rules[i]->loss.size)
            return canon->rules[i]->loss.data;
    return NULL;
}

bool rules_call_guard(const Canon *canon) {
    for (size_t i = 0; i < canon->rule_count; i++)
        if (canon->rules[i]->is_guard)
            return true;
    return false;
}
