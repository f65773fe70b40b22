/* Any bytes as the managedFields of a live Service. */
#include "normalizers/canon/ownership.h"
#include "normalizers/rules/rules.h"
#include "src/read/json.h"
#include "src/tests/oracle.h"

static const char service[] =
    "{\"apiVersion\": \"v1\", \"kind\": \"Service\","
    " \"metadata\": {\"name\": \"web\", \"uid\": \"1\", \"labels\": {\"app\": \"web\"},"
    "  \"finalizers\": [\"a\", \"b\"]},"
    " \"spec\": {\"type\": \"NodePort\", \"clusterIP\": \"10.0.0.1\","
    "  \"clusterIPs\": [\"10.0.0.1\"], \"selector\": {\"app\": \"web\"},"
    "  \"ports\": [{\"port\": 80, \"protocol\": \"TCP\", \"nodePort\": 30080}, {\"port\": 53}]}}";

static void check_owners(const Canon *canon, const Site *site) {
    const Value *holder = ownership_holder(site);
    if (holder) {
        require(holder->owner <= canon->manager_count, "an owner is one of the managers");
        unsigned mark = manager_is(ownership_manager(canon, holder), ROLE_CONTROLLER)
                            ? MARK_CONTROLLER
                            : MARK_CLIENT;
        require((holder->marks & mark) != 0, "a value is marked as its owner's");
        require(mark == MARK_CLIENT || !(holder->marks & MARK_CLIENT), "a person is named first");
    }
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        check_owners(canon, &child);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Policy policy;
    if (!policy.rules)
        policy = (Policy){.profile = profile_get(PROFILE_COMPARE),
                          .hash_version = NEWEST_HASH_VERSION,
                          .rules = rules_new(NULL)};
    Arena arena = {0};
    Error error;
    Location location = {"input", 1, 1};
    Parse parse = {.arena = &arena, .error = &error};
    Value *fields = json_parse(&parse, (Text){(const char *)data, size}, location, NULL);
    if (fields) {
        Value *object = json_parse(&parse, text_of(service), location, NULL);
        map_put(&arena, map_get(object, "metadata"), text_of("managedFields"), fields);
        Canon canon;
        canon_open(&canon, &policy, &arena, object, location, &error);
        require(canon_normalize(&canon), "managedFields never makes an object fail");
        ownership_mark(&canon);
        check_owners(&canon, &canon.root);
        require(list_count(map_dig(object, "spec.ports")) == 2 && map_dig(object, "spec.selector"),
                "ownership hides nothing that the cluster doesn't assign");
    }
    arena_free(&arena);
    return 0;
}
