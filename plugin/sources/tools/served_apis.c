#include "plugin/sources/tools/served_apis.h"

#include <ctype.h>
#include <stdlib.h>

void served_apis_of(const Value *object, Arena *arena, Words *names) {
    if (!text_is(map_text(object, "kind"), "CustomResourceDefinition"))
        return;
    const Value *versions = map_dig(object, "spec.versions");
    for (size_t i = 0; i < list_count(versions); i++) {
        if (!value_is_true(map_get(versions->items[i], "served")))
            continue;
        Text api = arena_format(arena, "%s/%s", value_text(map_dig(object, "spec.group")).data,
                                map_text(versions->items[i], "name").data);
        VECTOR_PUSH(*names) = api.data;
        VECTOR_PUSH(*names) = arena_format(arena, "%s/%s", api.data,
                                           value_text(map_dig(object, "spec.names.kind")).data)
                                  .data;
    }
}

void served_apis_add(ServedApis *apis, const char *cluster, const char *name, const char *owner) {
    Arena *arena = &apis->arena;
    Text key = arena_format(arena, "%s%c%s%c%s", cluster, 0, name, 0, owner);
    if (table_get(&apis->known, key))
        return;
    table_put(&apis->known, key, apis);
    name = key.data + strlen(cluster) + 1;
    VECTOR_PUSH(apis->list) =
        (ServedApi){key.data, arena_text(arena, (Text){name, strcspn(name, "/")}).data, name,
                    name + strlen(name) + 1};
}

void served_apis_free(ServedApis *apis) {
    free(apis->list.items);
    table_free(&apis->known);
    arena_free(&apis->arena);
}

/* A group is a name with a dot in it, before a version such as /v1. */
static void find_groups(Text text, Arena *arena, Words *groups) {
    for (Text rest = text; rest.size;) {
        Text before = text_split(&rest, '/');
        if (rest.size < 2 || rest.data[0] != 'v' || !isdigit((unsigned char)rest.data[1]))
            continue;
        size_t start = before.size;
        while (start && (isalnum((unsigned char)before.data[start - 1]) ||
                         before.data[start - 1] == '.' || before.data[start - 1] == '-'))
            start--;
        if (text_contains(text_from(before, start), "."))
            words_add_once(groups, arena_text(arena, text_from(before, start)).data);
    }
}

void api_question_ask(ApiQuestion *question, const ToolFiles *files, Arena *arena) {
    bool asks = false;
    for (size_t i = 0; i < files->list.count; i++) {
        if (text_ends(text_of(files->list.items[i]->path), ".tgz"))
            words_add_once(&question->groups, "");
        asks = asks || text_contains(files->list.items[i]->text, "APIVersions");
    }
    for (size_t i = 0; asks && i < files->list.count; i++)
        find_groups(files->list.items[i]->text, arena, &question->groups);
}

void api_question_answer(const ApiQuestion *question, const ServedApis *apis, size_t first,
                         const char *cluster, const char *asker, Words *names) {
    size_t start = names->count;
    for (size_t i = first; question->groups.count && i < apis->list.count; i++) {
        const ServedApi *api = &apis->list.items[i];
        if (strcmp(api->cluster, cluster) == 0 && strcmp(api->owner, asker) != 0 &&
            (words_contain(&question->groups, api->group) || words_contain(&question->groups, "")))
            words_add_once(names, api->name);
    }
    words_sort(names, start);
}
