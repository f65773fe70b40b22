/* Walks the old value, the new one and the syntax together, and notes a splice for each difference.
 */
#include "src/edit/revise.h"

#include "src/edit/style.h"
#include "src/read/documents.h"

#include <stdlib.h>

typedef struct {
    size_t start, end, order;
    Text text;
} Splice;

typedef struct {
    Arena *arena;
    Text text;
    Style style;
    VECTOR(Splice) splices;
} Reviser;

/* Takes the buffer. */
static void splice(Reviser *reviser, size_t start, size_t end, Buffer *text) {
    Splice added = {start, end, reviser->splices.count, arena_take(reviser->arena, text)};
    VECTOR_PUSH(reviser->splices) = added;
}

static size_t next_line(Text text, size_t line_end) {
    return line_end + (text_starts(text_from(text, line_end), "\r\n") ? 2 : 1);
}

static Value *map_of(Arena *arena, Text key, const Value *value) {
    Value *map = value_new(arena, VALUE_MAP);
    map_put(arena, map, key, value_copy(arena, value));
    return map;
}

/* Adds each comment between `*from` and `to` on a line of its own, unless `kept` has it. */
static void save_gap(Buffer *out, Text text, size_t *from, size_t to, size_t column, Text kept) {
    for (; *from < to; ++*from) {
        if (text.data[*from] != '#')
            continue;
        Buffer comment = {0};
        buffer_add(&comment, text_between(text, *from, line_end_at(text, *from)));
        if (!text_contains(kept, buffer_string(&comment))) {
            buffer_add(out, buffer_text(&comment));
            new_line(out, &(Style){0}, column);
        }
        *from += comment.size - 1;
        buffer_free(&comment);
    }
}

/* Only the gaps between scalars can hold comments. */
static void save_comments(Buffer *out, Text text, size_t *from, const Node *node, size_t column,
                          Text kept) {
    for (const Node *child = node->first; child; child = child->next)
        save_comments(out, text, from, child, column, kept);
    if (node->type < NODE_LIST) {
        save_gap(out, text, from, node->start, column, kept);
        if (node->is_block)
            save_gap(out, text, from, line_end_at(text, node->start), column, kept);
        *from = node->end;
    }
}

/* Replaces a member of a block map by the members of `map`. The comments in it move above those. */
static void replace_member(Reviser *reviser, const Node *key, const Value *map) {
    Text text = reviser->text;
    size_t column = column_at(text, key->start);
    size_t start = key->start;
    size_t end = line_end_at(text, key->next->end);
    size_t from = key->end;
    Buffer members = {0};
    Buffer out = {0};
    style_write_block(&members, &reviser->style, map, column);
    save_comments(&out, text, &from, key->next, column, buffer_text(&members));
    save_gap(&out, text, &from, end, column, buffer_text(&members));
    buffer_add(&out, buffer_text(&members));
    if (!map->count && out.size) {
        out.size -= column + 1;
    } else if (!map->count && indent_at(text, start) == column) {
        start -= column;
        end = end < text.size ? next_line(text, end) : end;
    }
    splice(reviser, start, end, &out);
    buffer_free(&members);
}

static void replace_inline(Reviser *reviser, const Node *node, const Value *value) {
    Text text = reviser->text;
    Buffer out = {0};
    size_t column = indent_at(text, node->start);
    size_t from = node->start;
    buffer_put(&out, node->start == node->end ? " " : "");
    save_comments(&out, text, &from, node, column + reviser->style.step, text_of(""));
    style_write_flow(&out, &reviser->style, value, column, column > 0);
    splice(reviser, node->start, node->end, &out);
}

/* Comments that are indented deeper than the new lines belong to what precedes them. */
static size_t after_comments(Text text, size_t end, size_t column) {
    for (end = line_end_at(text, end); end < text.size;) {
        size_t next = next_line(text, end);
        size_t indent = indent_at(text, next);
        if (indent <= column || text.data[next + indent] != '#')
            break;
        end = line_end_at(text, next);
    }
    return end;
}

static void append_block(Reviser *reviser, const Node *node, const Value *more) {
    Text text = reviser->text;
    size_t start = node->first->start;
    while (node->type == NODE_LIST && start && text.data[start] != '-')
        start--;
    size_t column = column_at(text, start);
    Buffer out = {0};
    new_line(&out, &reviser->style, column);
    style_write_block(&out, &reviser->style, more, column);
    size_t at = after_comments(text, node->end, column);
    splice(reviser, at, at, &out);
}

static void append_flow(Reviser *reviser, const Node *node, const Value *more) {
    Text text = reviser->text;
    size_t column = indent_at(text, node->first->start);
    bool is_spread = line_end_at(text, node->start) < node->first->start;
    size_t step = reviser->style.step;
    Buffer whole = {0};
    style_write_flow(&whole, &reviser->style, more, column > step ? column - step : 0, is_spread);
    Buffer out = {0};
    buffer_put(&out, is_spread ? "," : ", ");
    if (is_spread)
        new_line(&out, &reviser->style, column);
    buffer_add(&out, text_trim(text_between(buffer_text(&whole), 1, whole.size - 1)));
    splice(reviser, node->last->end, node->last->end, &out);
    buffer_free(&whole);
}

static void append(Reviser *reviser, const Node *node, const Value *more) {
    if (more->count)
        (node->is_flow ? append_flow : append_block)(reviser, node, more);
}

static bool revise(Reviser *reviser, const Node *node, const Value *old, const Value *new);

static bool is_one_line(const Value *value) {
    return !list_count(value) && !map_count(value) && !text_contains(value_text(value), "\n");
}

static void revise_member(Reviser *reviser, const Node *map, const Node *key, const Value *old,
                          const Value *new) {
    const Node *node = key->next;
    if (revise(reviser, node, old, new))
        return;
    if (map->is_flow || (is_one_line(new) && node->type == NODE_SCALAR && !node->is_block))
        replace_inline(reviser, node, new);
    else
        replace_member(reviser, key, map_of(reviser->arena, key->scalar, new));
}

static bool loses_member(const Node *map, const Value *old, const Value *new, bool in_place) {
    for (size_t i = 0; i < old->count; i++)
        if (!map_find(new, old->members[i].key) &&
            !(in_place && syntax_key(map, old->members[i].key)))
            return true;
    return false;
}

/* New members take the place of the first that goes. One that a merge key brought is overridden. */
static bool revise_map(Reviser *reviser, const Node *node, const Value *old, const Value *new) {
    if (loses_member(node, old, new, !node->is_flow && new->count))
        return false;
    Value *more = value_new(reviser->arena, VALUE_MAP);
    for (size_t i = 0; i < new->count; i++) {
        const Member *member = &new->members[i];
        const Node *key = syntax_key(node, member->key);
        const Value *before = map_find(old, member->key);
        if (key)
            revise_member(reviser, node, key, before, member->value);
        else if (!value_equal(before, member->value))
            map_put(reviser->arena, more, member->key, value_copy(reviser->arena, member->value));
    }
    for (const Node *key = node->first; key; key = key->next->next) {
        if (map_find(old, key->scalar) && !map_find(new, key->scalar)) {
            replace_member(reviser, key, more);
            more = value_new(reviser->arena, VALUE_MAP);
        }
    }
    append(reviser, node, more);
    return true;
}

static bool revise_list(Reviser *reviser, const Node *node, const Value *old, const Value *new) {
    size_t noted = reviser->splices.count;
    size_t i = 0;
    for (const Node *item = node->first; item; item = item->next, i++) {
        if (i < new->count && revise(reviser, item, old->items[i], new->items[i]))
            continue;
        if (i == new->count || !(node->is_flow || item->is_flow || item->type < NODE_LIST)) {
            reviser->splices.count = noted;
            return false;
        }
        replace_inline(reviser, item, new->items[i]);
    }
    append(reviser, node,
           &(Value){.type = VALUE_LIST, .count = new->count - old->count, .items = new->items + i});
    return true;
}

/* Returns false, with nothing noted, if the node has to be replaced whole. */
static bool revise(Reviser *reviser, const Node *node, const Value *old, const Value *new) {
    if (value_equal(old, new))
        return true;
    if (!node->first || !old || old->type != new->type)
        return false;
    return (node->type == NODE_MAP ? revise_map : revise_list)(reviser, node, old, new);
}

static int compare_splices(const void *a, const void *b) {
    const Splice *left = a;
    const Splice *right = b;
    if (left->start != right->start)
        return left->start < right->start ? -1 : 1;
    return left->order < right->order ? -1 : 1;
}

static Text apply_splices(Reviser *reviser, bool uses_crlf) {
    Buffer out = {0};
    size_t done = 0;
    if (reviser->splices.count)
        qsort(reviser->splices.items, reviser->splices.count, sizeof(Splice), compare_splices);
    for (size_t i = 0; i < reviser->splices.count; i++) {
        const Splice *at = &reviser->splices.items[i];
        if (at->start > done)
            buffer_add(&out, text_between(reviser->text, done, at->start));
        for (size_t j = 0; j < at->text.size; j++) {
            buffer_put(&out, uses_crlf && at->text.data[j] == '\n' ? "\r" : "");
            buffer_char(&out, at->text.data[j]);
        }
        done = at->end > done ? at->end : done;
    }
    buffer_add(&out, text_from(reviser->text, done));
    return arena_take(reviser->arena, &out);
}

static const Node *node_of_document(Arena *arena, Text text, Location location, Error *error) {
    const Node *node = syntax_parse(arena, text, location, error);
    return node && node->type == NODE_LIST ? node->first : node;
}

bool revise_document(Arena *arena, const Revisal *revisal, Text *revised, Error *error) {
    Text text = arena_text(arena, revisal->text);
    Value *documents = NULL;
    if (!documents_parse(text, revisal->name, arena, &documents, error))
        return false;
    const Value *old = documents->items[revisal->index];
    Location location = {revisal->name, old->line, old->column};
    const Node *root = node_of_document(arena, text, location, error);
    if (!root)
        return false;
    Reviser reviser = {arena, text, .style = style_of(text, root, revisal->first_keys)};
    revise(&reviser, root, old, revisal->wanted);
    *revised = apply_splices(&reviser, text.data[line_end_at(text, root->start)] == '\r');
    free(reviser.splices.items);

    Value *read_back = NULL;
    documents->items[revisal->index] = value_copy(arena, revisal->wanted);
    return (documents_parse(*revised, revisal->name, arena, &read_back, error) &&
            value_equal(read_back, documents)) ||
           fail_at(error, location,
                   "an edit in place would not read back as meant; an alias may share those lines");
}

static const Node *child_of(const Node *node, Text name, const Node **key) {
    if (node->type == NODE_MAP) {
        *key = syntax_key(node, name);
        return *key ? (*key)->next : NULL;
    }
    const Node *item = node->first;
    for (unsigned long left = strtoul(name.data, NULL, 10); item && left; left--)
        item = item->next;
    return item;
}

Text revise_quote(Arena *arena, Text text, const Value *document, Text path, const Value *value) {
    Error unused;
    const Node *key = NULL;
    const Node *node =
        node_of_document(arena, text, (Location){"", document->line, document->column}, &unused);
    while (node && path.size)
        node = child_of(node, text_split(&path, '.'), &key);
    if (!node || !key || node->type != NODE_MAP || node->is_flow)
        return text_of("");
    size_t column = column_at(text, node->first->start);
    size_t end = after_comments(text, node->end, column_at(text, key->start));
    Buffer out = {0};
    for (size_t at = line_end_at(text, key->end); at < end;) {
        size_t start = next_line(text, at);
        size_t indent = indent_at(text, start);
        at = line_end_at(text, start);
        buffer_add(&out, text_between(text, start + (indent < column ? indent : column), at));
        buffer_char(&out, '\n');
    }
    Text lines = arena_take(arena, &out);
    Value *read_back = NULL;
    bool is_same = documents_parse(lines, "", arena, &read_back, &unused) &&
                   read_back->count == 1 && value_equal(read_back->items[0], value);
    return is_same ? lines : text_of("");
}
