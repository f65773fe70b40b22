/* A URL that may be fetched. A tool gets it as it is written anew from the parts that were checked,
 * so that the tool cannot find another host in it, or an option. */
#ifndef KUBECANON_SOURCES_REMOTE_H
#define KUBECANON_SOURCES_REMOTE_H

#include "src/base/arena.h"

typedef enum { SCHEME_HTTPS, SCHEME_HTTP, SCHEME_SSH, SCHEME_OCI } Scheme;

typedef struct {
    Scheme scheme;
    const char *host;      /* in lower case */
    const char *authority; /* the host, with a colon and the port unless that is the usual one */
    const char *path;      /* without its first slash, and with any query */
    const char *url;       /* without a password, and with a user only for SSH */
} Remote;

/* Takes a URL with one of the schemes, or git's USER@HOST:PATH. The parts live in `arena`. */
bool remote_parse(Remote *remote, const char *url, Arena *arena);
/* What the HTTPS and SSH addresses of one repository have in common. */
Text remote_identity(const Remote *remote, Arena *arena);

static inline bool remote_is_web(const Remote *remote) {
    return remote->scheme == SCHEME_HTTPS || remote->scheme == SCHEME_HTTP;
}

/* Whether the text is not empty, and has only ASCII letters, digits and the bytes of `others`. */
bool remote_is_word(Text text, const char *others);

#endif
