/* jq expressions that pick places in a tree. libjq sees a copy and only returns paths, so the tree
 * keeps what jq can't hold, such as 64-bit integers. */
#ifndef KUBECANON_QUERY_H
#define KUBECANON_QUERY_H

#include "src/path/path.h"

/* A set of expressions. They compile as one program, since each costs libjq about 25 ms. */
typedef struct Queries Queries;

/* The caller frees it. */
Queries *queries_new(void);
void queries_free(Queries *queries);

/* Returns the expression's number. Errors start with `name`. Both arguments are borrowed. */
size_t queries_add(Queries *queries, Text expression, const char *name);
/* Call it after adding, and before any thread that may read the environment starts. */
bool queries_compile(Queries *queries, Error *error);

/* As path_visit, for any number of threads. An expression that iterates over null picks nothing.
 * jq quotes the data in its messages, so those about a `confidential` tree are left out. */
bool queries_visit(Queries *queries, size_t number, const Site *root, bool confidential,
                   PathVisitor visitor, Error *error);

#endif
