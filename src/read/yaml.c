#include "src/read/yaml.h"

#include "src/base/memory.h"
#include "src/base/table.h"
#include "src/read/prescan/yaml_cut_reader.h"
#include "src/read/prescan/yaml_prescan.h"
#include "src/read/repeated_keys.h"
#include "src/read/yaml_scalar.h"

#include <stdlib.h>

/* Where a node stands, as far as that changes how it is built. */
typedef enum { ROLE_INNER, ROLE_ROOT, ROLE_ITEMS, ROLE_ITEM } Role;

typedef struct {
    Value *value; /* NULL while it is being built */
} Anchor;

/* A member or item of a collection that has not ended yet. */
typedef struct {
    Member member;
    uint32_t order;        /* among the members of its mapping, where a later one wins */
    uint32_t line, column; /* of a key that was written there, and not merged in */
} Entry;

/* What counts against the limits of one object. */
typedef struct {
    size_t values, bytes;
} Cost;

typedef struct {
    YamlEvents events;
    YamlCutReader cuts;
    const Parse *parse;
    const YamlHandlers *handlers;
    Arena *arena;   /* where the next node goes */
    Arena *lasting; /* lives to the end of the document, as items that go ahead do not */
    VECTOR(Entry) entries;
    Table anchors;
    Cost anchored; /* of the anchored nodes in the current item, which outlive it */
    size_t depth, values;
    RepeatedKeys repeats; /* in the current object */
    ListType list;        /* the root's apiVersion and kind so far */
    ListType object;      /* the same for the root or item that is being built */
    bool items_went_ahead;
} Builder;

static Value *build(Builder *builder, Role role);

static Location here(const Builder *builder) {
    return yaml_events_here(&builder->events);
}

static bool advance(Builder *builder) {
    return yaml_events_next(&builder->events);
}

static bool within_limits(const Builder *builder, size_t depth) {
    if (depth > LIMIT_DEPTH)
        return parse_over_limit(builder->parse, here(builder), LIMIT_DEPTH);
    if (builder->values > LIMIT_VALUES)
        return parse_over_limit(builder->parse, here(builder), LIMIT_VALUES);
    return builder->events.bytes <= LIMIT_BYTES ||
           parse_over_limit(builder->parse, here(builder), LIMIT_BYTES);
}

static const char *anchor_name(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT:
        return (const char *)event->data.mapping_start.anchor;
    default:
        return NULL;
    }
}

/* Counts what a copy of `value` would add, before any memory is spent on it. */
static bool charge(Builder *builder, const Value *value, size_t depth) {
    builder->values++;
    builder->events.bytes += value_text(value).size;
    bool ok = within_limits(builder, depth + (value->type >= VALUE_LIST));
    for (size_t i = 0; ok && i < list_count(value); i++)
        ok = charge(builder, value->items[i], depth + 1);
    for (size_t i = 0; ok && i < map_count(value); i++) {
        builder->events.bytes += value->members[i].key.size;
        ok = charge(builder, value->members[i].value, depth + 1);
    }
    return ok;
}

static Value *build_alias(Builder *builder) {
    const char *name = (const char *)builder->events.event.data.alias.anchor;
    const Anchor *anchor = table_get(&builder->anchors, text_of(name));
    /* The name stays out of the message: it may be an unquoted password that starts with a star. */
    if (!anchor || !anchor->value) {
        yaml_events_fail(&builder->events,
                         anchor ? "the alias refers to an anchor that contains it"
                                : "the alias has no anchor before it in this document; quote a "
                                  "string that starts with *");
        return NULL;
    }
    return charge(builder, anchor->value, builder->depth)
               ? value_copy(builder->arena, anchor->value)
               : NULL;
}

/* Passes over a node. Anchored parts are built all the same, since an alias may want them. */
static bool skip(Builder *builder) {
    for (size_t open = 0;;) {
        yaml_event_type_t type = builder->events.event.type;
        if (anchor_name(&builder->events.event) || type == YAML_ALIAS_EVENT) {
            if (!build(builder, ROLE_INNER))
                return false;
        } else if (type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT) {
            if (!within_limits(builder, builder->depth + ++open))
                return false;
        } else if (type != YAML_SCALAR_EVENT) {
            open--;
        }
        if (!open)
            return true;
        if (!advance(builder))
            return false;
    }
}

static void push(Builder *builder, Member member) {
    uint32_t order = (uint32_t)builder->entries.count;
    VECTOR_PUSH(builder->entries) = (Entry){.member = member, .order = order};
}

static Cost spent(const Builder *builder) {
    return (Cost){builder->values, builder->events.bytes};
}

/* Builds an item of the root's `items`, and sends it ahead if it can stand alone. If not, it stays
 * in the list, and so does every later one. */
static bool build_list_item(Builder *builder) {
    Cost before = spent(builder);
    size_t start = builder->events.event.start_mark.index;
    builder->anchored = (Cost){0};
    repeated_keys_warn(&builder->repeats, builder->parse);
    builder->arena = builder->parse->arena;
    Value *item = build(builder, ROLE_ITEM);
    builder->arena = builder->lasting;
    if (!item)
        return false;
    repeated_keys_warn(&builder->repeats, builder->parse);
    if (!map_get(item, "kind") && !list_types_items(builder->list)) {
        push(builder, (Member){.value = value_copy(builder->lasting, item)});
        return true;
    }
    if (builder->anchored.values) /* normalizing must not reach an anchored node */
        item = value_copy(builder->parse->arena, item);
    size_t end = builder->events.event.end_mark.index;
    size_t size = end - start + builder->values - before.values;
    builder->values = before.values + builder->anchored.values;
    builder->events.bytes = before.bytes + builder->anchored.bytes;
    builder->items_went_ahead = true;
    return builder->handlers->item(builder->handlers->context, item, builder->list, size);
}

static Value *build_sequence(Builder *builder, Role role) {
    size_t first = builder->entries.count;
    while (advance(builder)) {
        if (builder->events.event.type == YAML_SEQUENCE_END_EVENT) {
            Value *list = value_new(builder->arena, VALUE_LIST);
            list->count = (uint32_t)(builder->entries.count - first);
            list->items = arena_alloc(builder->arena, list->count * sizeof(Value *));
            for (size_t i = 0; i < list->count; i++)
                list->items[i] = builder->entries.items[first + i].member.value;
            builder->entries.count = first;
            return list;
        }
        if (role == ROLE_ITEMS && builder->handlers->item && builder->entries.count == first) {
            if (!build_list_item(builder))
                break;
            continue;
        }
        const YamlCut *cut = yaml_take_item_cut(&builder->cuts);
        Value *item = cut ? yaml_restore_value(&builder->cuts, cut, builder->arena)
                          : build(builder, ROLE_INNER);
        if (!item)
            break;
        push(builder, (Member){.value = item});
    }
    return NULL;
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    int order = text_compare(a->member.key, b->member.key);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

/* Sorts the entries and keeps the last of each key. Returns how many are left. */
static size_t resolve_repeated_keys(Builder *builder, Entry *entries, size_t count) {
    size_t sorted = 1;
    while (sorted < count &&
           text_compare(entries[sorted - 1].member.key, entries[sorted].member.key) < 0)
        sorted++;
    if (sorted >= count)
        return count;
    qsort(entries, count, sizeof *entries, compare_entries);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept && text_equal(entries[kept - 1].member.key, entries[i].member.key)) {
            kept--;
            Location location = {here(builder).file, entries[i].line, entries[i].column};
            if (entries[kept].line && entries[i].line)
                repeated_keys_add(&builder->repeats, entries[i].member.key, location);
        }
        entries[kept++] = entries[i];
    }
    return kept;
}

static Value *end_mapping(Builder *builder, size_t first) {
    Value *map = value_new(builder->arena, VALUE_MAP);
    if (builder->entries.count == first)
        return map;
    Entry *entries = builder->entries.items + first;
    map->count = (uint32_t)resolve_repeated_keys(builder, entries, builder->entries.count - first);
    map->members = arena_alloc(builder->arena, map->count * sizeof(Member));
    for (size_t i = 0; i < map->count; i++)
        map->members[i] = entries[i].member;
    builder->entries.count = first;
    return map;
}

/* Merged members override what came before them, and among a list of mappings the first wins. */
static bool build_merge(Builder *builder, Role role) {
    Location location = here(builder);
    Value *source = advance(builder) ? build(builder, ROLE_INNER) : NULL;
    if (!source)
        return false;
    bool several = source->type == VALUE_LIST;
    for (size_t i = several ? source->count : 1; i--;) {
        const Value *map = several ? source->items[i] : source;
        if (map->type != VALUE_MAP)
            return fail_at(builder->parse->error, location,
                           "<< merges a mapping or a list of mappings, not %s",
                           value_type_name(map));
        if (role == ROLE_ROOT && builder->items_went_ahead && map_get(map, "items"))
            return fail_at(builder->parse->error, location, "<< brings in a second \"items\"");
        for (size_t j = 0; j < map->count; j++)
            push(builder, map->members[j]);
    }
    return true;
}

static Text build_key(Builder *builder) {
    const yaml_event_t *event = &builder->events.event;
    if (event->type == YAML_SCALAR_EVENT) {
        if (anchor_name(event) && !build(builder, ROLE_INNER))
            return (Text){0};
        return yaml_scalar_key(&builder->events, builder->arena);
    }
    bool is_alias = event->type == YAML_ALIAS_EVENT;
    Value *key = is_alias ? build_alias(builder) : NULL;
    if (value_is(key, VALUE_STRING))
        return value_text(key);
    if (key || !is_alias)
        yaml_events_fail(&builder->events, "a key must be a string");
    return (Text){0};
}

static bool is_object(Role role) {
    return role == ROLE_ROOT || role == ROLE_ITEM;
}

/* The value of a member of an object, which tells what to make of the rest. */
static Value *build_outer_value(Builder *builder, Role role, Text key) {
    Role inner = role == ROLE_ROOT && text_is(key, "items") ? ROLE_ITEMS : ROLE_INNER;
    if (inner == ROLE_ITEMS && builder->items_went_ahead) {
        yaml_events_fail(&builder->events, "a second \"items\"; is a --- line missing?");
        return NULL;
    }
    if (inner == ROLE_ITEMS && builder->handlers->lines_split_off) {
        builder->items_went_ahead = true;
        yaml_events_skip_lines(&builder->events, builder->handlers->lines_split_off);
    }
    Value *value = build(builder, inner);
    if (inner == ROLE_ITEMS)
        builder->object = builder->list;
    if (text_is(key, "apiVersion"))
        builder->object.api_version = value_text(value);
    if (text_is(key, "kind"))
        builder->object.kind = value_text(value);
    if (role == ROLE_ROOT)
        builder->list = builder->object;
    return value;
}

/* Where there are cuts, the prescan has decided that already. */
static bool is_dropped(const Builder *builder, Role role, Text key) {
    return is_object(role) && !builder->events.chunk.cuts.count && text_is(key, "status") &&
           field_filter_drops_status(&builder->parse->filter, builder->object.api_version,
                                     builder->object.kind);
}

/* `location` is the key's. */
static void push_member(Builder *builder, Member member, Location location) {
    repeated_keys_see(&builder->repeats, member.key, member.value);
    if (builder->parse->filter.locates_keys)
        value_set_location(member.value, location);
    uint32_t order = (uint32_t)builder->entries.count;
    VECTOR_PUSH(builder->entries) =
        (Entry){member, order, (uint32_t)location.line, (uint32_t)location.column};
}

static void push_cut_members(Builder *builder, size_t indent) {
    Member member;
    Location location;
    while (yaml_restore_member(&builder->cuts, indent, builder->arena, &member, &location))
        push_member(builder, member, location);
}

static bool build_member(Builder *builder, Role role) {
    if (builder->events.event.type == YAML_SCALAR_EVENT &&
        yaml_scalar_is_merge_key(&builder->events))
        return build_merge(builder, role);
    Location location = here(builder);
    Text text = builder->events.chunk.text;
    const YamlCut *key_cut = yaml_take_key_cut(&builder->cuts);
    Text key =
        key_cut ? arena_text(builder->arena, yaml_cut_key(key_cut, text)) : build_key(builder);
    if (!key.data)
        return false;
    const YamlCut *cut = yaml_take_value_cut(&builder->cuts);
    if (!advance(builder))
        return false;
    Value *value = cut ? yaml_restore_value(&builder->cuts, cut, builder->arena) : NULL;
    if ((cut && !value) || is_dropped(builder, role, key))
        return skip(builder);
    if (!value)
        value =
            is_object(role) ? build_outer_value(builder, role, key) : build(builder, ROLE_INNER);
    if (!value)
        return false;
    if (key_cut && value->line == (uint32_t)location.line)
        value->column += (uint32_t)yaml_cut_width(key_cut, text);
    push_member(builder, (Member){key, value}, location);
    return true;
}

static Value *build_mapping(Builder *builder, Role role) {
    size_t first = builder->entries.count;
    size_t indent = builder->events.event.start_mark.column;
    if (is_object(role))
        builder->object = (ListType){0};
    while (advance(builder)) {
        push_cut_members(builder, indent);
        if (builder->events.event.type == YAML_MAPPING_END_EVENT)
            return end_mapping(builder, first);
        if (!build_member(builder, role))
            break;
    }
    return NULL;
}

static Value *build_node(Builder *builder, Role role) {
    yaml_event_type_t type = builder->events.event.type;
    Location location = here(builder);
    Value *value = NULL;
    builder->values++;
    builder->depth++;
    if (type == YAML_SCALAR_EVENT)
        value =
            within_limits(builder, 0) ? yaml_scalar_value(&builder->events, builder->arena) : NULL;
    else if (within_limits(builder, builder->depth))
        value = type == YAML_MAPPING_START_EVENT ? build_mapping(builder, role)
                                                 : build_sequence(builder, role);
    builder->depth--;
    if (value)
        value_set_location(value, location);
    return value;
}

static Value *build_anchored(Builder *builder, const char *name) {
    Cost before = spent(builder);
    Anchor *anchor = ARENA_NEW(builder->lasting, Anchor);
    table_put(&builder->anchors, arena_text(builder->lasting, text_of(name)), anchor);
    builder->values++; /* the anchor takes as much room as one */
    Arena *outer = builder->arena;
    builder->arena = builder->lasting;
    anchor->value = build_node(builder, ROLE_INNER);
    builder->arena = outer;
    if (outer != builder->lasting) {
        builder->anchored.values += builder->values - before.values;
        builder->anchored.bytes += builder->events.bytes - before.bytes;
    }
    return anchor->value;
}

/* Builds the node that starts at the current event, and stops on its last one. */
static Value *build(Builder *builder, Role role) {
    if (builder->events.event.type == YAML_ALIAS_EVENT)
        return build_alias(builder);
    const char *name = anchor_name(&builder->events.event);
    return name ? build_anchored(builder, name) : build_node(builder, role);
}

/* kubectl cuts a stream only at a `---` that follows a line feed. libyaml also finds one after the
 * other line breaks, and kubectl silently drops the documents that it finds so. */
static bool expect_end(Builder *builder) {
    const yaml_event_t *event = &builder->events.event;
    while (event->type == YAML_DOCUMENT_START_EVENT) {
        Location location = here(builder);
        if (!advance(builder))
            return false;
        if (event->type != YAML_SCALAR_EVENT || event->data.scalar.length)
            return yaml_fail_on_line_break(builder->parse, location);
        bool ok = advance(builder); /* to the end of the empty document */
        if (!ok || !advance(builder))
            return false;
    }
    return true;
}

static bool build_document(Builder *builder) {
    Arena own = {0};
    builder->arena = builder->lasting = builder->handlers->item ? &own : builder->parse->arena;
    Value *root = advance(builder) ? build(builder, ROLE_ROOT) : NULL;
    /* Stray text after the root shows only in the event after the document's end. */
    bool ok = root && advance(builder) && advance(builder) && expect_end(builder);
    if (ok)
        repeated_keys_warn(&builder->repeats, builder->parse);
    table_free(&builder->anchors);
    arena_adopt(builder->parse->arena, &own);
    builder->arena = builder->lasting = NULL;
    return ok && (root->type == VALUE_NULL ||
                  builder->handlers->document(builder->handlers->context, root,
                                              builder->items_went_ahead));
}

bool yaml_parse(const Parse *parse, YamlChunk first, const YamlHandlers *handlers) {
    Builder builder = {.parse = parse, .handlers = handlers};
    builder.cuts.events = &builder.events;
    yaml_events_open(&builder.events, parse, first, handlers->more, handlers->context);
    bool ok = advance(&builder); /* to the stream's start */
    ok = ok && advance(&builder);
    if (ok && builder.events.event.type == YAML_DOCUMENT_START_EVENT)
        ok = build_document(&builder);
    yaml_events_close(&builder.events);
    free(builder.entries.items);
    return ok;
}

bool yaml_prescan_and_parse(const Parse *parse, YamlChunk whole, const YamlHandlers *handlers) {
    YamlOutline outline = {0};
    if (yaml_prescan(whole.text, &parse->filter, &outline))
        whole.cuts = outline.cuts;
    bool ok = yaml_parse(parse, whole, handlers);
    free(outline.cuts.items);
    return ok;
}

bool yaml_fail_on_line_break(const Parse *parse, Location location) {
    return fail_at(parse->error, location,
                   "kubectl can miss what follows this ---, since a line here ends in a bare CR, "
                   "NEL or Unicode separator; save the file with LF or CRLF line ends");
}
