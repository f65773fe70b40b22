#include "normalizers/secrets/credentials.h"

#include "normalizers/secrets/substituted.h"
#include "src/base/buffer.h"

#include <strings.h>

static bool has_word_at(Text name, size_t at, const char *word) {
    return name.size - at >= strlen(word) && strncasecmp(name.data + at, word, strlen(word)) == 0;
}

CredentialOdds credential_odds(Text name) {
    static const char *const ends[] = {
        "password",      "passwd",     "pass",      "pwd",       "passphrase", "token",
        "secret",        "apikey",     "_key",      "secretkey", "accesskey",  "privatekey",
        "encryptionkey", "licensekey", "masterkey", "tls.key",   "credentials"};
    static const char *const parts[] = {"auth", "credential", "dsn",   "key", "pass",
                                        "pwd",  "secret",     "token", "uri", "url"};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (name.size >= strlen(ends[i]) && has_word_at(name, name.size - strlen(ends[i]), ends[i]))
            return CREDENTIAL_LIKELY;
    for (size_t at = 0; at < name.size; at++)
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            if (has_word_at(name, at, parts[i]))
                return CREDENTIAL_POSSIBLE;
    return CREDENTIAL_UNLIKELY;
}

/* What stands between :// and @ in the first URL that has a user. `data` is NULL if none has. */
static Text first_user(Text text) {
    const char *end = text.data + text.size;
    for (const char *at = text.data; (at = memmem(at, (size_t)(end - at), "://", 3));) {
        at += strlen("://");
        size_t size = 0;
        for (const char *next = at; next < end && !strchr("/ \n", *next); next++)
            size = *next == '@' ? (size_t)(next - at) : size;
        if (size)
            return (Text){at, size};
    }
    return (Text){0};
}

static Text after(Text text, Text part) {
    return text_from(text, (size_t)(part.data - text.data) + part.size);
}

bool credential_is_in(Text text) {
    for (Text rest = text, user; (user = first_user(rest)).data; rest = after(rest, user))
        if (text_contains(user, ":"))
            return true;
    return text_contains(text, "PRIVATE KEY");
}

Text credential_hide_in_urls(Arena *arena, Text text) {
    Buffer out = {0};
    for (Text user; (user = first_user(text)).data; text = after(text, user)) {
        Text before = {text.data, (size_t)(user.data - text.data)};
        buffer_add(&out, before);
        buffer_add(&out, text_ends(before, "ssh://") && !text_contains(user, ":")
                             ? user
                             : text_of(HIDDEN));
    }
    buffer_add(&out, text);
    return arena_take(arena, &out);
}
