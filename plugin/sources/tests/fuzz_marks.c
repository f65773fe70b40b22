/* The small parsers of what tools leave behind, each given the same bytes: an output folder's
 * index, Flux's inventory, Argo CD's tracking annotation and the documents of a SOPS file. */
#include "normalizers/engine.h"
#include "plugin/common/out_index.h"
#include "plugin/sources/tools/sops.h"
#include "src/read/manifest.h"
#include "src/tests/oracle.h"

#include <stdlib.h>

static void check_index(Text text, Arena *arena) {
    OutIndex index = {0};
    OutIndex again = {0};
    Buffer written[2] = {0};
    Error error;
    if (!memchr(text.data, '\0', text.size) && out_index_parse(&index, text, "", arena, &error)) {
        for (size_t i = 0; i < index.count; i++)
            require(!text_contains(index.items[i].name, "/"), "no name leads out of the folder");
        out_index_write(&written[0], &index);
        require(out_index_parse(&again, buffer_text(&written[0]), "", arena, &error),
                "an index that was written can be read");
        out_index_write(&written[1], &again);
        require_same_text(buffer_text(&written[0]), buffer_text(&written[1]), "and is the same");
    }
    free(index.items);
    free(again.items);
    buffer_free(&written[0]);
    buffer_free(&written[1]);
}

static Value *new_config_map(Arena *arena) {
    return object_reference(arena, text_of("v1"), text_of("ConfigMap"), text_of("shop"),
                            text_of("web"));
}

static void check_inventory(Text text, Arena *arena) {
    Value *owner = new_config_map(arena);
    Value *entry = value_new(arena, VALUE_MAP);
    Value *entries = value_new(arena, VALUE_LIST);
    map_put_text(arena, entry, "id", text);
    list_append(arena, entries, entry);
    map_put(arena, map_ensure(arena, map_ensure(arena, owner, "status"), "inventory"),
            text_of("entries"), entries);
    const Value *names = flux_kustomization_deployer.inventory(arena, owner);
    require(!names->count || manifest_name(names->items[0]).size < text.size,
            "a name is a part of its id");
}

static void check_annotation(Text text, Arena *arena) {
    Value *object = new_config_map(arena);
    map_put_text(arena, map_ensure(arena, map_get(object, "metadata"), "annotations"),
                 "argocd.argoproj.io/tracking-id", text);
    Trackers trackers = {.arena = arena};
    trackers_read(&trackers, object);
    free(trackers.found.items);
    require(!trackers.found.count || text_contains(text, "ConfigMap"),
            "an annotation counts only on the object that it names");
}

static void check_sops(Text text, Arena *arena) {
    Error error;
    Task task = {.object = new_config_map(arena),
                 .location = {"", 1 + text.size % 8, 1},
                 .file = &(File){.text = text},
                 .arena = arena,
                 .error = &error};
    map_put_text(arena, map_ensure(arena, task.object, "sops"), "mac", text_of("ENC[1]"));
    Text copy;
    if (sops_original_text(&task, &copy))
        require(copy.data >= text.data && copy.data + copy.size <= text.data + text.size,
                "a copy is a part of its file");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {size ? (const char *)data : "", size};
    Arena arena = {0};
    check_index(text, &arena);
    check_inventory(text, &arena);
    check_annotation(text, &arena);
    check_sops(text, &arena);
    arena_free(&arena);
    return 0;
}
