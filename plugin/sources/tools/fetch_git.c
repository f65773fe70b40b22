/* Gets one commit of a repository with the user's git. Each commit has a repository of its own in
 * the cache, which is renamed into place when it is whole and never changes, so no run needs a
 * lock.
 */
#include "plugin/sources/repository/cache.h"
#include "plugin/sources/tools/fetch.h"
#include "plugin/sources/tools/http.h"
#include "src/process/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define REFS_REQUEST "/info/refs?service=git-upload-pack"

enum { SHORTEST_COMMIT = 7, COMMIT_DIGITS = 40, MOST_REDIRECTS = 3 };

typedef struct {
    Fetch fetch; /* of the commit that the revision stands for */
    Revision revision;
    const char *commit;
    Arena *arena;
} Source;

static bool is_commit(const char *name, size_t least) {
    return strlen(name) >= least && !name[strspn(name, "0123456789abcdefABCDEF")];
}

/* A name alone unsets a variable. With no credentials, git has no configuration and no home. */
static Words environment_of(const Source *source, const char *folder) {
    Words words = {0};
    words_split(&words, source->arena,
                "GIT_DIR=.git GIT_WORK_TREE GIT_INDEX_FILE GIT_PREFIX GIT_COMMON_DIR "
                "GIT_OBJECT_DIRECTORY GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_TERMINAL_PROMPT=0 "
                "GIT_ASKPASS= SSH_ASKPASS=false SSH_ASKPASS_REQUIRE=never GCM_INTERACTIVE=never "
                "GIT_HTTP_LOW_SPEED_LIMIT=1 GIT_HTTP_LOW_SPEED_TIME=120 LC_ALL=C",
                ' ');
    if (source->fetch.permit.has_credentials) {
        VECTOR_PUSH(words) = "GIT_ALLOW_PROTOCOL=https:http:ssh";
    } else {
        words_split(&words, source->arena,
                    "GIT_ALLOW_PROTOCOL=https:http GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL "
                    "GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS XDG_CONFIG_HOME NETRC GIT_SSL_CERT "
                    "GIT_SSL_KEY KRB5CCNAME=FILE:/dev/null",
                    ' ');
        VECTOR_PUSH(words) = arena_format(source->arena, "HOME=%s", folder).data;
    }
    VECTOR_PUSH(words) = NULL;
    return words;
}

/* `command` is words with spaces between, and `operands` ends in NULL. */
static bool run_git(const Source *source, const char *folder, const char *command,
                    const char *const *operands, Buffer *out, Error *error) {
    Words argv = {0};
    Words environment = environment_of(source, folder);
    words_split(&argv, source->arena,
                "git -c gc.auto=0 -c maintenance.auto=false -c fetch.unpackLimit=1", ' ');
    if (permits_are_limited(source->fetch.permit.job->run))
        words_append(&argv, (const char *[]){"-c", "http.followRedirects=false", NULL});
    words_split(&argv, source->arena, command, ' ');
    words_append(&argv, operands);
    VECTOR_PUSH(argv) = NULL;
    Buffer unused = {0};
    Child git = {.argv = argv.items, .environment = environment.items, .out = out ? out : &unused};
    bool ok = fetch_run(folder, git, error);
    buffer_free(&unused);
    free(environment.items);
    free(argv.items);
    return ok;
}

/* git would follow a redirect to any host, so curl asks where it leads. */
static bool follow_redirect(const Source *source, const char *folder, Remote *remote,
                            Error *error) {
    const Permit *permit = &source->fetch.permit;
    Text url = path_without_slash(text_of(remote->url));
    HttpAnswer answer;
    if (!strstr(error->message, "returned error: 30") ||
        !http_ask(&(HttpClient){permit, folder, NULL},
                  arena_format(source->arena, "%.*s" REFS_REQUEST, TEXT_ARGS(url)).data, &answer,
                  error))
        return false;
    url = text_of(answer.location);
    url.size = text_ends(url, REFS_REQUEST) ? url.size - strlen(REFS_REQUEST) : 0;
    if (!remote_parse(remote, arena_text(source->arena, url).data, source->arena) ||
        !remote_is_web(remote))
        return fail(error, "it redirects to what is no repository");
    return permit_check_host(permit, remote, error) ||
           fail_within(error, "it leads to %s", remote->authority);
}

static bool run_on_remote(const Source *source, const char *folder, const char *command,
                          const char *first, const char *second, Buffer *out, Error *error) {
    Remote remote;
    bool ok = remote_parse(&remote, source->fetch.permit.url, source->arena) ||
              fail(error, "it is no https, http or ssh URL");
    for (unsigned count = 0; ok && count <= MOST_REDIRECTS; count++) {
        if (run_git(source, folder, command,
                    (const char *[]){"--", remote.url, first, second, NULL}, out, error))
            return true;
        ok = follow_redirect(source, folder, &remote, error);
    }
    return false;
}

static bool make_repository(const Source *source, const char *folder, Error *error) {
    return run_git(source, folder, "init --quiet --bare --template=", (const char *[]){NULL}, NULL,
                   error);
}

/* Any other ref, such as HEAD, has a listing of its own. */
static const char *other_ref(const char *name) {
    Text text = text_of(name);
    bool is_usual = text_starts(text, "refs/heads/") || text_starts(text, "refs/tags/");
    return text_is(text, "HEAD") || (text_starts(text, "refs/") && !is_usual) ? name : NULL;
}

static bool list_refs(void *context, const char *folder, Buffer *out, Error *error) {
    const Source *source = context;
    const char *other = other_ref(source->revision.name);
    return make_repository(source, folder, error) &&
           run_on_remote(source, folder, other ? "ls-remote" : "ls-remote --heads --tags", other,
                         NULL, out, error);
}

/* Each line of the listing has an object's name, a tab and a ref. Empty if it lacks the ref. */
static Text object_of(Arena *arena, Text listing, const char *start, const char *name) {
    Text wanted = arena_format(arena, "%s%s", start, name);
    while (listing.size) {
        Text ref = text_split(&listing, '\n');
        Text object = text_split(&ref, '\t');
        if (text_equal(ref, wanted))
            return object;
    }
    return text_of("");
}

static const char *highest_tag(const Source *source, Text listing) {
    Buffer tags = {0};
    while (listing.size) {
        Text ref = text_split(&listing, '\n');
        text_split(&ref, '\t');
        if (text_starts(ref, "refs/tags/"))
            buffer_format(&tags, "%.*s\n", TEXT_ARGS(text_from(ref, strlen("refs/tags/"))));
    }
    return revision_highest_tag(source->arena, arena_take(source->arena, &tags), source->revision);
}

/* Gives the commit as the digest of an archive with no files. A tag with no digit, such as
 * `stable`, is made to be moved. */
static bool resolve(void *context, const char *folder, Buffer *out, Error *error) {
    Source *source = context;
    Arena *arena = source->arena;
    const char *name = source->revision.name;
    RevisionType type = source->revision.type;
    Text listing;
    Fetch refs = {source->fetch.permit, .task = list_refs, .context = source,
                  .key = arena_format(arena, "refs\n%s\n%s", source->fetch.permit.url,
                                      other_ref(name) ? name : "")};
    (void)folder;
    if (!fetch_bytes(&refs, &listing, error))
        return false;
    bool is_any = type == REVISION_ANY;
    Text object = text_of("");
    if (is_any || type == REVISION_TAG)
        object = object_of(arena, listing,
                           text_starts(text_of(name), "refs/tags/") ? "" : "refs/tags/", name);
    source->fetch.is_pinned = object.size && strpbrk(name, "0123456789");
    if (!object.size && (is_any || type == REVISION_BRANCH))
        object = object_of(
            arena, listing,
            other_ref(name) || text_starts(text_of(name), "refs/") ? "" : "refs/heads/", name);
    if (!object.size &&
        (type == REVISION_SEMVER || (is_any && (strpbrk(name, "*<>=~^ ") || strstr(name, ".x")))))
        object = object_of(arena, listing, "refs/tags/", highest_tag(source, listing));
    if (!object.size && is_any && is_commit(name, SHORTEST_COMMIT)) {
        object = text_of(name);
        source->fetch.is_pinned = true;
    }
    buffer_add(out, object);
    buffer_char(out, '\0');
    return object.size ||
           fail_as(error, ERROR_NOT_FOUND, "the repository has no such branch or tag");
}

static bool has_commit(const Source *source, const char *folder) {
    Error unused;
    const char *tree = arena_format(source->arena, "%s^{tree}", source->commit).data;
    return folder_holds_git(source->arena, folder) &&
           run_git(source, folder, "cat-file -e", (const char *[]){tree, NULL}, NULL, &unused);
}

/* Only the whole history has an abbreviated commit, and some servers give nothing less. */
static bool download(const Source *source, const char *folder, Error *error) {
    static const char *const refusals[] = {"does not support shallow", "unadvertised",
                                           "not our ref"};
    if (!make_repository(source, folder, error))
        return false;
    bool needs_all = !is_commit(source->commit, COMMIT_DIGITS);
    if (!needs_all &&
        run_on_remote(source, folder, "fetch --quiet --no-tags --no-recurse-submodules --depth=1",
                      source->commit, NULL, NULL, error))
        return true;
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        needs_all = needs_all || strstr(error->message, refusals[i]);
    return needs_all &&
           run_on_remote(source, folder, "fetch --quiet --no-tags --no-recurse-submodules",
                         "refs/heads/*:refs/remotes/origin/*", "refs/tags/*:refs/tags/*", NULL,
                         error) &&
           (has_commit(source, folder) ||
            fail_as(error, ERROR_NOT_FOUND, "the repository has no such commit"));
}

static Text key_of_commit(const Source *source) {
    const Permit *permit = &source->fetch.permit;
    return arena_format(source->arena, "%scommit\n%s\n%s", permit->has_credentials ? "" : "public ",
                        permit->url, source->commit);
}

/* Makes a new folder beside `path`, or gives NULL. */
static const char *make_draft(Arena *arena, const char *path, Error *error) {
    char *draft = (char *)arena_format(arena, "%s.XXXXXX", path).data;
    if (folder_make_parents(path, error) && !mkdtemp(draft))
        fail_errno(error, draft, "make the folder");
    return access(draft, F_OK) == 0 ? draft : NULL;
}

/* Gives the repository's folder. Without a cache that is in the workspace, beside the task's own.
 */
static bool store(void *context, const char *folder, Buffer *out, Error *error) {
    const Source *source = context;
    Arena *arena = source->arena;
    const char *path = cache_path(arena, "repositories", key_of_commit(source));
    bool was_there = path && folder_holds_git(arena, path);
    if (was_there && has_commit(source, path)) {
        buffer_put(out, path);
        return true;
    }
    if (!fetch_begin(&source->fetch.permit, error))
        return false;
    if (was_there)
        folder_remove(path);
    const char *draft = path ? make_draft(arena, path, error) : NULL;
    if (!draft) {
        path = arena_format(arena, "%s-repository", folder).data;
        draft = make_draft(arena, path, error);
    }
    if (!draft)
        return false;
    /* Another run may have put the same there meanwhile. */
    bool ok =
        download(source, draft, error) && (rename(draft, path) == 0 || has_commit(source, path) ||
                                           fail_errno(error, path, "keep the repository"));
    folder_remove(draft);
    cache_count(path);
    buffer_put(out, path);
    return ok;
}

static bool find_commit(Source *source, Error *error) {
    Revision revision = source->revision;
    Text commit = text_of(revision.name);
    source->fetch.key =
        arena_format(source->arena, "revision\n%s\n%d\n%s\n%s", source->fetch.permit.url,
                     revision.type, revision.tag_prefix ? revision.tag_prefix : "", revision.name);
    bool is_given = revision.type == REVISION_COMMIT ||
                    (revision.type == REVISION_ANY && is_commit(revision.name, COMMIT_DIGITS));
    if (!is_given && !fetch_bytes(&source->fetch, &commit, error))
        return false;
    source->commit = commit.data;
    return is_commit(commit.data, SHORTEST_COMMIT) ||
           fail_as(error, ERROR_NOT_FOUND, "that is no commit");
}

bool fetch_repository(Job *job, const char *url, Revision revision, Snapshot **snapshot) {
    revision.name = revision.name && *revision.name ? revision.name : "HEAD";
    Source source = {
        {.shelf = "revisions", .task = resolve, .context = &source}, revision, .arena = job->arena};
    Remote remote;
    Text folder;
    bool ok = fetch_check_no_secret(job, url) && fetch_check_no_secret(job, revision.name) &&
              ((remote_parse(&remote, url, job->arena) && remote.scheme != SCHEME_OCI) ||
               fail(job->error, "it is no https, http or ssh URL")) &&
              permit_get(job, url, false, &source.fetch.permit) &&
              find_commit(&source, job->error) &&
              workspace_once(job->run->workspace, key_of_commit(&source), store, &source, &folder,
                             job->error) &&
              checkouts_open_fetched(job->run->checkouts, folder.data,
                                     remote_identity(&remote, job->arena).data, source.commit,
                                     snapshot, job->error);
    return ok || fetch_fail(job, url, revision.name);
}
