#include "plugin/cluster/local_server.h"

#include "plugin/cluster/api.h"
#include "plugin/cluster/control_plane.h"
#include "src/write/json.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_TRIES = 20, RETRY_MICROSECONDS = 250 * 1000 };
enum { HTTP_BAD_REQUEST = 400, HTTP_TOO_MANY = 429, HTTP_INTERNAL_ERROR = 500 };

#define JSON "application/json"

typedef struct {
    ThrowawayServer server;
    ControlPlane plane;
    Table resources; /* the server's list of them, for each API version that was asked about */
} LocalServer;

static bool start(void *context, Error *error) {
    return control_plane_start(&((LocalServer *)context)->plane, error);
}

static void forget(void *context) {
    LocalServer *local = context;
    table_free(&local->resources);
}

static void stop(void *context) {
    control_plane_stop(&((LocalServer *)context)->plane);
    forget(context);
}

/* The server also answers 500 to an object that it cannot decode, or etcd cannot hold. */
static bool is_own_failure(const ServerReply *reply) {
    Text message = map_text(reply->body, "message");
    if (text_contains(message, "request is too large") || text_contains(message, "larger than max"))
        return false;
    if (reply->status != HTTP_INTERNAL_ERROR)
        return reply->status == HTTP_TOO_MANY || reply->status > HTTP_INTERNAL_ERROR;
    return !reply->body || text_starts(message, "etcdserver:") ||
           text_starts(message, "rpc error:") || text_ends(message, "context deadline exceeded");
}

/* A header is such as `Warning: 299 - "text"`, whose quoting is a part of JSON's. */
static Value *warnings_in(Text headers, Arena *arena) {
    static const char lead[] = "Warning: 299 - ";
    Value *warnings = value_new(arena, VALUE_LIST);
    Error unused;
    while (headers.size) {
        Text line = text_trim(text_split(&headers, '\n'));
        if (!text_starts(line, lead))
            continue;
        Text json =
            arena_format(arena, "{\"text\":%.*s}", TEXT_ARGS(text_from(line, strlen(lead))));
        Value *text = map_get(api_parse(json, arena, &unused), "text");
        if (text)
            list_append(arena, warnings, text);
    }
    return warnings;
}

static bool exchange(const LocalServer *local, const HttpRequest *request, Arena *arena,
                     ServerReply *reply, Error *error) {
    Response response = {0};
    bool ok = true;
    *reply = (ServerReply){0};
    for (int tries = 1; ok; tries++) {
        if (!(ok = proxy_send(local->plane.proxy, request, &response, error)))
            break;
        *reply = (ServerReply){response.status, api_parse(response.body, arena, error),
                               warnings_in(response.headers, arena)};
        if (!is_own_failure(reply))
            break;
        ok = tries < MOST_TRIES ||
             fail(error, "kube-apiserver keeps failing (HTTP %d)", response.status);
        usleep(RETRY_MICROSECONDS);
    }
    buffer_free(&response.bytes);
    return ok || fail_within(error, "--local-server");
}

/* Anything else could make a path lead somewhere else. */
static bool is_api_version(Text text) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789-./";
    return text.size && strspn(text.data, letters) == text.size && !text_contains(text, "..") &&
           strchr(text.data, '/') == strrchr(text.data, '/');
}

static bool find(void *context, Text api_version, Text kind, ServedKind *served, Error *error) {
    LocalServer *local = context;
    Arena *arena = &local->plane.arena;
    Value *list = table_get(&local->resources, api_version);
    if (!list && is_api_version(api_version)) {
        ServerReply reply;
        Text path = arena_format(arena, "/%s/%s", manifest_group(api_version).size ? "apis" : "api",
                                 api_version.data);
        if (!exchange(local, &(HttpRequest){"GET", path.data, .accept = JSON}, arena, &reply,
                      error))
            return false;
        list = map_get(reply.body, "resources");
        list = list ? list : value_new(arena, VALUE_LIST);
        table_put(&local->resources, arena_text(arena, api_version), list);
    }
    *served = (ServedKind){.has_version = list_count(list) > 0};
    for (size_t i = 0; i < list_count(list); i++) {
        const Value *resource = list->items[i];
        if (text_equal(map_text(resource, "kind"), kind) &&
            !text_contains(map_text(resource, "name"), "/"))
            *served = (ServedKind){map_text(resource, "name"),
                                   value_is_true(map_get(resource, "namespaced")), true};
    }
    return true;
}

static bool call(void *context, const ServerCall *wanted, Arena *arena, ServerReply *reply,
                 Error *error) {
    static const struct {
        const char *method, *content_type, *suffix;
    } verbs[] = {
        [CALL_GET] = {"GET", NULL, ""},
        [CALL_CREATE] = {"POST", JSON, "?fieldManager=kubecanon"},
        [CALL_REPLACE] = {"PUT", JSON, "?fieldManager=kubecanon"},
        [CALL_APPLY] = {"PATCH", "application/apply-patch+yaml",
                        "?fieldManager=kubecanon&force=true"},
        [CALL_PATCH] = {"PATCH", "application/merge-patch+json", "?fieldManager=setup"},
        [CALL_SET_STATUS] = {"PATCH", "application/merge-patch+json", "/status?fieldManager=setup"},
        [CALL_DELETE] = {"DELETE", NULL, "?gracePeriodSeconds=0"},
    };
    const Value *object = wanted->object;
    Resource resource = {.api_version = map_text(object, "apiVersion")};
    ServedKind served;
    *reply = (ServerReply){0};
    if (!find(context, resource.api_version, map_text(object, "kind"), &served, error))
        return false;
    if (!(resource.plural = served.plural).size)
        return true;
    Buffer url = {0};
    Buffer body = {0};
    HttpRequest request = {verbs[wanted->verb].method, .accept = JSON,
                           .content_type = verbs[wanted->verb].content_type};
    bool is_create = wanted->verb == CALL_CREATE;
    bool has_path = api_write_path(&url, &resource,
                                   served.is_namespaced ? manifest_namespace(object) : text_of(""),
                                   is_create ? text_of("") : manifest_name(object)) &&
                    (is_create || manifest_name(object).size);
    buffer_put(&url, verbs[wanted->verb].suffix);
    buffer_put(&url, wanted->is_dry ? "&dryRun=All" : "");
    if (request.content_type) {
        buffer_put(&url, wanted->is_strict ? "&fieldValidation=Strict" : "&fieldValidation=Warn");
        json_write(&body, object);
    }
    request.path = buffer_string(&url);
    request.body = buffer_text(&body);
    if (!has_path) {
        *reply = (ServerReply){.status = HTTP_BAD_REQUEST, .body = value_new(arena, VALUE_MAP)};
        map_put_text(arena, reply->body, "message",
                     text_of("a name or a namespace may not be . or .., or have a / or a % in it"));
    }
    bool ok = !has_path || exchange(context, &request, arena, reply, error);
    buffer_free(&url);
    buffer_free(&body);
    return ok;
}

ThrowawayServer *local_server_new(Error *error) {
    LocalServer *local = memory_new(1, sizeof *local);
    bool ok = control_plane_find(&local->plane, error);
    local->server = (ThrowawayServer){local->plane.release, start, find, call, forget, stop, local};
    if (!ok)
        local_server_free(&local->server);
    return ok ? &local->server : NULL;
}

void local_server_free(ThrowawayServer *server) {
    LocalServer *local = server ? server->context : NULL;
    if (local)
        arena_free(&local->plane.arena);
    free(local);
}
