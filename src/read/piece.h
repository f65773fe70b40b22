/* Reading has two steps. Splitting cuts the input into pieces, cheaply and in order. Parsing a
 * piece needs nothing else, so any thread may do it. */
#ifndef KUBECANON_PIECE_H
#define KUBECANON_PIECE_H

#include "src/read/prescan/yaml_prescan.h"

typedef struct {
    enum { PIECE_YAML, PIECE_JSON, PIECE_TREE } format;
    Text text;
    YamlCuts cuts; /* of a YAML item, which splitting has prescanned */
    Value *tree;   /* where splitting had to parse */
    size_t size;   /* roughly, in bytes of input */
    Location location;
    enum {
        PIECE_DOCUMENT,
        PIECE_ITEM,      /* of a List of the type `list` */
        PIECE_LIST_REST, /* a List, less the items that went ahead with the type `list` */
    } role;
    ListType list;
} Piece;

typedef bool DocumentHandler(void *context, Value *document, Location location);

/* Hands over each document of the piece, or each item if it is a List. */
bool piece_parse(const Piece *piece, const Parse *parse, DocumentHandler *handler, void *context);

#endif
