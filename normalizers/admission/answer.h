/* What creating an object would store, as dry runs tell it.
 *
 * The server will not create what exists, and a dry run of an update would carry over edits made by
 * hand. So the object is created under another name, which is then changed back wherever the answer
 * holds it. That is done twice, under two names, to find the values that differ each time. */
#ifndef KUBECANON_ADMISSION_ANSWER_H
#define KUBECANON_ADMISSION_ANSWER_H

#include "normalizers/admission/public.h"
#include "normalizers/canon/canon.h"

/* It borrows the first two members, and the rest is in the arena that answers_get was given. */
typedef struct {
    const Value *desired;
    const Origin *origin; /* may be NULL */

    const char *namespace; /* where the object goes, or NULL */
    Value *stored;         /* like a manifest, with no server metadata; or NULL */
    const char *refusal;   /* why there is nothing stored */
    Value *unstable;       /* a list of the paths whose values differ each time */
} Answer;

/* Fills in each answer. A refusal is no failure. */
bool answers_get(const Engine *engine, const ApiServer *server, Answer *answers, size_t count,
                 Arena *arena, Error *error);

/* Puts a copy of `object`, which is one of the answer's, in compare form. It changes `policy`, and
 * borrows it. */
bool answer_normalize(const Answer *answer, const Value *object, Canon *canon, Policy *policy,
                      Arena *arena, Error *error);

/* What one of the answer's objects has at a path, or NULL. */
const Value *answer_find(const Value *object, Text path, Arena *arena);
/* Whether the site holds a Secret's value, or one that the application took from a Secret. */
bool answer_is_secret(const Answer *answer, const Site *site);
/* Whether a value at, above or below the path differs each time. */
bool answer_is_unstable(const Answer *answer, Text path);
/* Whether `path` is `outer` or leads through it. */
bool answer_path_is_within(Text path, Text outer);

/* Makes the stored object say at this path what the desired one says. False if there is no such
 * place in it. */
bool answer_revert(Answer *answer, Text path, Arena *arena);

/* Appends why the answer is missing or incomplete, or nothing. */
void answer_write_remark(Buffer *out, const Answer *answer);

/* Whether the kind dictates the object's name, so that it cannot be created under another. */
bool answer_name_is_fixed(const Value *object);

#endif
