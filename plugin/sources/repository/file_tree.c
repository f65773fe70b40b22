#include "plugin/sources/repository/file_tree.h"

#include "src/base/table.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 64 * 1024 };

struct FileTree {
    pthread_mutex_t lock;
    const char *folder;
    bool is_fixed;
    Node root;
    Table by_path;
    VECTOR(GitReader *) submodules;
    Arena arena;
};

FileTree *file_tree_new(const char *folder, GitReader *git, const char *id) {
    FileTree *tree = memory_new(1, sizeof *tree);
    pthread_mutex_init(&tree->lock, NULL);
    tree->folder = folder;
    tree->root = (Node){NODE_FOLDER, "", "", .is_listed = !folder, .git = git, .id = id};
    return tree;
}

void file_tree_free(FileTree *tree) {
    for (size_t i = 0; i < tree->submodules.count; i++)
        git_reader_free(tree->submodules.items[i]);
    free(tree->submodules.items);
    table_free(&tree->by_path);
    arena_free(&tree->arena);
    pthread_mutex_destroy(&tree->lock);
    free(tree);
}

Node *file_tree_root(FileTree *tree) {
    return &tree->root;
}

static Node *known_child(const FileTree *tree, const Node *folder, Text name) {
    Buffer path = {0};
    buffer_put(&path, folder->path);
    buffer_put(&path, folder->parent ? "/" : "");
    buffer_add(&path, name);
    Node *child = table_get(&tree->by_path, buffer_text(&path));
    buffer_free(&path);
    return child;
}

/* `.git` may hold credentials. Only a forged git tree has the other names. */
static bool is_forbidden(Text name) {
    return !name.size || text_is(name, ".") || text_is(name, "..") || text_contains(name, "/") ||
           (name.size == 4 && strncasecmp(name.data, ".git", 4) == 0);
}

static Node *add_child(FileTree *tree, Node *folder, Text name, NodeType type) {
    Text path = arena_format(&tree->arena, "%s%s%.*s", folder->path, folder->parent ? "/" : "",
                             TEXT_ARGS(name));
    Node *child = ARENA_NEW(&tree->arena, Node);
    *child = (Node){type,
                    path.data,
                    path.data + path.size - name.size,
                    folder,
                    .next_sibling = folder->first_child,
                    .is_listed = !tree->folder,
                    .git = folder->git};
    folder->first_child = child;
    table_put(&tree->by_path, path, child);
    return child;
}

static const char *disk_path(const FileTree *tree, const Node *node, Buffer *path) {
    buffer_format(path, "%s/%s", strcmp(tree->folder, "/") == 0 ? "" : tree->folder, node->path);
    return buffer_string(path);
}

/* A device or a pipe is left out, as git leaves it out. */
static bool find_on_disk(FileTree *tree, Node *folder, Text name, Error *error) {
    if (known_child(tree, folder, name) || is_forbidden(name))
        return true;
    Buffer path = {0};
    disk_path(tree, folder, &path);
    buffer_format(&path, "%s%.*s", folder->parent ? "/" : "", TEXT_ARGS(name));
    struct stat status;
    bool ok = true;
    if (lstat(buffer_string(&path), &status) != 0)
        ok = errno == ENOENT || errno == ENAMETOOLONG || fail_errno(error, path.data, "read");
    else if (S_ISDIR(status.st_mode))
        add_child(tree, folder, name, NODE_FOLDER);
    else if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode))
        add_child(tree, folder, name, S_ISREG(status.st_mode) ? NODE_FILE : NODE_LINK);
    buffer_free(&path);
    return ok;
}

static bool list_disk(FileTree *tree, Node *folder, Error *error) {
    Buffer path = {0};
    DIR *stream = opendir(disk_path(tree, folder, &path));
    bool ok = stream || errno == ENOENT || fail_errno(error, path.data, "read");
    while (stream && ok) {
        errno = 0;
        const struct dirent *entry = readdir(stream);
        if (!entry) {
            ok = !errno || fail_errno(error, path.data, "read");
            break;
        }
        ok = find_on_disk(tree, folder, text_of(entry->d_name), error);
    }
    if (stream)
        closedir(stream);
    buffer_free(&path);
    return ok;
}

static bool add_git_entries(FileTree *tree, Node *folder, Text rest, Error *error) {
    static const NodeType types[] = {[GIT_FILE] = NODE_FILE,
                                     [GIT_LINK] = NODE_LINK,
                                     [GIT_TREE] = NODE_FOLDER,
                                     [GIT_SUBMODULE] = NODE_FOLDER};
    for (GitEntry entry; git_next_entry(&rest, folder->id, &entry);) {
        if (is_forbidden(entry.name) || known_child(tree, folder, entry.name))
            continue;
        Node *child = add_child(tree, folder, entry.name, types[entry.type]);
        child->id = arena_text(&tree->arena, text_of(entry.object.id)).data;
        child->is_submodule = entry.type == GIT_SUBMODULE;
    }
    return !rest.size || fail(error, "%s: git's tree %s is damaged",
                              *folder->path ? folder->path : ".", folder->id);
}

/* A submodule that is not checked out is an empty folder, as it is in the work tree. */
static bool enter_submodule(FileTree *tree, Node *folder) {
    const char *path = arena_format(&tree->arena, "%s/%s", tree->folder, folder->path).data;
    if (!folder_holds_git(&tree->arena, path))
        return false;
    char *real = realpath(path, NULL);
    bool is_inside = real && strcmp(real, path) == 0;
    free(real);
    if (is_inside)
        folder->git = VECTOR_PUSH(tree->submodules) = git_reader_new(path);
    return is_inside;
}

static bool read_git(const Node *node, const char *name, Buffer *out, Error *error) {
    GitObject object;
    return git_read(node->git, name, &object, out, error) &&
           (object.id[0] ||
            fail(error, "%s: git lacks the object %s; fetch it", node->path, node->id));
}

static bool list_git(FileTree *tree, Node *folder, Error *error) {
    if (folder->is_submodule && !enter_submodule(tree, folder))
        return true;
    Buffer entries = {0};
    bool ok = read_git(folder, arena_format(&tree->arena, "%s^{tree}", folder->id).data, &entries,
                       error) &&
              add_git_entries(tree, folder, buffer_text(&entries), error);
    buffer_free(&entries);
    return ok;
}

static bool list(FileTree *tree, Node *folder, Error *error) {
    if (!folder->is_listed)
        folder->is_listed = (folder->git ? list_git : list_disk)(tree, folder, error);
    return folder->is_listed;
}

bool file_tree_child(FileTree *tree, Node *folder, Text name, Node **child, Error *error) {
    pthread_mutex_lock(&tree->lock);
    bool ok = folder->is_listed ||
              (folder->git ? list(tree, folder, error) : find_on_disk(tree, folder, name, error));
    *child = known_child(tree, folder, name);
    pthread_mutex_unlock(&tree->lock);
    return ok;
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(Node *const *)a)->name, (*(Node *const *)b)->name);
}

bool file_tree_list(FileTree *tree, Node *folder, Nodes *nodes, Error *error) {
    pthread_mutex_lock(&tree->lock);
    bool ok = list(tree, folder, error);
    for (Node *child = folder->first_child; ok && child; child = child->next_sibling)
        VECTOR_PUSH(*nodes) = child;
    pthread_mutex_unlock(&tree->lock);
    if (nodes->count)
        qsort(nodes->items, nodes->count, sizeof nodes->items[0], by_name);
    return ok;
}

static bool read_disk(const char *path, NodeType type, Buffer *out) {
    if (type == NODE_LINK) {
        ssize_t size = readlink(path, buffer_reserve(out, PATH_MAX), PATH_MAX);
        out->size += size > 0 ? (size_t)size : 0;
        return size >= 0;
    }
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    if (file < 0)
        return false;
    ssize_t got = 0;
    while ((got = read(file, buffer_reserve(out, READ_SIZE), READ_SIZE)) > 0)
        out->size += (size_t)got;
    close(file);
    return got == 0;
}

bool file_tree_read(FileTree *tree, const Node *node, Buffer *out, Error *error) {
    if (node->git)
        return read_git(node, node->id, out, error);
    if (!tree->folder) {
        buffer_add(out, node->text);
        return true;
    }
    Buffer path = {0};
    bool ok = read_disk(disk_path(tree, node, &path), node->type, out) ||
              fail_errno(error, path.data, "read");
    buffer_free(&path);
    return ok;
}

bool file_tree_put(FileTree *tree, const char *path, Text text, const char *label, Error *error) {
    Node *node = &tree->root;
    for (Text rest = text_of(path); rest.size;) {
        Text name = text_split(&rest, '/');
        NodeType type = rest.size ? NODE_FOLDER : NODE_FILE;
        if (is_forbidden(name))
            return fail(error, "%s: a file cannot have this name", path);
        Node *child = known_child(tree, node, name);
        node = child ? child : add_child(tree, node, name, type);
        if (node->type != type)
            break;
        if (type == NODE_FILE) {
            node->text = arena_text(&tree->arena, text);
            node->label = arena_text(&tree->arena, text_of(label)).data;
            return true;
        }
    }
    return fail(error, "%s: would be both a file and a folder", *node->path ? node->path : ".");
}

void file_tree_fix(FileTree *tree) {
    tree->is_fixed = true;
}

const Provenance *file_tree_provenance(const FileTree *tree, const Node *node, Arena *arena) {
    if (!tree->folder)
        return node->provenance;
    Provenance *own = ARENA_NEW(arena, Provenance);
    own->location =
        arena_format(arena, "%s%s%s", tree->folder, node->parent ? "/" : "", node->path).data;
    own->is_fixed = tree->is_fixed;
    return own;
}

void file_tree_trace(FileTree *tree, Node *node, const Provenance *provenance) {
    for (; provenance; provenance = provenance->next) {
        Provenance *copy = ARENA_NEW(&tree->arena, Provenance);
        *copy = (Provenance){arena_text(&tree->arena, text_of(provenance->location)).data,
                             provenance->is_fixed, node->provenance};
        node->provenance = copy;
    }
}
