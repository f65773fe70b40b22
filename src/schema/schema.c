#include "src/schema/schema.h"

const Schema free_schema = {.type = SCHEMA_FREE, .element = {.schema = &free_schema}};

/* Like text_compare, without measuring the name first. */
static int compare_name(Text key, const char *name) {
    for (size_t i = 0; i < key.size; i++) {
        if (!name[i])
            return 1;
        if (key.data[i] != name[i])
            return (unsigned char)key.data[i] - (unsigned char)name[i];
    }
    return name[key.size] ? -1 : 0;
}

const Field *schema_member(const Schema *schema, Text key) {
    if (!schema)
        return NULL;
    size_t low = 0;
    size_t high = schema->field_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = compare_name(key, schema->fields[middle].name);
        if (!order)
            return &schema->fields[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    bool open = schema->type == SCHEMA_MAP || schema->type == SCHEMA_FREE ||
                (schema->type == SCHEMA_STRUCT && schema->custom);
    return open && schema->element.schema ? &schema->element : NULL;
}

const Field *schema_item(const Schema *schema) {
    return schema && schema->type != SCHEMA_MAP && schema->element.schema ? &schema->element : NULL;
}
