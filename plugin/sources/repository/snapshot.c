#include "plugin/sources/repository/snapshot.h"

#include "plugin/sources/repository/file_tree.h"
#include "src/base/table.h"
#include "src/read/documents.h"
#include "src/read/files.h"

#include <pthread.h>
#include <stdlib.h>

enum { MOST_LINKS = 40, MOST_VISITS = 2000000, MOST_WALK_DEPTH = 200 };

struct Snapshot {
    FileTree *tree;
    const char *prefix;
    bool refuses_links;
    const char *link_dropper; /* if set, what leaves symbolic links out */
    Snapshot *base;           /* if set, the tree is its */
    SnapshotFilter *hides;
    const void *context;
    pthread_mutex_t lock;
    Table verdicts; /* of `hides`, by path: the snapshot itself if it is shown */
};

/* A job runs on one thread, so no renderer has to report its reads, and none can forget to. */
static _Thread_local ReadListener current_listener;

ReadListener snapshot_listen(ReadListener listener) {
    ReadListener before = current_listener;
    current_listener = listener;
    return before;
}

static void announce(const Snapshot *snapshot, const Node *node, Text *text) {
    if (!current_listener.hear)
        return;
    Arena arena = {0};
    for (const Provenance *at = file_tree_provenance(snapshot->tree, node, &arena); at;
         at = at->next)
        current_listener.hear(current_listener.context, at->location, at->is_fixed, text);
    arena_free(&arena);
}

static Snapshot *new_snapshot(Snapshot fields) {
    Snapshot *snapshot = memory_new(1, sizeof *snapshot);
    *snapshot = fields;
    pthread_mutex_init(&snapshot->lock, NULL);
    return snapshot;
}

Snapshot *snapshot_of_folder(const char *folder, const char *prefix) {
    return snapshot_of_git(NULL, NULL, folder, prefix);
}

Snapshot *snapshot_of_git(GitReader *git, const char *tree, const char *folder,
                          const char *prefix) {
    return new_snapshot((Snapshot){.tree = file_tree_new(folder, git, tree), .prefix = prefix});
}

Snapshot *snapshot_filtered(Snapshot *base, SnapshotFilter *hides, const void *context) {
    return new_snapshot((Snapshot){base->tree, base->prefix, base->refuses_links,
                                   base->link_dropper, base, hides, .context = context});
}

Snapshot *snapshot_in_memory(void) {
    return snapshot_of_folder(NULL, "");
}

bool snapshot_put(Snapshot *snapshot, const char *path, Text text, const char *name, Error *error) {
    return file_tree_put(snapshot->tree, path, text, name, error);
}

void snapshot_fix(Snapshot *snapshot) {
    file_tree_fix(snapshot->tree);
}

const char *snapshot_git_tree(Snapshot *snapshot) {
    return file_tree_root(snapshot->tree)->id;
}

void snapshot_refuse_links(Snapshot *snapshot) {
    snapshot->refuses_links = true;
}

void snapshot_drop_links(Snapshot *snapshot, const char *dropper) {
    snapshot->link_dropper = dropper;
}

Snapshot *snapshot_unfiltered(Snapshot *snapshot) {
    while (snapshot->base)
        snapshot = snapshot->base;
    return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
    if (!snapshot)
        return;
    if (!snapshot->base)
        file_tree_free(snapshot->tree);
    table_free(&snapshot->verdicts);
    pthread_mutex_destroy(&snapshot->lock);
    free(snapshot);
}

const char *path_within(const char *path, const char *folder) {
    size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, size) != 0 || (size && path[size] && path[size] != '/'))
        return NULL;
    return path + size + (path[size] == '/');
}

Text path_name(Text path) {
    const char *slash = text_last(path, '/');
    return text_from(path, slash ? (size_t)(slash - path.data) + 1 : 0);
}

Text path_folder(Text path) {
    size_t size = path.size - path_name(path).size;
    return (Text){path.data, size ? size - 1 : 0};
}

const char *snapshot_join(Arena *arena, const char *folder, Text path, Error *error) {
    Buffer joined = {0};
    buffer_put(&joined, text_starts(path, "/") ? "" : folder);
    bool is_inside = !path.size || !memchr(path.data, '\0', path.size);
    for (Text rest = path; is_inside && rest.size;) {
        Text name = text_split(&rest, '/');
        if (text_is(name, "..")) {
            is_inside = joined.size > 0;
            while (joined.size && joined.data[--joined.size] != '/') {
            }
        } else if (name.size && !text_is(name, ".")) {
            buffer_put(&joined, joined.size ? "/" : "");
            buffer_add(&joined, name);
        }
    }
    const char *result = is_inside ? arena_text(arena, buffer_text(&joined)).data : NULL;
    if (!is_inside)
        fail(error, "%.*s: leads out of the repository", TEXT_ARGS(path));
    buffer_free(&joined);
    return result;
}

static EntryType type_of(const Node *node) {
    if (!node)
        return ENTRY_MISSING;
    return node->type == NODE_FOLDER ? ENTRY_FOLDER : ENTRY_FILE;
}

static bool is_hidden(Snapshot *snapshot, const Node *node) {
    if (!snapshot->base)
        return false;
    pthread_mutex_lock(&snapshot->lock);
    void *verdict = table_get(&snapshot->verdicts, text_of(node->path));
    if (!verdict) {
        verdict = snapshot->hides(snapshot->context, node->path, type_of(node)) ? snapshot->base
                                                                                : snapshot;
        table_put(&snapshot->verdicts, text_of(node->path), verdict);
    }
    pthread_mutex_unlock(&snapshot->lock);
    return verdict != snapshot || is_hidden(snapshot->base, node);
}

typedef struct {
    Snapshot *snapshot;
    size_t links; /* followed so far */
    Error *error;
    bool is_unreadable; /* git or the disk failed, so where the path leads is not known */
} Lookup;

static bool descend(Lookup *lookup, Node **node, Text path);

static bool follow(Lookup *lookup, Node **node) {
    const Node *link = *node;
    const char *prefix = lookup->snapshot->prefix;
    if (lookup->snapshot->refuses_links)
        return fail(lookup->error, "%s%s: a symbolic link is followed only within a git checkout",
                    prefix, link->path);
    if (lookup->snapshot->link_dropper)
        return fail(lookup->error, "%s%s: is a symbolic link, which %s leaves out", prefix,
                    link->path, lookup->snapshot->link_dropper);
    if (++lookup->links > MOST_LINKS)
        return fail(lookup->error, "%s%s: too many levels of symbolic links", prefix, link->path);
    Buffer target = {0};
    *node = link->parent;
    announce(lookup->snapshot, link, NULL);
    lookup->is_unreadable = !file_tree_read(lookup->snapshot->tree, link, &target, lookup->error);
    bool ok = !lookup->is_unreadable &&
              (!text_starts(buffer_text(&target), "/") ||
               fail(lookup->error, "%s: leads out of the repository", buffer_string(&target))) &&
              descend(lookup, node, buffer_text(&target));
    if (!ok && lookup->links <= MOST_LINKS)
        fail(lookup->error, "%s%s: symbolic link to %s", prefix, link->path,
             lookup->error->message);
    buffer_free(&target);
    return ok;
}

static bool step(Lookup *lookup, Node **node, Text name) {
    lookup->is_unreadable =
        !file_tree_child(lookup->snapshot->tree, *node, name, node, lookup->error);
    if (lookup->is_unreadable)
        return false;
    if (*node && is_hidden(lookup->snapshot, *node))
        *node = NULL;
    return !*node || (*node)->type != NODE_LINK || follow(lookup, node);
}

/* Moves `*node` along the path, or to NULL if nothing is there. */
static bool descend(Lookup *lookup, Node **node, Text path) {
    for (Text rest = path; *node && rest.size;) {
        Text name = text_split(&rest, '/');
        if (!name.size || text_is(name, "."))
            continue;
        if ((*node)->type != NODE_FOLDER) {
            *node = NULL;
        } else if (text_is(name, "..")) {
            *node = (*node)->parent;
            if (!*node)
                return fail(lookup->error, "%.*s: leads out of the repository", TEXT_ARGS(path));
        } else if (!step(lookup, node, name)) {
            return false;
        }
    }
    return true;
}

static bool find(Snapshot *snapshot, const char *path, Node **node, Error *error) {
    *node = file_tree_root(snapshot->tree);
    return descend(&(Lookup){.snapshot = snapshot, .error = error}, node, text_of(path));
}

static bool find_typed(Snapshot *snapshot, const char *path, EntryType type, Node **node,
                       Error *error) {
    if (!find(snapshot, path, node, error))
        return false;
    if (type_of(*node) == type)
        return true;
    const char *wanted = type == ENTRY_FILE ? "file" : "folder";
    fail_as(error, *node ? ERROR_FAILED : ERROR_NOT_FOUND, "%s%s: %s %s", snapshot->prefix,
            *path ? path : ".", *node ? "is not a" : "no such", wanted);
    return false;
}

Snapshot *snapshot_of_git_folder(Snapshot *base, const char *path, GitReader *submodule,
                                 const char *folder, const char *prefix) {
    Error error;
    Node *node = NULL;
    if (!find_typed(base, path, ENTRY_FOLDER, &node, &error) || !node->git)
        return NULL;
    return snapshot_of_git(node->is_submodule ? submodule : node->git, node->id, folder, prefix);
}

bool snapshot_find(Snapshot *snapshot, const char *path, Entry *entry, Error *error) {
    Node *node = NULL;
    bool ok = find(snapshot, path, &node, error);
    *entry = ok && node ? (Entry){type_of(node), node->path} : (Entry){ENTRY_MISSING, path};
    return ok;
}

Entry snapshot_peek(Snapshot *snapshot, const char *path) {
    Entry entry;
    Error unused;
    return snapshot_find(snapshot, path, &entry, &unused) ? entry : (Entry){ENTRY_MISSING, ""};
}

bool snapshot_find_folder(Snapshot *snapshot, const char **path, Error *error) {
    Node *node = NULL;
    if (!find_typed(snapshot, *path, ENTRY_FOLDER, &node, error))
        return false;
    *path = node->path;
    return true;
}

/* A link that may not be followed counts, and so does a folder that cannot be listed, so that
 * reading the file gives the error. */
bool snapshot_has_file(Snapshot *snapshot, const char *folder, const char *name) {
    Error error;
    Node *node = NULL;
    return !find(snapshot, folder, &node, &error) ||
           !descend(&(Lookup){.snapshot = snapshot, .error = &error}, &node, text_of(name)) ||
           type_of(node) == ENTRY_FILE;
}

bool snapshot_read(Snapshot *snapshot, const char *path, Arena *arena, Text *text, Error *error) {
    Node *node = NULL;
    Buffer content = {0};
    bool ok = find_typed(snapshot, path, ENTRY_FILE, &node, error) &&
              file_tree_read(snapshot->tree, node, &content, error);
    *text = arena_take(arena, &content);
    if (ok)
        announce(snapshot, node, text);
    return ok;
}

static const Provenance *provenance_of(Snapshot *snapshot, const char *path, Arena *arena) {
    Error unused;
    Node *node = NULL;
    return find(snapshot, path, &node, &unused) && node
               ? file_tree_provenance(snapshot->tree, node, arena)
               : NULL;
}

const char *snapshot_location(Snapshot *snapshot, const char *path, Arena *arena) {
    const Provenance *provenance = provenance_of(snapshot, path, arena);
    return provenance && !provenance->is_fixed ? provenance->location : NULL;
}

void snapshot_trace(Snapshot *snapshot, const char *path, Snapshot *source, const char *from) {
    Arena arena = {0};
    Error unused;
    Node *node = NULL;
    if (find(snapshot, path, &node, &unused) && node)
        file_tree_trace(snapshot->tree, node, provenance_of(source, from, &arena));
    arena_free(&arena);
}

bool snapshot_load(Snapshot *snapshot, const char *path, Arena *arena, Value **list, Error *error) {
    Text text;
    return snapshot_read(snapshot, path, arena, &text, error) &&
           documents_parse(text, snapshot_name(snapshot, path, arena), arena, list, error);
}

const char *snapshot_name(Snapshot *snapshot, const char *path, Arena *arena) {
    Error error;
    Node *node = NULL;
    if (find(snapshot, path, &node, &error) && node && node->label)
        return node->label;
    return arena_format(arena, "%s%s", snapshot->prefix, *path ? path : ".").data;
}

typedef struct {
    Snapshot *snapshot;
    SnapshotVisit *visit, *on_link;
    void *context;
    Error *error;
    Buffer path;
    Nodes open_folders;
    size_t visits;
    FolderVisits folders;
} Walk;

/* Turns an entry into the folder that it is or links to. It becomes NULL if there is none, or the
 * walk is in it already. */
static bool find_folder_to_enter(const Walk *walk, Node **node) {
    Error error;
    Lookup lookup = {.snapshot = walk->snapshot, .error = &error};
    bool is_link = (*node)->type == NODE_LINK;
    if ((is_link && !follow(&lookup, node)) || type_of(*node) != ENTRY_FOLDER)
        *node = NULL;
    for (size_t i = 0; is_link && i < walk->open_folders.count; i++)
        if (walk->open_folders.items[i] == *node)
            *node = NULL;
    return !lookup.is_unreadable || fail(walk->error, "%s", error.message);
}

static bool walk_folder(Walk *walk, Node *folder) {
    if (walk->open_folders.count > MOST_WALK_DEPTH || walk->visits > MOST_VISITS)
        return fail(walk->error, "%s%s: more than %d folders deep, or %d files",
                    walk->snapshot->prefix, folder->path, MOST_WALK_DEPTH, MOST_VISITS);
    if (!folder_visits_add(&walk->folders, text_of(folder->path), walk->error))
        return fail_within(walk->error, "%s%s", walk->snapshot->prefix, folder->path);
    Nodes nodes = {0};
    size_t size = walk->path.size;
    VECTOR_PUSH(walk->open_folders) = folder;
    bool ok = file_tree_list(walk->snapshot->tree, folder, &nodes, walk->error);
    walk->visits += nodes.count;
    for (size_t i = 0; ok && i < nodes.count; i++) {
        if (is_hidden(walk->snapshot, nodes.items[i]))
            continue;
        walk->path.size = size;
        buffer_put(&walk->path, size ? "/" : "");
        buffer_put(&walk->path, nodes.items[i]->name);
        if (walk->snapshot->link_dropper && nodes.items[i]->type == NODE_LINK) {
            ok = !walk->on_link || walk->on_link(walk->context, buffer_string(&walk->path),
                                                 ENTRY_FILE) != WALK_FAILED;
            continue;
        }
        Node *inner = nodes.items[i];
        ok = find_folder_to_enter(walk, &inner);
        if (!ok)
            break;
        WalkStep step = walk->visit(walk->context, buffer_string(&walk->path),
                                    inner ? ENTRY_FOLDER : ENTRY_FILE);
        ok = step != WALK_FAILED && (step == WALK_SKIP || !inner || walk_folder(walk, inner));
    }
    walk->open_folders.count--;
    free(nodes.items);
    return ok;
}

bool snapshot_walk(Snapshot *snapshot, const char *folder, SnapshotVisit *visit, void *context,
                   Error *error) {
    return snapshot_walk_with_links(snapshot, folder, visit, NULL, context, error);
}

bool snapshot_walk_with_links(Snapshot *snapshot, const char *folder, SnapshotVisit *visit,
                              SnapshotVisit *on_link, void *context, Error *error) {
    Walk walk = {snapshot, visit, on_link, context, .error = error};
    Node *node = NULL;
    buffer_put(&walk.path, folder);
    bool ok = find_typed(snapshot, folder, ENTRY_FOLDER, &node, error) && walk_folder(&walk, node);
    buffer_free(&walk.path);
    free(walk.open_folders.items);
    folder_visits_free(&walk.folders);
    return ok;
}
