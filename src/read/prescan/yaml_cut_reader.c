#include "src/read/prescan/yaml_cut_reader.h"

/* The next cut, if libyaml has read all that stands before it. */
static const YamlCut *due_cut(const YamlCutReader *reader) {
    const YamlCuts *cuts = &reader->events->chunk.cuts;
    const YamlCut *cut = reader->taken < cuts->count ? &cuts->items[reader->taken] : NULL;
    return cut && cut->read_before == reader->read ? cut : NULL;
}

const YamlCut *yaml_take_key_cut(YamlCutReader *reader) {
    reader->read++;
    const YamlCut *cut = due_cut(reader);
    if (!cut || cut->type != CUT_KEY)
        return NULL;
    reader->taken++;
    return cut;
}

const YamlCut *yaml_take_item_cut(YamlCutReader *reader) {
    reader->read++;
    return yaml_take_value_cut(reader);
}

const YamlCut *yaml_take_value_cut(YamlCutReader *reader) {
    const YamlCut *cut = due_cut(reader);
    if (!cut || cut->type == CUT_MEMBER)
        return NULL;
    reader->taken++;
    return cut;
}

Value *yaml_restore_value(YamlCutReader *reader, const YamlCut *cut, Arena *arena) {
    Text text = reader->events->chunk.text;
    Location location = yaml_events_here(reader->events);
    Value *value = cut->type == CUT_DROPPED ? NULL : yaml_cut_value(cut, text, arena);
    if (cut->type == CUT_STRING)
        location.column++;
    else
        yaml_events_skip_lines(
            reader->events, count_newlines((Text){text.data + cut->start, cut->end - cut->start}));
    if (value)
        value_set_location(value, location);
    return value;
}

bool yaml_restore_member(YamlCutReader *reader, size_t indent, Arena *arena, Member *member,
                         Location *location) {
    const YamlCut *cut = due_cut(reader);
    if (!cut || cut->key.indent != indent)
        return false;
    Text text = reader->events->chunk.text;
    *member =
        (Member){arena_text(arena, yaml_cut_key(cut, text)), yaml_cut_value(cut, text, arena)};
    *location = yaml_events_here(reader->events);
    location->column = yaml_cut_value_column(cut, text);
    value_set_location(member->value, *location);
    location->column = indent + 1;
    yaml_events_skip_line_above(reader->events);
    reader->taken++;
    return true;
}
