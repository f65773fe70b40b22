/* Any bytes as a rule file, which is then applied to two pairs of objects. */
#include "normalizers/rules/rules.h"
#include "src/base/buffer.h"
#include "src/process/platform.h"
#include "src/read/documents.h"
#include "src/tests/oracle.h"

#include <unistd.h>

static const char objects[] =
    "apiVersion: apps/v1\nkind: Deployment\n"
    "metadata: {name: web, namespace: shop, labels: {app: web, chart/a: b}}\n"
    "spec:\n  replicas: 2\n"
    "  template: {spec: {containers: [{name: web, args: [], ports: [{containerPort: 80}]}]}}\n"
    "---\napiVersion: orchard.example/v1\nkind: Grove\nmetadata: {name: north}\n"
    "spec:\n  release: v1.2.0\n  size: 1024Mi\n  every: 90s\n  allowFrom: []\n  tags: [b, a]\n"
    "  plots: [{name: spare, range: 192.0.2.0/25}, {name: main, pod: {hostPID: false}}]\n";

static void apply(Rules *rules) {
    Policy policy = {.profile = profile_get(PROFILE_COMPARE),
                     .hash_version = NEWEST_HASH_VERSION,
                     .rules = rules};
    Arena arena = {0};
    Error error;
    Value *documents = NULL;
    require(documents_parse(text_of(objects), "objects", &arena, &documents, &error),
            "the objects are YAML");
    for (size_t i = 0; i < list_count(documents); i++) {
        Canon desired;
        Canon live;
        Location location = {"objects", 1, 1};
        error.message[0] = '\0';
        canon_open(&live, &policy, &arena, value_copy(&arena, documents->items[i]), location,
                   &error);
        map_take(map_get(documents->items[i], "spec"), i ? "tags" : "replicas");
        canon_open(&desired, &policy, &arena, documents->items[i], location, &error);
        live.live = live.records_dropped = true;
        live.other = &desired;
        bool ok = canon_prepare(&desired) && canon_prepare(&live);
        if (ok)
            rules_excuse(&live, &desired, NULL, NULL);
        require((ok && canon_reduce(&desired) && canon_reduce(&live)) || error.message[0],
                "a failure has a message");
    }
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int file = platform_nameless_file();
    require(write(file, data, size) == (ssize_t)size, "the file takes the text");
    Buffer path = {0};
    buffer_format(&path, "/dev/fd/%d", file);
    Rules *rules = rules_new(NULL);
    Error error;
    if (rules_load(rules, buffer_string(&path), NULL, &error))
        apply(rules);
    else
        require(text_contains(text_of(error.message), path.data), "an error names the file");
    rules_free(rules);
    buffer_free(&path);
    close(file);
    return 0;
}
