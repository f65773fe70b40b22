#include "plugin/sources/repository/remote.h"

#include <ctype.h>

static const struct {
    const char *start, *usual_port;
} schemes[] = {
    [SCHEME_HTTPS] = {"https://", "443"},
    [SCHEME_HTTP] = {"http://", "80"},
    [SCHEME_SSH] = {"ssh://", "22"},
    [SCHEME_OCI] = {"oci://", "443"},
};

bool remote_is_word(Text text, const char *others) {
    for (size_t i = 0; i < text.size; i++)
        if (!text.data[i] ||
            (!isalnum((unsigned char)text.data[i]) && !strchr(others, text.data[i])))
            return false;
    return text.size > 0;
}

static bool is_name(Text text) {
    return remote_is_word(text, "._-") && isalnum((unsigned char)*text.data);
}

static bool is_host(Text text) {
    return text_starts(text, "[") && text_ends(text, "]")
               ? remote_is_word((Text){text.data + 1, text.size - 2}, ":")
               : is_name(text);
}

static bool take_authority(Remote *remote, Text authority, Arena *arena) {
    const char *colon = text_ends(authority, "]") ? NULL : text_last(authority, ':');
    Text host = {authority.data, colon ? (size_t)(colon - authority.data) : authority.size};
    const char *port = arena_text(arena, text_from(authority, host.size + 1)).data;
    if (!is_host(host) || port[strspn(port, "0123456789")])
        return false;
    char *lower = (char *)arena_text(arena, host).data;
    for (char *byte = lower; *byte; byte++)
        *byte = (char)tolower((unsigned char)*byte);
    remote->host = lower;
    remote->authority = *port && strcmp(port, schemes[remote->scheme].usual_port) != 0
                            ? arena_format(arena, "%s:%s", lower, port).data
                            : lower;
    return true;
}

bool remote_parse(Remote *remote, const char *url, Arena *arena) {
    const char *start = "";
    *remote = (Remote){.scheme = SCHEME_SSH};
    for (Scheme scheme = 0; scheme < COUNT_OF(schemes); scheme++) {
        if (text_starts(text_of(url), schemes[scheme].start)) {
            remote->scheme = scheme;
            start = schemes[scheme].start;
        }
    }
    const char *rest = url + strlen(start);
    Text authority = {rest, strcspn(rest, *start ? "/?#" : ":/")};
    const char *at = text_last(authority, '@');
    Text user = {rest, at && remote->scheme == SCHEME_SSH ? (size_t)(at - rest) : 0};
    char separator = *start ? '/' : ':';
    rest += authority.size;
    remote->path = rest + (*rest == separator);
    if (!remote_is_word(text_of(url), "-._~:/?#[]@!$&'()*+,;=%") || *remote->path == '-' ||
        (user.size && !is_name(user)) || (!*start && (!user.size || *rest != ':')) ||
        !take_authority(remote, text_from(authority, at ? (size_t)(at - authority.data) + 1 : 0),
                        arena))
        return false;
    remote->url = arena_format(arena, "%s%.*s%s%s%c%s", start, TEXT_ARGS(user),
                               user.size ? "@" : "", remote->authority, separator, remote->path)
                      .data;
    remote->path = remote->url + strlen(remote->url) - strlen(remote->path);
    return true;
}

Text remote_identity(const Remote *remote, Arena *arena) {
    Text path = text_of(remote->path);
    path.size -= text_ends(path, "/");
    path.size -= text_ends(path, ".git") ? strlen(".git") : 0;
    return arena_format(arena, "%s/%.*s", remote->authority, TEXT_ARGS(path));
}
