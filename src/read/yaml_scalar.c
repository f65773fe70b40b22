#include "src/read/yaml_scalar.h"

#include "src/scalar/base64.h"
#include "src/scalar/number.h"
#include "src/scalar/timestamp.h"

#include <inttypes.h>
#include <math.h>

static Text scalar_text(const YamlEvents *events) {
    return (Text){(const char *)events->event.data.scalar.value, events->event.data.scalar.length};
}

static bool has_tag(const YamlEvents *events, const char *name) {
    static const char prefix[] = "tag:yaml.org,2002:";
    const char *tag = (const char *)events->event.data.scalar.tag;
    return tag && strncmp(tag, prefix, strlen(prefix)) == 0 &&
           strcmp(tag + strlen(prefix), name) == 0;
}

/* The four tags that force a type. Any other makes a string. */
static bool resolve_tagged(const YamlEvents *events, Plain *plain) {
    bool fits = true;
    *plain = plain_resolve(scalar_text(events));
    if (has_tag(events, "float") && plain->type == PLAIN_INT)
        *plain = (Plain){.type = PLAIN_FLOAT, .real = (double)plain->integer};
    if (has_tag(events, "float"))
        fits = plain->type == PLAIN_FLOAT;
    else if (has_tag(events, "int"))
        fits = plain->type == PLAIN_INT || plain->type == PLAIN_UNSIGNED;
    else if (has_tag(events, "bool"))
        fits = plain->type == PLAIN_BOOL;
    else if (has_tag(events, "null"))
        fits = plain->type == PLAIN_NULL;
    else if (has_tag(events, "timestamp"))
        return yaml_events_fail(events, "the tag !!timestamp is not supported; write a string");
    else
        plain->type = PLAIN_STRING;
    return fits || yaml_events_fail(events, "the value is not of the type that its tag names");
}

static bool resolve(const YamlEvents *events, Plain *plain) {
    if (events->event.data.scalar.tag)
        return resolve_tagged(events, plain);
    bool quoted = events->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    *plain = quoted ? (Plain){.type = PLAIN_STRING} : plain_resolve(scalar_text(events));
    if (plain->type == PLAIN_BOOL && events->parse->is_yaml_1_2 &&
        scalar_text(events).size < strlen("true"))
        plain->type = PLAIN_STRING;
    return true;
}

static Text string_of(const YamlEvents *events, Arena *arena) {
    if (!has_tag(events, "binary"))
        return arena_text(arena, scalar_text(events));
    Buffer bytes = {0};
    Text text = {0};
    if (!base64_decode(&bytes, scalar_text(events)))
        yaml_events_fail(events, "the !!binary value is not base64");
    else if (!text_is_utf8(buffer_text(&bytes)))
        yaml_events_fail(events, "the !!binary value is not UTF-8 text; drop the tag");
    else
        text = arena_text(arena, buffer_text(&bytes));
    buffer_free(&bytes);
    return text;
}

Value *yaml_typed_value(Plain plain, Arena *arena) {
    switch (plain.type) {
    case PLAIN_BOOL:
        return value_new_bool(arena, plain.boolean);
    case PLAIN_INT:
        return value_new_int(arena, plain.integer);
    case PLAIN_UNSIGNED:
    case PLAIN_FLOAT:
        return value_new_number(arena, plain.real);
    default:
        return value_new(arena, VALUE_NULL);
    }
}

/* NULL unless the scalar is a time in YAML 1.2. */
static Value *time_of(const YamlEvents *events, Arena *arena) {
    Buffer time = {0};
    bool is_time =
        events->event.data.scalar.plain_implicit && timestamp_from_yaml(&time, scalar_text(events));
    Value *value = is_time ? value_new_string(arena, buffer_text(&time)) : NULL;
    buffer_free(&time);
    return value;
}

Value *yaml_scalar_value(const YamlEvents *events, Arena *arena) {
    Plain plain;
    if (!resolve(events, &plain))
        return NULL;
    if (plain.type == PLAIN_FLOAT && !isfinite(plain.real)) {
        yaml_events_fail(events, "Kubernetes has no infinity or NaN; quote it to make a string");
        return NULL;
    }
    if (plain.type != PLAIN_STRING)
        return yaml_typed_value(plain, arena);
    Value *time = events->parse->is_yaml_1_2 ? time_of(events, arena) : NULL;
    if (time)
        return time;
    Text text = string_of(events, arena);
    return text.data ? value_new_borrowed(arena, text) : NULL;
}

Text yaml_scalar_key(const YamlEvents *events, Arena *arena) {
    Plain plain;
    if (!resolve(events, &plain))
        return (Text){0};
    switch (plain.type) {
    case PLAIN_STRING:
        return string_of(events, arena);
    case PLAIN_BOOL:
        return text_of(plain.boolean ? "true" : "false");
    case PLAIN_INT:
        return arena_format(arena, "%" PRId64, plain.integer);
    case PLAIN_NULL:
    case PLAIN_UNSIGNED:
        yaml_events_fail(events, "kubectl takes no null or huge number as a key; quote it");
        return (Text){0};
    case PLAIN_FLOAT:
        break;
    }
    Buffer spelled = {0};
    number_write_key(&spelled, plain.real);
    return arena_take(arena, &spelled);
}

bool yaml_scalar_is_merge_key(const YamlEvents *events) {
    return text_is(scalar_text(events), "<<") &&
           (events->event.data.scalar.plain_implicit || has_tag(events, "merge"));
}
