/* What a snapshot reads from: the files of a folder, of a git tree, or in memory. Each entry is
 * looked at once, when it is first asked for. Nothing here follows a symbolic link. */
#ifndef KUBECANON_FILE_TREE_H
#define KUBECANON_FILE_TREE_H

#include "plugin/sources/repository/git.h"

typedef enum { NODE_FILE, NODE_FOLDER, NODE_LINK } NodeType;

/* A file of a checkout that a node holds the content of. */
typedef struct Provenance {
    const char *location;
    bool is_fixed;
    const struct Provenance *next; /* an earlier file that this one replaced, or was merged with */
} Provenance;

/* It lasts as long as its tree. */
typedef struct Node {
    NodeType type;
    const char *path, *name;
    struct Node *parent;
    const char *label; /* in memory, what reports call it */
    GitReader *git;    /* NULL unless it is from git */
    const char *id;    /* its object name there */
    bool is_submodule;

    /* The rest is private. */
    bool is_listed;
    struct Node *first_child, *next_sibling;
    Text text;
    const Provenance *provenance;
} Node;

typedef VECTOR(Node *) Nodes;

/* Threads may share one. */
typedef struct FileTree FileTree;

/* With `git` it is that repository's tree `id`, and with no `folder` it is in memory. */
FileTree *file_tree_new(const char *folder, GitReader *git, const char *id);
void file_tree_free(FileTree *tree);

Node *file_tree_root(FileTree *tree);
/* `*child` is NULL if there is none. */
bool file_tree_child(FileTree *tree, Node *folder, Text name, Node **child, Error *error);
/* Appends the folder's entries in order of name. */
bool file_tree_list(FileTree *tree, Node *folder, Nodes *nodes, Error *error);
/* Appends a file's content, or a link's target. */
bool file_tree_read(FileTree *tree, const Node *node, Buffer *out, Error *error);
/* Copies its arguments. */
bool file_tree_put(FileTree *tree, const char *path, Text text, const char *label, Error *error);

/* Makes every file of the tree `is_fixed`. */
void file_tree_fix(FileTree *tree);
/* Gives the files that a node comes from, in `arena`. One that was made in memory has none. */
const Provenance *file_tree_provenance(const FileTree *tree, const Node *node, Arena *arena);
/* Adds copies of `provenance` to a node in memory. */
void file_tree_trace(FileTree *tree, Node *node, const Provenance *provenance);

#endif
