/* jq expressions that pick places in a tree. libjq sees a copy and only returns paths, so the tree
 * keeps what jq can't hold, such as 64-bit integers. */
#ifndef KUBECANON_QUERY_H
#define KUBECANON_QUERY_H

#include "src/jq/dialect.h"
#include "src/match/path.h"

/* A set of expressions. They compile as one program, since each costs libjq about 25 ms. */
typedef struct Queries Queries;

/* Sets that descend from one `base` compile the same expressions only once. `base` may be NULL, and
 * otherwise must outlive the result, which the caller frees. */
Queries *queries_new(Queries *base);
void queries_free(Queries *queries);

/* Returns the expression's number. Errors start with `name`. Both arguments are borrowed. */
size_t queries_add(Queries *queries, Text expression, const char *name, JqDialect dialect);
/* Call it after adding, and before any thread that may read the environment starts. */
bool queries_compile(Queries *queries, Error *error);

/* As path_visit, for any number of threads. An expression that fails picks nothing and leaves a
 * warning. jq quotes the data in its messages, so those about a `confidential` tree are left out.
 * Only a breach of the limits on time and memory is an error. */
bool queries_visit(Queries *queries, size_t number, const Site *root, bool confidential,
                   PathVisitor visitor, Error *error);

/* Hands over one warning for each expression that has failed since the last call. */
void queries_warn(Queries *queries, void (*warn)(const char *message));

#endif
