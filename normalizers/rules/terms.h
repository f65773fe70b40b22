/* The parts of the user's rules that Argo CD understands, one by one, for the model of its verdict.
 */
#ifndef KUBECANON_RULES_TERMS_H
#define KUBECANON_RULES_TERMS_H

#include "normalizers/canon/canon.h"
#include "src/match/path.h"

typedef enum { TERM_POINTER, TERM_QUERY, TERM_MANAGER, TERM_KNOWN_TYPE, TERM_KIND_COUNT } TermKind;

/* The key of each kind of term in an entry of ignoreDifferences or a setting of argocd-cm. */
extern const char *const term_keys[TERM_KIND_COUNT];

/* One item of such a key's list. It borrows from the Rules. */
typedef struct {
    TermKind kind;
    const Value *item, *entry; /* as they were written */
    const char *author;
    const Rule *rule;
    const struct Clause *clause; /* of a pointer or a query */
} Term;

typedef VECTOR(Term) Terms;
typedef VECTOR(const Value *) Manifests;

/* Appends the terms in the order in which Argo CD applies them. */
void rules_list_terms(const Rules *rules, Terms *terms);
/* Appends the Kubernetes objects that were given as rules, such as Applications. */
void rules_list_manifests(const Rules *rules, Manifests *manifests);

bool term_selects(const Term *term, const Canon *canon);
/* Follows a pointer or a query from the object's root. */
bool term_visit(const Term *term, const Canon *canon, PathVisitor visitor);

#endif
