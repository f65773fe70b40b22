#include "plugin/sources/tools/http.h"

#include "src/process/folder.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

enum { HTTP_OK = 200, MOST_REDIRECTS = 8 };

Text http_header(const HttpAnswer *answer, const char *name) {
    Text found = text_of("");
    for (Text rest = answer->headers; rest.size;) {
        Text value = text_split(&rest, '\n');
        Text key = text_split(&value, ':');
        if (key.size == strlen(name) && !strncasecmp(key.data, name, key.size))
            found = text_trim(value);
    }
    return found;
}

/* curl prints the headers and then one line of its own. It writes no file for an empty body. */
static bool take_answer(const HttpClient *client, Text out, HttpAnswer *answer, Error *error) {
    const char *line = text_last(out, '\n');
    char *location = NULL;
    answer->status = (int)strtol(line ? line : out.data, &location, 10);
    answer->location = location + (*location == ' ');
    answer->headers = out;
    Snapshot *folder = snapshot_of_folder(client->folder, "");
    bool ok = answer->status != HTTP_OK || !snapshot_has_file(folder, "", "body") ||
              snapshot_read(folder, "body", client->permit->job->arena, &answer->body, error);
    snapshot_free(folder);
    return ok;
}

bool http_ask(const HttpClient *client, const char *url, HttpAnswer *answer, Error *error) {
    Arena *arena = client->permit->job->arena;
    Remote remote;
    *answer = (HttpAnswer){.body = text_of(""), .location = ""};
    if (!remote_parse(&remote, url, arena) || !remote_is_web(&remote))
        return fail(error, "it leads to an address that is no https or http URL");
    if (!client->permit->has_credentials && !permit_check_host(client->permit, &remote, error))
        return fail_within(error, "it leads to %s", remote.authority);
    Words argv = {0};
    words_split(&argv, arena,
                "curl --disable --silent --show-error --globoff --proto =https,http --retry 3 "
                "--retry-max-time 60 --connect-timeout 20 --speed-limit 1 --speed-time 60 "
                "--dump-header - --output body --header @- --config url --write-out",
                ' ');
    words_append(&argv, (const char *[]){"\\n%{http_code} %{redirect_url}", NULL});
    VECTOR_PUSH(argv) = NULL;
    /* A redirect may hold a token, which stays off the command line. */
    const char *config = arena_format(arena, "%s/url", client->folder).data;
    Text headers = text_of(client->headers ? client->headers : "");
    Buffer out = {0};
    unlink(config);
    unlink(arena_format(arena, "%s/body", client->folder).data);
    bool ok =
        folder_write_file(config, arena_format(arena, "url = \"%s\"\n", remote.url), error) &&
        workspace_run_child(client->folder,
                            (Child){.argv = argv.items, .input = &headers, .out = &out}, error);
    Text printed = arena_take(arena, &out);
    free(argv.items);
    return ok && take_answer(client, printed, answer, error);
}

bool http_get(const HttpClient *client, const char *url, HttpAnswer *answer, Error *error) {
    HttpClient next = *client;
    for (unsigned count = 0; count <= MOST_REDIRECTS; count++, next.headers = NULL) {
        if (!http_ask(&next, url, answer, error))
            return false;
        if (answer->status == HTTP_OK)
            return true;
        if (!*answer->location)
            return fail(error, "the server answers with status %d", answer->status);
        url = answer->location;
    }
    return fail(error, "the server redirects more than %d times", MOST_REDIRECTS);
}
