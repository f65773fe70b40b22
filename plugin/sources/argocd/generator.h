/* The generators of an ApplicationSet. Each gives sets of parameters: maps, which are flat and hold
 * strings unless the templates are Go's. */
#ifndef KUBECANON_SOURCES_ARGOCD_GENERATOR_H
#define KUBECANON_SOURCES_ARGOCD_GENERATOR_H

#include "plugin/sources/argocd/template.h"
#include "src/match/selector.h"

/* The maps live in the job's arena, and the owner of the list frees `items`. */
typedef VECTOR(Value *) ParameterSets;

/* Appends what one entry of `generators` gives, less what its selector rejects. `*block` is the
 * entry's `list`, `git` or whichever it has. */
bool generator_run(const Templates *templates, const Value *entry, const Value **block,
                   ParameterSets *out);

/* Each takes its own block, and an empty list. */
bool generate_from_git(const Templates *templates, const Value *git, ParameterSets *out);
bool generate_from_clusters(const Templates *templates, const Value *clusters, ParameterSets *out);

/* Adds the block's `values` to each set, filled in from that set. */
bool parameter_sets_add_values(const Templates *templates, const Value *block, ParameterSets sets);

/* Puts each scalar of `value` in `flat` as a string, under its path with dots after `key`. */
void parameters_flatten(Arena *arena, Value *flat, Text key, const Value *value);

/* A name made fit for DNS, as in `basenameNormalized`. */
Value *parameter_normalized(Arena *arena, Text name);

#endif
