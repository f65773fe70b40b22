/* Cuts Go templates into their text and actions, and finds the block that each stands in. */
#ifndef KUBECANON_SOURCES_TEMPLATE_PARTS_H
#define KUBECANON_SOURCES_TEMPLATE_PARTS_H

#include "src/base/memory.h"
#include "src/base/text.h"

typedef enum {
    PART_FILE, /* the block that holds all of a file */
    PART_DEFINE,
    PART_BRANCH, /* if, with or range */
    PART_ELSE,
    PART_END,
    PART_ACTION,
    PART_TEXT, /* or a comment */
} TemplatePartKind;

/* A part refers to others by their index. A file, a define and a branch each open a block. */
typedef struct {
    TemplatePartKind kind;
    Text code;                    /* between the braces; borrowed */
    size_t first_line, last_line; /* from 0 */
    size_t block;                 /* the part that opens the block around this one */
    size_t scope;                 /* the file or define whose variables it sees */
    size_t end;                   /* for a part that opens a block, one past the last part in it */
} TemplatePart;

/* Its owner frees `items`. */
typedef VECTOR(TemplatePart) TemplateParts;

/* Appends the parts of one file, the first of which is a PART_FILE. Any text will do. */
void template_parts_add(TemplateParts *parts, Text text);

/* The name, the number or the fields, such as `.a.b` or `$x.a`, that start the code. */
Text template_name_at(Text code);
/* The size of the string that starts the text, with its quotes. */
size_t template_string_size(Text text);

/* Takes the next word off an action: a name with its dots and dollar, a string with its quotes, or
 * an `=` or `:=`. It is empty at the end. */
Text template_next_word(Text *code);

#endif
