/* A selector of labels or annotations, as kubectl's -l takes it. It lives in the arena that it was
 * parsed in, and never changes, so threads share it. */
#ifndef KUBECANON_SELECTOR_H
#define KUBECANON_SELECTOR_H

#include "src/base/error.h"
#include "src/value/value.h"

typedef struct Requirement Requirement;

/* All zero matches everything. */
typedef struct {
    const Requirement *first;
} Selector;

/* Parses requirements with commas between: `a`, `!a`, `a=b`, `a==b`, `a!=b`, `a>1`, `a<1`, `a in
 * (b,c)` and `a notin (b,c)`. The selector borrows nothing from `text`. */
bool selector_parse(Selector *selector, Text text, Arena *arena, Error *error);

/* Whether `labels`, which is a map of strings or NULL, meets every requirement. */
bool selector_matches(Selector selector, const Value *labels);

/* As selector_matches, for an object with `matchLabels` and `matchExpressions`. A NULL selector
 * admits all. */
bool selector_admits(const Value *selector, const Value *labels, bool *admits, Error *error);

#endif
