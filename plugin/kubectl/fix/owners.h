/* What the cures of `argocd fix` share: the objects that define Applications, and their files. */
#ifndef KUBECANON_KUBECTL_FIX_OWNERS_H
#define KUBECANON_KUBECTL_FIX_OWNERS_H

#include "plugin/kubectl/inquiry.h"

/* An Application or its ApplicationSet, where a cure lasts. */
typedef struct {
    const char *name; /* as fix_owner_name gives it */
    Definition definition;
    Remedy remedy;          /* with those of its Applications that were rendered */
    const char *unrendered; /* the name of another, or NULL */
} Owner;

typedef struct {
    Session *session;
    DeployedQuery query;
    Inquiry inquiry;
    Definitions definitions;
    VECTOR(Owner *) owners;
    bool falls_short; /* something stays OutOfSync, or is left for the user to edit */
    Arena arena;
    Error *error;
} Fix;

/* Where the checkout defines a live Application, or its ApplicationSet. */
Definition fix_find_definition(Fix *fix, const Value *application);
/* Fills in `owners` for all of the inquiry's Applications, or with `only`, for the owner of that
 * one. An Application that is not in `inquiry.applications` counts as unrendered. */
void fix_find_owners(Fix *fix, const char *only);
/* Such as "Application argocd/shop", or the same of its ApplicationSet. */
const char *fix_owner_name(Fix *fix, const Value *application);

/* Changes the definition into `wanted`, in its draft. Returns why it can't, or NULL. */
const char *fix_edit(Fix *fix, Definition definition, const Value *wanted);
/* Tells the user what to put into the Application or the template, since `obstacle` keeps us from
 * it. */
void fix_leave_to_user(Fix *fix, const Owner *owner, const char *obstacle, const Value *lines);
/* Prints the patch, or with --write changes the files. */
bool fix_deliver(Fix *fix);

/* One line on standard error. */
void fix_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Converts each owner's Applications, which the inquiry rendered with fix_take_written. */
bool fix_with_plugin(Fix *fix);
/* A query's `rewrite`: takes the sources that the checkout has, at their own revisions. */
void fix_take_written(void *context, Value *application, Arena *arena);

#endif
