/* The APIs that the rendered CRDs add to each cluster, which a chart sees in .Capabilities. */
#ifndef KUBECANON_SOURCES_SERVED_APIS_H
#define KUBECANON_SOURCES_SERVED_APIS_H

#include "plugin/sources/tools/workspace.h"
#include "src/base/words.h"

typedef struct {
    const char *cluster, *group;
    const char *name;  /* GROUP/VERSION or GROUP/VERSION/KIND */
    const char *owner; /* the application that may not see it, or "" */
} ServedApi;

/* It only grows. All zero is empty, and it owns its strings until served_apis_free. */
typedef struct {
    VECTOR(ServedApi) list;
    Table known;
    Arena arena;
} ServedApis;

/* What one application's charts may ask for. Its owner frees `groups.items`. */
typedef struct {
    Words groups; /* "" stands for all */
    size_t seen;  /* how many APIs were known when it asked */
} ApiQuestion;

/* Appends the APIs of an object to `names`, in `arena`, if it is a CRD. */
void served_apis_of(const Value *object, Arena *arena, Words *names);
/* Adds one of those, unless it is there already. */
void served_apis_add(ServedApis *apis, const char *cluster, const char *name, const char *owner);
void served_apis_free(ServedApis *apis);

/* Notes, in `arena`, the groups that the charts among the files may ask for. A chart is told of no
 * others, so that its output does not have to be made again for each CRD. */
void api_question_ask(ApiQuestion *question, const ToolFiles *files, Arena *arena);
/* Appends, in order of name, the answers among the APIs from number `first` on. */
void api_question_answer(const ApiQuestion *question, const ServedApis *apis, size_t first,
                         const char *cluster, const char *asker, Words *names);

#endif
