/* Objects on their way out of a renderer. */
#ifndef KUBECANON_SOURCES_DOCUMENTS_H
#define KUBECANON_SOURCES_DOCUMENTS_H

#include "normalizers/engine.h"
#include "src/base/buffer.h"
#include "src/base/error.h"
#include "src/value/value.h"

typedef struct {
    Value *object;
    const char *file;     /* what reports call its source file, or NULL */
    const Value *random;  /* a list of the paths that a chart makes up, or NULL */
    Value *pins;          /* as an Origin has them, or NULL */
    const char *template; /* Helm's name for the one that made it, or NULL */
    bool is_upstream;     /* the repository does not hold that template */
    const Value *written; /* the object before variables were substituted in it, or NULL */
    Value *secrets;       /* what in it depends on a secret, as substituted.h describes, or NULL */
    bool is_from_secret;  /* the tool that made it was given one */
} Document;

/* The secrets of the document, which are made in `arena` if it has none. */
Value *document_secrets(Arena *arena, Document *document);

/* The owner of the list frees `items`. The objects and their names belong to an arena. */
typedef VECTOR(Document) Documents;

/* Gives each document, as its secrets, what it has and its partner among `stand_ins` lacks. It
 * empties that list. An object with no partner is secret in all of its values, unless only switches
 * were flipped: scrambled stand-ins show what is in it then. */
void documents_find_secrets(Arena *arena, Document *documents, size_t count, Documents *stand_ins,
                            StandIn kind);

/* Adds each document of `text`, a List as its items. Messages call it `file`, which is borrowed. */
bool documents_add(Documents *documents, Text text, const char *file, Arena *arena, Error *error);

/* The list of the documents in `text`, in `arena`. NULL if it has none, or cannot be parsed. */
Value *documents_try(Arena *arena, Text text);

/* Takes the next document off the output of a tool, which separates them by `---` lines. */
Text documents_next(Text *rest);

/* Whether a path ends in .yaml or .yml. */
bool documents_is_yaml_name(const char *path);
/* The items of a list as JSON, one on a line, in `arena`. */
Text documents_json_lines(Arena *arena, const Value *list);
/* One value as a YAML document, in `arena`. */
Text documents_yaml(Arena *arena, const Value *value);

/* Whether a text is SOPS's ciphertext, or a file that holds some. */
bool documents_is_ciphertext(Text text);
/* Appends the value of a ConfigMap's or Secret's key, decoded. False if it has no such key. */
bool documents_data(const Value *object, Text key, Buffer *out);
/* Whether a ConfigMap or Secret holds ciphertext. */
bool documents_is_encrypted(const Value *object);

#endif
