/* Reading one key of a rule. Only the parser includes this header. */
#ifndef KUBECANON_RULES_KEYS_H
#define KUBECANON_RULES_KEYS_H

#include "normalizers/rules/parse.h"

/* One key of an entry on its way into a rule. */
typedef struct {
    const RuleParser *parser;
    Rule *rule;
    const struct Key *key;
} Reading;

/* Fills in a clause from a path's text and the node that goes with it, which in a list is the path
 * itself. It leaves the place out of its errors. */
typedef bool ClauseReader(const Reading *reading, Clause *clause, Text path, const Value *node);

typedef struct Key {
    const char *name;
    bool (*read)(const Reading *reading, const Value *node);
    size_t member; /* of Rule, as an offset */
    ClauseReader *read_clause;
} Key;

ClauseReader read_path, read_pointer, read_query, read_default, read_condition, read_derived,
    read_write, read_move, read_type, read_known_type, read_immutable, read_refusal, read_addition,
    read_later_addition, read_placeholder, read_appended, read_overwritten;

/* has_type and fail_unknown_word leave it to the caller to add the place to the error. */
bool has_type(const Value *node, ValueType type, const char *what, Error *error);
bool fail_unknown_word(Error *error, const char *what, Text word, const char *const *names);

/* FILE:LINE, in the parser's arena. */
const char *place_of(const RuleParser *parser, const Value *node);

#endif
