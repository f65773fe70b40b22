#include "src/edit/style.h"

#include "src/write/json.h"
#include "src/write/yaml.h"

enum { USUAL_STEP = 2 };

/* Finds the first value of this type that starts a line below its key. */
static bool find_step(Text text, const Node *node, NodeType type, size_t *step) {
    for (const Node *at = node->first; at; at = at->next) {
        const Node *key = at;
        at = node->type == NODE_MAP ? at->next : at;
        if (key != at && at->type == type && at->first &&
            line_end_at(text, key->start) < at->first->start) {
            size_t outer =
                node->is_flow ? indent_at(text, key->start) : column_at(text, key->start);
            size_t inner = indent_at(text, at->first->start);
            *step = inner > outer ? inner - outer : 0;
            return true;
        }
        if (find_step(text, at, type, step))
            return true;
    }
    return false;
}

Style style_of(Text text, const Node *root, const char *const *first_keys) {
    Style style = {.first_keys = first_keys};
    if (root) {
        find_step(text, root, NODE_MAP, &style.step);
        find_step(text, root, NODE_LIST, &style.list_step);
        style.is_json = root->is_flow && root->first && text.data[root->first->start] == '"';
        style.has_tabs =
            style.is_json && text.data[line_start_at(text, root->first->start)] == '\t';
    }
    style.step = style.step ? style.step : USUAL_STEP;
    return style;
}

static const Member *member_at(const Style *style, const Value *map, size_t place) {
    for (const char *const *key = style->first_keys; *key; key++)
        for (size_t i = 0; i < map->count; i++)
            if (text_is(map->members[i].key, *key) && !place--)
                return &map->members[i];
    const Member *member = map->members;
    while (text_among(member->key, style->first_keys) || place--)
        member++;
    return member;
}

/* The YAML writer knows how to spell a scalar under a key or a dash. Only the indentation is new.
 */
static void write_leaf(Buffer *out, const Style *style, const Value *holder, size_t column) {
    Buffer yaml = {0};
    yaml_write(&yaml, holder);
    Text rest = buffer_text(&yaml);
    buffer_add(out, text_split(&rest, '\n'));
    while (rest.size) {
        Text line = text_split(&rest, '\n');
        new_line(out, style, line.size ? column : 0);
        buffer_add(out, line);
    }
    buffer_free(&yaml);
}

static void write_member(Buffer *out, const Style *style, const Member *member, size_t column) {
    const Value *value = member->value;
    if (!list_count(value) && !map_count(value)) {
        write_leaf(out, style, &(Value){.type = VALUE_MAP, .count = 1, .members = (Member *)member},
                   column);
        return;
    }
    yaml_write_inline(out, &(Value){.type = VALUE_STRING,
                                    .count = (uint32_t)member->key.size,
                                    .string = member->key.data});
    column += value->type == VALUE_LIST ? style->list_step : style->step;
    buffer_char(out, ':');
    new_line(out, style, column);
    style_write_block(out, style, value, column);
}

void style_write_block(Buffer *out, const Style *style, const Value *value, size_t column) {
    for (size_t i = 0; i < value->count; i++) {
        if (i)
            new_line(out, style, column);
        if (value->type == VALUE_MAP) {
            write_member(out, style, member_at(style, value, i), column);
        } else if (list_count(value->items[i]) || map_count(value->items[i])) {
            buffer_put(out, "- ");
            style_write_block(out, style, value->items[i], column + strlen("- "));
        } else {
            write_leaf(out, style,
                       &(Value){.type = VALUE_LIST, .count = 1, .items = &value->items[i]}, column);
        }
    }
}

/* Within brackets more has to be quoted, which the YAML writer does for the item of a list. */
static void write_flow_scalar(Buffer *out, const Style *style, const Value *value) {
    Buffer list = {0};
    Value *item = (Value *)value;
    (style->is_json ? json_write : yaml_write_inline)(
        &list, &(Value){.type = VALUE_LIST, .count = 1, .items = &item});
    buffer_add(out, text_between(buffer_text(&list), 1, list.size - 1));
    buffer_free(&list);
}

void style_write_flow(Buffer *out, const Style *style, const Value *value, size_t column,
                      bool is_spread) {
    if (!list_count(value) && !map_count(value)) {
        write_flow_scalar(out, style, value);
        return;
    }
    bool is_map = value->type == VALUE_MAP;
    is_spread &= style->is_json;
    buffer_char(out, is_map ? '{' : '[');
    for (size_t i = 0; i < value->count; i++) {
        const Member *member = is_map ? member_at(style, value, i) : NULL;
        buffer_put(out, !i ? "" : is_spread ? "," : ", ");
        if (is_spread)
            new_line(out, style, column + style->step);
        if (member) {
            write_flow_scalar(out, style,
                              &(Value){.type = VALUE_STRING,
                                       .count = (uint32_t)member->key.size,
                                       .string = member->key.data});
            buffer_put(out, ": ");
        }
        style_write_flow(out, style, member ? member->value : value->items[i], column + style->step,
                         is_spread);
    }
    if (is_spread)
        new_line(out, style, column);
    buffer_char(out, is_map ? '}' : ']');
}
