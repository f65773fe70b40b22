/* The benchmark's yardstick: parses a file with libyaml or jansson, and does nothing with it. */
#include <jansson.h>
#include <stdbool.h>
#include <string.h>
#include <yaml.h>

static bool parse_yaml(FILE *file) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return false;
    yaml_parser_set_input_file(&parser, file);
    bool ended = false;
    for (yaml_event_t event; !ended && yaml_parser_parse(&parser, &event);) {
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return ended;
}

/* The tree is left to the exit, since freeing it is no part of parsing. */
static bool parse_json(FILE *file) {
    return json_loadf(file, 0, NULL) != NULL;
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[2], "rb") : NULL;
    if (!file) {
        fputs("usage: parse_only yaml|json FILE\n", stderr);
        return 2;
    }
    bool ok = strcmp(argv[1], "json") == 0 ? parse_json(file) : parse_yaml(file);
    fclose(file);
    return ok ? 0 : 1;
}
