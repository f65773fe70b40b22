/* What one answer of the server teaches, in the terms of a rule file. */
#ifndef KUBECANON_ADMISSION_FACTS_H
#define KUBECANON_ADMISSION_FACTS_H

#include "normalizers/admission/answer.h"

typedef enum { FACT_DEFAULT, FACT_OVERWRITTEN, FACT_APPENDED, FACT_FILLED, FACT_UNSAID } FactKind;

typedef struct {
    FactKind kind;
    Text path;
    const Value *value; /* as the rule's key takes it; for FACT_UNSAID, a string that says why */
} Fact;

typedef VECTOR(Fact) Facts;

/* Appends a fact for each way in which the stored object differs from the desired one. They live
 * in `arena`. */
bool facts_find(const Engine *engine, const Answer *answer, Facts *facts, Arena *arena,
                Error *error);

/* The same for each value that a controller added to the live object, and that is still drift. */
bool facts_find_added(const Engine *engine, const Answer *answer, const Value *live, Facts *facts,
                      Arena *arena, Error *error);

/* A rule's pattern that fits only `value`, which may be NULL. */
Value *facts_exact_pattern(Arena *arena, const Value *value);
/* Whether a rule that has this path picks just one place. */
bool facts_path_is_exact(Text path, Arena *arena);
/* A string that, as a glob or a rule's pattern, fits only `text`. */
Text facts_escape(Arena *arena, Text text);

#endif
