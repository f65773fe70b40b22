#include "plugin/sources/repository/repository_url.h"

#include <ctype.h>

Text repository_url_key(Arena *arena, Text url) {
    char *rest = (char *)arena_text(arena, text_trim(url)).data;
    for (char *byte = rest; *byte; byte++)
        *byte = (char)tolower((unsigned char)*byte);
    char *scheme_end = strstr(rest, "://");
    rest = scheme_end ? scheme_end + strlen("://") : rest;
    const char *user_end = text_last((Text){rest, strcspn(rest, "/")}, '@');
    rest += user_end ? user_end + 1 - rest : 0;
    Text host = {rest, strcspn(rest, ":/")};
    rest += scheme_end ? strcspn(rest, "/") : host.size;
    Text path = text_of(rest + strspn(rest, ":/"));
    while (text_ends(path, "/"))
        path.size--;
    path.size -= text_ends(path, ".git") ? strlen(".git") : 0;
    return arena_format(arena, "%.*s/%.*s", TEXT_ARGS(host), TEXT_ARGS(path));
}

const char *repository_url_shown(Arena *arena, const char *url) {
    return strstr(url, "://") && strchr(url, '@') ? repository_url_key(arena, text_of(url)).data
                                                  : url;
}
