/* Parts of a document that libyaml need not read. The prescan finds them, libyaml's input leaves
 * them out, and a YamlCutReader puts them back. */
#ifndef KUBECANON_YAML_CUTS_H
#define KUBECANON_YAML_CUTS_H

#include "src/base/memory.h"
#include "src/read/prescan/yaml_lines.h"
#include "src/value/value.h"

typedef struct {
    enum {
        CUT_DROPPED,  /* a status that the filter drops */
        CUT_DEFERRED, /* a mapping that the filter defers */
        CUT_LITERAL,  /* a `|` string, which only has to lose its indentation */
        CUT_STRING,   /* a string after a key or a dash, which is the same as its text */
        CUT_MEMBER,   /* a whole line of a key and a scalar, below a mapping's first key */
        CUT_KEY,      /* a plain key that is a string, but for its first letter */
    } type;
    uint32_t read_before; /* the keys and dashes that libyaml reads before it */
    uint32_t start, end;  /* offsets in the text */
    YamlScalar scalar;    /* for a literal, a string or a member */
    YamlScalar key;       /* for a member, with the indentation of its line */
} YamlCut;

/* The cuts of one document, in the order of its text. */
typedef VECTOR(YamlCut) YamlCuts;

/* The value that stands for a cut of `text` that is not dropped. */
Value *yaml_cut_value(const YamlCut *cut, Text text, Arena *arena);

/* The whole key of a CUT_MEMBER or CUT_KEY, borrowed from `text`. */
Text yaml_cut_key(const YamlCut *cut, Text text);
/* How many characters libyaml did not read of a CUT_KEY. */
size_t yaml_cut_width(const YamlCut *key, Text text);
/* The column of a member's value, from 1. */
size_t yaml_cut_value_column(const YamlCut *member, Text text);

#endif
