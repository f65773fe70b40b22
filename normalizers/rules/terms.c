#include "normalizers/rules/terms.h"

#include "normalizers/rules/select.h"
#include "normalizers/rules/store.h"
#include "normalizers/secrets/conceal.h"

const char *const term_keys[TERM_KIND_COUNT] = {"jsonPointers", "jqPathExpressions",
                                                "managedFieldsManagers", "knownTypeFields"};

static void list_terms_of(const Rule *rule, TermKind kind, Terms *terms) {
    const Value *items = map_get(rule->source, term_keys[kind]);
    const Clause *clause = kind == TERM_POINTER ? rule->pointers
                           : kind == TERM_QUERY ? rule->queries
                                                : NULL;
    for (size_t i = 0; i < list_count(items) && (clause || kind > TERM_QUERY); i++) {
        VECTOR_PUSH(*terms) =
            (Term){kind, items->items[i], rule->source, rule->author, rule, clause};
        clause = clause ? clause->next : NULL;
    }
}

void rules_list_terms(const Rules *rules, Terms *terms) {
    if (rules->base)
        rules_list_terms(rules->base, terms);
    for (const Rule *rule = rules->own.first; rule; rule = rule->next)
        for (TermKind kind = 0; kind < TERM_KIND_COUNT; kind++)
            list_terms_of(rule, kind, terms);
}

void rules_list_manifests(const Rules *rules, Manifests *manifests) {
    if (rules->base)
        rules_list_manifests(rules->base, manifests);
    for (size_t i = 0; i < rules->manifests->count; i++)
        VECTOR_PUSH(*manifests) = rules->manifests->items[i];
}

bool term_selects(const Term *term, const Canon *canon) {
    return rule_selects(term->rule, canon);
}

bool term_visit(const Term *term, const Canon *canon, PathVisitor visitor) {
    const Clause *clause = term->clause;
    if (term->kind == TERM_QUERY)
        return queries_visit(clause->queries, clause->query, &canon->root,
                             conceal_touches(&canon->root), visitor, canon->error);
    path_visit(clause->path, &canon->root, visitor, canon->arena);
    return true;
}
