/* A change in a CRD's schema, in the words of the objects that it governs. The bump of an operator
 * has hundreds, each under a path that is mostly `properties`. */
#include "normalizers/report/lines.h"
#include "src/write/yaml.h"

#define VERSIONS ".spec.versions["
#define SCHEMA "].schema.openAPIV3Schema"

enum { LONGEST_SHORT_STRING = 60 };

/* Takes the step if it comes next, and more of the path follows it. */
static bool take(Text *path, const char *step) {
    Text rest = text_from(*path, strlen(step));
    bool has = text_starts(*path, step) && (text_starts(rest, ".") || text_starts(rest, "["));
    *path = has ? rest : *path;
    return has;
}

static Text take_key(Text *path) {
    const char *quote = text_starts(*path, "[") ? strstr(path->data, "\"]") : NULL;
    Text key = {path->data,
                quote ? (size_t)(quote - path->data) + 2 : 1 + strcspn(path->data + 1, ".[,")};
    *path = text_from(*path, key.size);
    return key;
}

/* Appends the version and the field, as in `v1 .spec.ports[].name`, and leaves in `path` what lies
 * within the field's schema. False if the path is in no schema. */
static bool take_field(Text *path, Buffer *field) {
    const char *end = text_starts(*path, VERSIONS) ? strstr(path->data, SCHEMA) : NULL;
    if (!end)
        return false;
    Text version = text_from((Text){path->data, (size_t)(end - path->data)}, strlen(VERSIONS));
    buffer_add(field, text_from(version, text_starts(version, "name=") ? strlen("name=") : 0));
    buffer_put(field, version.size ? " " : "");
    size_t start = field->size;
    *path = text_of(end + strlen(SCHEMA));
    for (;;) {
        if (take(path, ".properties"))
            buffer_add(field, take_key(path));
        else if (take(path, ".items"))
            buffer_put(field, "[]");
        else if (take(path, ".additionalProperties"))
            buffer_put(field, ".*");
        else
            break;
    }
    buffer_put(field, field->size == start ? "." : "");
    return true;
}

bool schema_change_is_prose(const Change *change) {
    Buffer field = {0};
    Text rest = change->path;
    bool is_prose = take_field(&rest, &field) && text_is(rest, ".description");
    buffer_free(&field);
    return is_prose;
}

static bool is_short(const Shown *shown) {
    Text text = value_text(shown->value);
    return !shown->is_hidden && !shown->gloss.size &&
           (!shown->value || (shown->value->type < VALUE_LIST &&
                              text.size <= LONGEST_SHORT_STRING && !text_contains(text, "\n")));
}

bool schema_change_write(LineWriter *writer, const Change *change, size_t indent, bool *is_whole) {
    Buffer field = {0};
    Buffer *out = writer->out;
    Text rest = change->path;
    if (!take_field(&rest, &field))
        return false;
    bool is_added = !shows_something(&change->sides[SIDE_FROM]);
    bool is_removed = !shows_something(&change->sides[SIDE_TO]);
    bool is_field = !text_starts(rest, ".");
    bool are_short = is_short(&change->sides[SIDE_FROM]) && is_short(&change->sides[SIDE_TO]);
    *is_whole = is_field ? is_added || is_removed : are_short;
    LineStyle style = is_added ? LINE_TO : is_removed ? LINE_FROM : LINE_PLAIN;
    line_start(writer, *is_whole ? style : LINE_PLAIN, indent);
    buffer_format(out, "%s%s%s", buffer_string(&field), is_field ? "" : ", ",
                  rest.data + !is_field);
    for (SideId side = 0; *is_whole && !is_field && side < SIDE_COUNT; side++) {
        if (!change->sides[side].value)
            continue;
        buffer_put(out, side == SIDE_TO && !is_added ? " -> " : ": ");
        yaml_write_inline(out, change->sides[side].value);
    }
    if (*is_whole && (is_added || is_removed))
        buffer_put(out, is_added ? " is added" : " is removed");
    buffer_put(out, change->is_reorder ? " is reordered" : "");
    line_end(writer);
    buffer_free(&field);
    return true;
}
