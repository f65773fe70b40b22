/* index_packs OUTPUT FILE...: writes the tables of packs.h as C. It runs at build time, so that the
 * program reads no YAML for a pack, and loads only the rules for the kinds that it meets. Files
 * with one name make one pack, and must be given together. */
#include "src/base/table.h"
#include "src/read/documents.h"
#include "src/read/input.h"
#include "src/value/pack.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Arena arena;
    Error error;
    Buffer packs, rules;  /* rows of C */
    Buffer names, packed; /* what the offsets in `rules` point into */
    Table schemas;        /* the offset of each that was packed on its own, by its bytes */
    size_t pack_count, rule_count;
} Index;

/* The pack whose files are being read. */
typedef struct {
    Text name;
    Buffer text;
    int64_t hashes_since;
} OpenPack;

static void write_literal(Buffer *out, Text bytes) {
    buffer_char(out, '"');
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned char byte = (unsigned char)bytes.data[i];
        if (byte < ' ' || byte > '~' || strchr("\"\\?", byte))
            buffer_format(out, "\\%03o", byte);
        else
            buffer_char(out, (char)byte);
        if (i % 256 == 255)
            buffer_put(out, "\"\n\"");
    }
    buffer_char(out, '"');
}

/* Equal patterns share an offset, which lets the program match a run of them once. */
static size_t add_pattern(Index *index, Text pattern) {
    Text names = buffer_text(&index->names);
    for (size_t at = 0; at < names.size; at += strlen(names.data + at) + 1)
        if (text_is(pattern, names.data + at))
            return at;
    buffer_add(&index->names, pattern);
    buffer_char(&index->names, '\0');
    return names.size;
}

static size_t add_versions(Index *index, const Value *versions) {
    Text pattern = list_count(versions) ? value_text(versions->items[0]) : text_of("*");
    for (size_t i = 1; i < list_count(versions); i++)
        pattern = arena_format(&index->arena, "{%s,%s}", pattern.data,
                               value_text(versions->items[i]).data);
    return add_pattern(index, pattern);
}

static bool shapes_hashes(const Value *rule) {
    static const char *const other_keys[] = {"group",
                                             "kind",
                                             "versions",
                                             "name",
                                             "namespace",
                                             "when",
                                             "unless",
                                             "withoutCrd",
                                             "writtenBy",
                                             "filled",
                                             "appended",
                                             "overwritten",
                                             "omitted",
                                             "generated",
                                             "refuse",
                                             "immutable",
                                             "controllers",
                                             "managedFieldsManagers",
                                             "adjusted",
                                             "resolved",
                                             "unlessDeployed",
                                             "authored",
                                             "loss",
                                             "guard",
                                             "images",
                                             "tags",
                                             "chartVersions",
                                             "sourceVersions",
                                             "versionLabels",
                                             "checksums",
                                             "grants",
                                             "grantsLater",
                                             "restricts",
                                             "permissions",
                                             "subjects",
                                             "alsoBy",
                                             NULL};
    for (size_t i = 0; i < map_count(rule); i++)
        if (!text_among(rule->members[i].key, other_keys))
            return true;
    return false;
}

/* Packs each part of a schema that has fields on its own, and leaves its offset in its place. One
 * that recurs, as a container's does, is then stored and loaded once. */
static void share_parts(Index *index, Value *schema) {
    for (size_t i = 0; i < map_count(schema); i++) {
        Member *field = &schema->members[i];
        if (!text_starts(field->key, ".") || map_count(field->value) < 2)
            continue;
        share_parts(index, field->value);
        Buffer bytes = {0};
        value_pack(&bytes, field->value);
        field->value = table_get(&index->schemas, buffer_text(&bytes));
        if (!field->value) {
            field->value = value_new_int(&index->arena, (int64_t)index->packed.size);
            buffer_add(&index->packed, buffer_text(&bytes));
            table_put(&index->schemas, arena_text(&index->arena, buffer_text(&bytes)),
                      field->value);
        }
        buffer_free(&bytes);
    }
}

static void add_rule(Index *index, OpenPack *pack, const Value *rule, int64_t version) {
    Value *schema = map_get(rule, "schema");
    if (schema)
        map_take(schema, ".status"); /* a pack never compares it */
    share_parts(index, schema);
    size_t group = add_pattern(index, map_text(rule, "group"));
    size_t kind = add_pattern(index, map_text(rule, "kind"));
    size_t versions = add_versions(index, map_get(rule, "versions"));
    buffer_format(&index->rules, "{%zu, %zu, %zu, %zu, %zu, %d, %d},\n", group, kind, versions,
                  index->packed.size, index->pack_count, (int)version, shapes_hashes(rule));
    value_pack(&index->packed, rule);
    index->rule_count++;
    if (shapes_hashes(rule) && (!pack->hashes_since || version < pack->hashes_since))
        pack->hashes_since = version;
}

static bool add_file(Index *index, OpenPack *pack, const char *path) {
    Value *documents = NULL;
    if (pack->text.size)
        buffer_put(&pack->text, "---\n");
    if (!input_read_all(path, &pack->text, &index->error) ||
        !documents_load(path, &index->arena, &documents, &index->error))
        return false;
    for (size_t i = 0; i < documents->count; i++) {
        const Value *version = map_get(documents->items[i], "hashVersion");
        const Value *rules = map_get(documents->items[i], "rules");
        if (!value_is(version, VALUE_INT) || !value_is(rules, VALUE_LIST))
            return fail(&index->error, "%s: each document needs `hashVersion` and `rules`", path);
        for (size_t j = 0; j < rules->count; j++)
            add_rule(index, pack, rules->items[j], version->integer);
    }
    return true;
}

static bool add_pack(Index *index, const OpenPack *pack) {
    Text rest = buffer_text(&pack->text);
    Text first_line = text_split(&rest, '\n');
    if (!text_starts(first_line, "# "))
        return fail(&index->error, "%.*s: the first line must be a comment that sums the pack up",
                    TEXT_ARGS(pack->name));
    buffer_format(&index->packs, "{\"%.*s\", ", TEXT_ARGS(pack->name));
    write_literal(&index->packs, text_from(first_line, 2));
    buffer_format(&index->packs, ", %d,\n", (int)pack->hashes_since);
    write_literal(&index->packs, buffer_text(&pack->text));
    buffer_put(&index->packs, "},\n");
    index->pack_count++;
    return true;
}

static Text pack_name(const char *path) {
    Text file = text_of(base_name(path));
    return text_split(&file, '.');
}

static bool add_files(Index *index, char **paths) {
    bool ok = true;
    while (ok && *paths) {
        OpenPack pack = {.name = pack_name(*paths)};
        while (ok && *paths && text_equal(pack.name, pack_name(*paths)))
            ok = add_file(index, &pack, *paths++);
        ok = ok && add_pack(index, &pack);
        buffer_free(&pack.text);
    }
    return ok;
}

static bool write_source(Index *index, const char *path) {
    Buffer source = {0};
    buffer_format(&source,
                  "#include \"normalizers/packs/packs.h\"\n"
                  "const Pack builtin_packs[] = {\n%s};\nconst size_t builtin_pack_count = %zu;\n"
                  "const PackRule pack_rules[] = {\n%s};\nconst size_t pack_rule_count = %zu;\n"
                  "const char pack_patterns[] =\n",
                  buffer_string(&index->packs), index->pack_count, buffer_string(&index->rules),
                  index->rule_count);
    write_literal(&source, buffer_text(&index->names));
    buffer_put(&source, ";\nconst char packed_rules[] =\n");
    write_literal(&source, buffer_text(&index->packed));
    buffer_put(&source, ";\n");
    FILE *file = fopen(path, "w");
    bool ok = file && fputs(buffer_string(&source), file) >= 0;
    ok = file && fclose(file) == 0 && ok;
    buffer_free(&source);
    return ok || fail(&index->error, "%s: cannot be written", path);
}

int main(int count, char **arguments) {
    static Index index;
    if (count > 2 && add_files(&index, arguments + 2) && write_source(&index, arguments[1]))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", count > 2 ? index.error.message : "usage: index_packs OUTPUT FILE...");
    return EXIT_FAILURE;
}
