#include "plugin/cluster/control_plane.h"

#include "normalizers/engine.h"
#include "src/process/folder.h"
#include "src/process/interrupt.h"
#include "src/process/platform.h"

#include <arpa/inet.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 180, POLL_MICROSECONDS = 40 * 1000, HTTP_OK = 200 };
enum { WITHOUT_PLAIN_PORT = 20, WITH_TWO_FAMILIES = 21, WITHOUT_TOKEN_SECRETS = 24 };

/* etcd wants a socket's name to look like a host and a port. It is a file in the folder. */
#define CLIENT_SOCKET "localhost:1"
#define PEER_SOCKET "localhost:2"

static const char how_to_install[] =
    "Get it with `micromamba install -c conda-forge etcd kubernetes-server=1.34 "
    "kubernetes-client`, or with `export KUBEBUILDER_ASSETS=$(setup-envtest use 1.34 -p path)`, "
    "where 1.34 is your cluster's release";

/* The result is absolute, since the servers run in a folder of their own. */
static bool find_program(Arena *arena, const char *name, const char **program, Error *error) {
    const char *assets = getenv("KUBEBUILDER_ASSETS");
    Buffer path = {0};
    if (assets && *assets)
        buffer_format(&path, "%s/%s", assets, name);
    bool is_found = access(buffer_string(&path), X_OK) == 0 || child_locate(name, &path);
    *program = arena_take(arena, &path).data;
    char *here = **program == '/' ? NULL : getcwd(NULL, 0);
    if (here)
        *program = arena_format(arena, "%s/%s", here, *program).data;
    free(here);
    return is_found ||
           fail(error, "--local-server needs %s, which is not in KUBEBUILDER_ASSETS or PATH. %s",
                name, how_to_install);
}

bool control_plane_find(ControlPlane *plane, Error *error) {
    if (!find_program(&plane->arena, "kube-apiserver", &plane->server_program, error) ||
        !find_program(&plane->arena, "etcd", &plane->etcd_program, error) ||
        !find_program(&plane->arena, "kubectl", &plane->kubectl_program, error))
        return false;
    Buffer out = {0};
    const char *argv[] = {plane->server_program, "--version", NULL};
    bool ok = child_run(&(Child){.argv = argv, .out = &out}, error);
    const char *version = strrchr(buffer_string(&out), ' ');
    if (version)
        plane->release =
            engine_release_of(arena_text(&plane->arena, text_trim(text_of(version))).data);
    buffer_free(&out);
    return ok && (plane->release || fail(error, "%s --version names no release", argv[0]));
}

static bool start(ControlPlane *plane, Daemon *daemon, Child child, Error *error) {
    child.directory = plane->guardian.folder;
    if (!daemon_start(daemon, &child, error))
        return false;
    guardian_watch(&plane->guardian, -daemon->pid);
    return true;
}

/* etcd takes any of its options from the environment, where they could make it join a cluster. An
 * older etcd passes over a variable that it does not know, but not over a flag. */
static bool start_etcd(ControlPlane *plane, Error *error) {
    static const char *const settings[] = {"ETCD_UNSAFE_NO_FSYNC=true",
                                           "ETCD_ENABLE_GRPC_GATEWAY=false", NULL};
    const char *argv[] = {plane->etcd_program,
                          "--data-dir=etcd",
                          "--listen-client-urls=unix://" CLIENT_SOCKET,
                          "--advertise-client-urls=unix://" CLIENT_SOCKET,
                          "--listen-peer-urls=unix://" PEER_SOCKET,
                          "--initial-advertise-peer-urls=unix://" PEER_SOCKET,
                          "--initial-cluster=default=unix://" PEER_SOCKET,
                          "--heartbeat-interval=10",
                          "--election-timeout=100",
                          NULL};
    Words environment = {0};
    for (char **entry = environ; *entry; entry++)
        if (text_starts(text_of(*entry), "ETCD_"))
            VECTOR_PUSH(environment) =
                arena_text(&plane->arena, (Text){*entry, strcspn(*entry, "=")}).data;
    words_append(&environment, settings);
    VECTOR_PUSH(environment) = NULL;
    bool ok =
        start(plane, &plane->etcd, (Child){.argv = argv, .environment = environment.items}, error);
    free((void *)environment.items);
    return ok;
}

/* The server makes its own certificate, whose key also serves for service accounts. Without their
 * plugins it calls no webhook. The other plugin that is off waits for what only a controller does.
 */
static bool start_server(ControlPlane *plane, unsigned port, Error *error) {
    static const char *const flags[] = {"--bind-address=127.0.0.1",
                                        "--advertise-address=127.0.0.1",
                                        "--cert-dir=.",
                                        "--token-auth-file=tokens",
                                        "--anonymous-auth=false",
                                        "--authorization-mode=AlwaysAllow",
                                        "--service-account-key-file=apiserver.key",
                                        "--service-account-signing-key-file=apiserver.key",
                                        "--service-account-issuer=https://localhost",
                                        "--allow-privileged",
                                        "--service-node-port-range=1-65535",
                                        "--endpoint-reconciler-type=none",
                                        "--enable-garbage-collector=false",
                                        "--watch-cache=false",
                                        "--profiling=false",
                                        NULL};
    static const char *const environment[] = {"GOGC=400", NULL};
    Words argv = {0};
    VECTOR_PUSH(argv) = plane->server_program;
    words_append(&argv, flags);
    VECTOR_PUSH(argv) = "--etcd-servers=unix://" CLIENT_SOCKET;
    VECTOR_PUSH(argv) = "--disable-admission-plugins=MutatingAdmissionWebhook,"
                        "ValidatingAdmissionWebhook,StorageObjectInUseProtection";
    VECTOR_PUSH(argv) = arena_format(&plane->arena, "--secure-port=%u", port).data;
    VECTOR_PUSH(argv) =
        arena_format(&plane->arena, "--service-cluster-ip-range=" THROWAWAY_IPV4 "0.0/16%s",
                     plane->release >= WITH_TWO_FAMILIES ? "," THROWAWAY_IPV6 "/112" : "")
            .data;
    if (plane->release < WITHOUT_PLAIN_PORT) {
        VECTOR_PUSH(argv) = "--insecure-port=0";
        VECTOR_PUSH(argv) = "--api-audiences=localhost";
    }
    if (plane->release < WITHOUT_TOKEN_SECRETS)
        VECTOR_PUSH(argv) = "--disable-admission-plugins=ServiceAccount";
    VECTOR_PUSH(argv) = NULL;
    bool ok = start(plane, &plane->server, (Child){.argv = argv.items, .environment = environment},
                    error);
    free((void *)argv.items);
    return ok;
}

static bool pick_port(struct sockaddr_in *address, Error *error) {
    socklen_t size = sizeof *address;
    *address = (struct sockaddr_in){AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int line = socket(AF_INET, SOCK_STREAM, 0);
    bool ok = (line >= 0 && bind(line, (struct sockaddr *)address, size) == 0 &&
               getsockname(line, (struct sockaddr *)address, &size) == 0) ||
              fail_errno(error, "127.0.0.1", "find a free port");
    if (line >= 0)
        close(line);
    return ok;
}

static const char *path_in(ControlPlane *plane, const char *name) {
    return arena_format(&plane->arena, "%s/%s", plane->guardian.folder, name).data;
}

/* kubectl checks the server's certificate, so the token goes to no other program on that port. */
static bool write_credential(ControlPlane *plane, unsigned port, Error *error) {
    uint64_t random[2];
    if (getentropy(random, sizeof random) != 0)
        return fail_errno(error, "--local-server", "make a token");
    Arena *arena = &plane->arena;
    const char *token = arena_format(arena, "t%" PRIx64 "%" PRIx64, random[0], random[1]).data;
    Text tokens = arena_format(arena, "%s,kubecanon,kubecanon,system:masters\n", token);
    Text kubeconfig =
        arena_format(arena,
                     "clusters: [{name: a, cluster: {server: 'https://127.0.0.1:%u', "
                     "certificate-authority: apiserver.crt}}]\n"
                     "users: [{name: a, user: {token: %s}}]\n"
                     "contexts: [{name: a, context: {cluster: a, user: a}}]\ncurrent-context: a\n",
                     port, token);
    return folder_write_file(path_in(plane, "tokens"), tokens, error) &&
           folder_write_file(path_in(plane, "kubeconfig"), kubeconfig, error);
}

static bool keep_waiting(const ControlPlane *plane, time_t began, Error *error) {
    usleep(POLL_MICROSECONDS);
    return daemon_check(&plane->etcd, error) && daemon_check(&plane->server, error) &&
           (time(NULL) - began < PATIENCE_SECONDS ||
            fail(error, "kube-apiserver was not ready after %d s", PATIENCE_SECONDS));
}

static bool answers(const ControlPlane *plane, const char *path) {
    Response response = {0};
    Error unused;
    bool ok =
        proxy_send(plane->proxy, &(HttpRequest){"GET", path, .accept = "*/*"}, &response, &unused);
    buffer_free(&response.bytes);
    return ok && response.status == HTTP_OK;
}

/* The key is written after the certificate. A server that has given its own Service an address can
 * give one to others. */
static bool wait_until_ready(ControlPlane *plane, Error *error) {
    time_t began = time(NULL);
    for (const char *key = path_in(plane, "apiserver.key"); access(key, F_OK) != 0;)
        if (!keep_waiting(plane, began, error))
            return false;
    Words flags = {0};
    VECTOR_PUSH(flags) = "--kubeconfig";
    VECTOR_PUSH(flags) = path_in(plane, "kubeconfig");
    VECTOR_PUSH(flags) = PROXY_ALLOWS_WRITES;
    plane->proxy =
        proxy_start(plane->kubectl_program, &flags, PATIENCE_SECONDS * INT64_C(1000000000), error);
    free((void *)flags.items);
    while (plane->proxy && !(answers(plane, "/readyz") &&
                             answers(plane, "/api/v1/namespaces/default/services/kubernetes")))
        if (!keep_waiting(plane, began, error))
            return false;
    return plane->proxy != NULL;
}

static int unlink_file(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)place;
    return type == FTW_F && S_ISREG(status->st_mode) ? unlink(path) : 0;
}

/* All three programs have their files open by now, or have read them. Once those have no names,
 * what etcd stores goes with the processes, however they end. */
static bool unlink_files(const ControlPlane *plane, Error *error) {
    return nftw(plane->guardian.folder, unlink_file, 8, FTW_PHYS) == 0 ||
           fail_errno(error, plane->guardian.folder, "empty");
}

bool control_plane_start(ControlPlane *plane, Error *error) {
    struct sockaddr_in address;
    interrupt_hold();
    if (guardian_start(&plane->guardian, error) && pick_port(&address, error) &&
        write_credential(plane, ntohs(address.sin_port), error) && start_etcd(plane, error) &&
        start_server(plane, ntohs(address.sin_port), error) && wait_until_ready(plane, error) &&
        unlink_files(plane, error))
        return true;
    control_plane_stop(plane);
    return fail_within(error, "--local-server");
}

void control_plane_stop(ControlPlane *plane) {
    proxy_stop(plane->proxy);
    daemon_stop(&plane->server);
    daemon_stop(&plane->etcd);
    guardian_stop(&plane->guardian);
    plane->proxy = NULL;
    interrupt_release();
}
