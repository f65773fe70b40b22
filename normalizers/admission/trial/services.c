/* The addresses and node ports of Services, which a cluster gives out from ranges of its own. */
#include "normalizers/admission/trial/entry.h"

#include <arpa/inet.h>

enum { LOWEST_NODE_PORT = 30000, HIGHEST_NODE_PORT = 32767 };

/* The node port of each of its ports, and then that of its health check; 0 where it names none. */
static int64_t node_port(const Value *service, size_t index) {
    const Value *ports = map_dig(service, "spec.ports");
    const Value *port = index < list_count(ports) ? map_get(ports->items[index], "nodePort")
                                                  : map_dig(service, "spec.healthCheckNodePort");
    return value_is(port, VALUE_INT) ? port->integer : 0;
}

static bool has_node_port(const Value *object, int64_t lowest, int64_t highest) {
    size_t count = list_count(map_dig(object, "spec.ports"));
    for (size_t i = 0; manifest_is_core(object, "Service") && i <= count; i++)
        if (node_port(object, i) >= lowest && node_port(object, i) <= highest)
            return true;
    return false;
}

static Text address_of(const Value *object) {
    Text address = value_text(map_dig(object, "spec.clusterIP"));
    return manifest_is_core(object, "Service") && !text_is(address, "None") ? address : text_of("");
}

bool service_is_choosy(const Value *object) {
    return address_of(object).size || has_node_port(object, 1, UINT16_MAX);
}

bool service_must_be_stored(const Entry *entry) {
    return (entry->is_needed && service_is_choosy(entry->new)) ||
           has_node_port(entry->new, INT32_MIN, -1) ||
           has_node_port(entry->new, UINT16_MAX + 1, INT32_MAX);
}

bool service_collides(const Entry *entry, const Entry *other) {
    const Value *service = entry->object;
    if (other == entry || !service_is_choosy(other->object) || !entry_meets(entry, other))
        return false;
    for (size_t i = 0; i <= list_count(map_dig(service, "spec.ports")); i++) {
        int64_t port = node_port(service, i);
        if (port && has_node_port(other->object, port, port))
            return true;
    }
    return address_of(service).size && text_equal(address_of(service), address_of(other->object));
}

/* The server's first address is that of its own Service. */
static void move_address(Trial *trial, Value *address) {
    Text text = value_text(address);
    struct in6_addr parsed;
    bool is_v4 = inet_pton(AF_INET, text.data, &parsed) == 1;
    if (!is_v4 && inet_pton(AF_INET6, text.data, &parsed) != 1)
        return;
    Value *own = table_get(&trial->addresses, text);
    if (!own) {
        Arena *arena = &trial->arena;
        size_t number = trial->addresses.count + 2;
        own = value_new_string(
            arena, is_v4 ? arena_format(arena, THROWAWAY_IPV4 "%zu.%zu", number >> 8, number & 255)
                         : arena_format(arena, THROWAWAY_IPV6 "%zx", number));
        table_put(&trial->addresses, text, own);
    }
    *address = *own;
}

void service_move_addresses(Trial *trial, Value *service) {
    const Value *addresses = map_dig(service, "spec.clusterIPs");
    move_address(trial, map_dig(service, "spec.clusterIP"));
    for (size_t i = 0; i < list_count(addresses); i++)
        move_address(trial, addresses->items[i]);
}

const char *service_excuse(const Trial *trial, const Entry *entry, const Refusal *refusal) {
    bool is_taken = text_contains(refusal->reason, "already allocated");
    EACH_ENTRY(other, trial) {
        is_taken = is_taken && !service_collides(entry, other);
    }
    bool pins = entry->is_old_stored && text_starts(refusal->path, ".spec.clusterIP") &&
                text_contains(refusal->reason, "may not change") &&
                !value_text(map_dig(entry->old, "spec.clusterIP")).size &&
                !text_is(value_text(map_dig(entry->new, "spec.clusterIP")), "None");
    return pins || is_taken ? "only the cluster knows which addresses and ports it gave out" : NULL;
}

static bool needs_ipv6(const Value *service) {
    const Value *families = map_dig(service, "spec.ipFamilies");
    for (size_t i = 0; i < list_count(families); i++)
        if (text_is(value_text(families->items[i]), "IPv6"))
            return true;
    return text_is(value_text(map_dig(service, "spec.ipFamilyPolicy")), "RequireDualStack");
}

static bool has_unusual_node_port(const Value *service) {
    return has_node_port(service, 1, LOWEST_NODE_PORT - 1) ||
           has_node_port(service, HIGHEST_NODE_PORT + 1, UINT16_MAX);
}

const char *service_doubt(const Entry *entry) {
    if (has_unusual_node_port(entry->new) && !has_unusual_node_port(entry->old))
        return "a cluster takes only node ports from 30000 to 32767 by default";
    if (address_of(entry->new).size && !address_of(entry->old).size)
        return "only the cluster knows whether it can give out that address";
    return needs_ipv6(entry->new) && !needs_ipv6(entry->old)
               ? "only the cluster knows whether it has IPv6"
               : NULL;
}
