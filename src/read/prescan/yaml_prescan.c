#include "src/read/prescan/yaml_prescan.h"

#include "src/scalar/plain.h"

#include <ctype.h>

/* Far enough from the limits that no part of what is recognized can pass one. */
enum { MOST_DEPTH = LIMIT_DEPTH / 4, MOST_ENTRIES = LIMIT_VALUES / 2 };
enum { SHORTEST_KEY = 4 }; /* that is worth cutting */

typedef struct {
    const char *text;
    YamlCursor cursor;
    const FieldFilter *filter;
    YamlOutline *outline;
    size_t depth, entries;
    uint32_t read;   /* the keys and items that libyaml will read */
    bool cuts_parts; /* there is a filter, and the cursor is not in something that is cut whole */
} Prescan;

static bool scan_node(Prescan *scan, ptrdiff_t parent, KeyPath path);

/* Whether the cursor is at this indicator and the white space that makes it one. */
static bool is_at(const YamlCursor *cursor, char indicator) {
    return cursor->at[0] == indicator && (cursor->at[1] == ' ' || cursor->at[1] == '\n');
}

static bool is_at_item(const YamlCursor *cursor, ptrdiff_t indent) {
    return cursor->indent == indent && is_at(cursor, '-');
}

/* What follows a `-`, or the `:` of an explicit key, in a collection at `indent`. */
static bool scan_after_indicator(Prescan *scan, ptrdiff_t indent, KeyPath path) {
    scan->cursor.at++;
    if (yaml_lines_next(&scan->cursor) && scan->cursor.indent <= indent)
        return true;
    return scan_node(scan, indent, path);
}

static bool scan_sequence(Prescan *scan, ptrdiff_t indent, KeyPath path) {
    do {
        scan->read++;
        if (++scan->entries > MOST_ENTRIES || !scan_after_indicator(scan, indent, path))
            return false;
    } while (is_at_item(&scan->cursor, indent));
    return true;
}

/* kubectl prints a key of more than 128 characters as `? key`, with `: value` below it. */
static bool scan_explicit_member(Prescan *scan, ptrdiff_t indent) {
    YamlCursor *cursor = &scan->cursor;
    cursor->at++;
    scan->read++;
    if (scan->depth == 1 || yaml_lines_next(cursor))
        return false;
    YamlScalar key;
    char first = (char)tolower((unsigned char)*cursor->at);
    bool is_string = first == '"' || first == '\'' || (islower(first) && first != 'n');
    return is_string && yaml_lines_scalar(cursor, indent, &key) && cursor->indent == indent &&
           is_at(cursor, ':') && scan_after_indicator(scan, indent, NULL);
}

static bool drops_status(const Prescan *scan, Text key) {
    ListType type = scan->outline->type;
    return scan->depth == 1 && text_is(key, "status") &&
           field_filter_drops_status(scan->filter, type.api_version, type.kind);
}

static uint32_t offset_of(const Prescan *scan, const char *at) {
    return (uint32_t)(at - scan->text);
}

/* Cuts from the line below a key to the one that the cursor is on. */
static void cut_lines(Prescan *scan, const char *after_key, YamlCut cut) {
    const char *newline = memchr(after_key, '\n', (size_t)(scan->cursor.end - after_key));
    cut.start = offset_of(scan, newline + 1);
    cut.end = offset_of(scan, scan->cursor.line);
    VECTOR_PUSH(scan->outline->cuts) = cut;
}

/* The value of `key`, on the lines below it. */
static bool scan_block_value(Prescan *scan, ptrdiff_t indent, Text key, KeyPath path,
                             const char *after_key) {
    YamlCursor *cursor = &scan->cursor;
    if (is_at_item(cursor, indent))
        return scan_sequence(scan, indent, path);
    if (cursor->indent <= indent)
        return true;
    YamlCursor probe = *cursor;
    Text first_key;
    bool deferred = key_path_ends(path) && yaml_lines_key(&probe, &first_key);
    if (!deferred && !drops_status(scan, key))
        return scan_node(scan, indent, path);
    YamlCut cut = {deferred ? CUT_DEFERRED : CUT_DROPPED, .read_before = scan->read};
    bool cuts_parts = scan->cuts_parts;
    scan->cuts_parts = false;
    if (!scan_node(scan, indent, NULL))
        return false;
    scan->cuts_parts = cuts_parts;
    scan->read = cut.read_before;
    cut_lines(scan, after_key, cut);
    return true;
}

/* `scalar` is the value, if it stands on the key's line. */
static bool note_root_member(YamlOutline *outline, Text key, Text scalar) {
    outline->items_keys += text_is(key, "items");
    Text *noted = text_is(key, "apiVersion") ? &outline->type.api_version
                  : text_is(key, "kind")     ? &outline->type.kind
                                             : NULL;
    if (noted)
        *noted = scalar;
    return key.data && (!noted || scalar.size);
}

static const char *after_scalar(const char *start, YamlScalar scalar) {
    return start + scalar.size + (scalar.quoted ? strlen("''") : 0);
}

static void cut_string(Prescan *scan, const char *start, YamlScalar scalar) {
    if (scalar.is_typed)
        return;
    if (scalar.indent)
        cut_lines(scan, start, (YamlCut){CUT_LITERAL, scan->read, .scalar = scalar});
    else if (start[-2] != ' ') /* so that its column follows from the colon's or the dash's */
        VECTOR_PUSH(scan->outline->cuts) =
            (YamlCut){CUT_STRING, scan->read, offset_of(scan, start),
                      offset_of(scan, after_scalar(start, scalar)), .scalar = scalar};
}

static bool is_plain(Text key) {
    return key.data[key.size] == ':';
}

static void cut_key(Prescan *scan, Text key) {
    if (scan->cuts_parts && key.size >= SHORTEST_KEY && is_plain(key) &&
        isalpha((unsigned char)key.data[0]) && plain_resolve(key).type == PLAIN_STRING)
        VECTOR_PUSH(scan->outline->cuts) =
            (YamlCut){CUT_KEY, scan->read, offset_of(scan, key.data + 1),
                      .end = offset_of(scan, key.data + key.size)};
}

/* `line` holds the key and the start of its scalar. The root's members stay, since the builder
 * acts on some of them. */
static bool cut_member(Prescan *scan, YamlCursor line, Text key, YamlScalar scalar) {
    if (scan->depth == 1 || scalar.indent || !key.data ||
        after_scalar(line.at, scalar) + 1 != scan->cursor.line ||
        (is_plain(key) && plain_resolve(key).type != PLAIN_STRING))
        return false;
    VECTOR_PUSH(scan->outline->cuts) =
        (YamlCut){CUT_MEMBER,
                  --scan->read,
                  offset_of(scan, line.line),
                  offset_of(scan, scan->cursor.line),
                  scalar,
                  {(uint32_t)key.size, (uint32_t)line.indent, .quoted = !is_plain(key)}};
    return true;
}

/* The cursor is past the key's colon. */
static bool scan_member(Prescan *scan, ptrdiff_t indent, Text key, KeyPath path, bool is_first) {
    YamlCursor *cursor = &scan->cursor;
    const char *start = cursor->at;
    YamlScalar scalar = {0};
    scan->read++;
    if (yaml_lines_next(cursor)) {
        cut_key(scan, key);
        if (!scan_block_value(scan, indent, key, key_path_follow(path, key), start))
            return false;
    } else {
        YamlCursor line = *cursor;
        start = cursor->at;
        if (!yaml_lines_scalar(cursor, indent, &scalar))
            return false;
        bool cuts_scalar = scalar.size && scan->cuts_parts;
        if (cuts_scalar && !is_first && cut_member(scan, line, key, scalar))
            return true;
        cut_key(scan, key);
        if (cuts_scalar)
            cut_string(scan, start, scalar);
    }
    Text text = {start + scalar.quoted, scalar.indent || scalar.is_typed ? 0 : scalar.size};
    return scan->depth > 1 || note_root_member(scan->outline, key, text);
}

/* If `key` is given, the cursor is past that first key already. */
static bool scan_mapping(Prescan *scan, ptrdiff_t indent, const Text *key, KeyPath path) {
    YamlCursor *cursor = &scan->cursor;
    bool ok = true;
    for (bool first = true; ok && (first || cursor->indent == indent); first = false) {
        Text next;
        if (first && key)
            ok = scan_member(scan, indent, *key, path, first);
        else if (is_at(cursor, '?'))
            ok = scan_explicit_member(scan, indent);
        else
            ok = yaml_lines_key(cursor, &next) && scan_member(scan, indent, next, path, first);
        ok = ok && ++scan->entries <= MOST_ENTRIES;
    }
    return ok;
}

/* A scalar that has no key on its line. */
static bool scan_lone_scalar(Prescan *scan, ptrdiff_t parent) {
    YamlCursor line = scan->cursor;
    YamlScalar scalar;
    if (!yaml_lines_scalar(&scan->cursor, parent, &scalar))
        return false;
    bool is_item = line.at - line.line == parent + 2 && line.at[-2] == '-';
    if (is_item && scalar.size && scan->cuts_parts)
        cut_string(scan, line.at, scalar);
    return true;
}

static bool scan_node(Prescan *scan, ptrdiff_t parent, KeyPath path) {
    YamlCursor *cursor = &scan->cursor;
    const char *start = cursor->at;
    ptrdiff_t column = start - cursor->line;
    Text key;
    bool ok = ++scan->depth <= MOST_DEPTH;
    if (is_at(cursor, '?')) {
        ok = ok && scan_mapping(scan, column, NULL, path);
    } else if (yaml_lines_key(cursor, &key)) {
        ok = ok && scan_mapping(scan, column, &key, path);
    } else {
        cursor->at = start;
        ok = ok && scan->depth > 1 &&
             (is_at(cursor, '-') ? scan_sequence(scan, column, path)
                                 : scan_lone_scalar(scan, parent));
    }
    scan->depth--;
    return ok && cursor->indent <= parent;
}

bool yaml_prescan(Text text, const FieldFilter *filter, YamlOutline *outline) {
    Prescan scan = {.text = text.data,
                    .filter = filter,
                    .outline = outline,
                    .cuts_parts = field_filter_is_set(filter)};
    *outline = (YamlOutline){0};
    return text.size <= LIMIT_BYTES && yaml_lines_start(&scan.cursor, text) &&
           scan.cursor.indent >= 0 && scan_node(&scan, -1, filter->deferred_keys);
}
