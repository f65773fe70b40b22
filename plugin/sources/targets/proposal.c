#include "plugin/sources/targets/proposal.h"

#include "plugin/sources/tools/documents.h"

bool proposal_open(Proposal *proposal, const char *path, const char *revision, Strings repositories,
                   Arena *arena, Error *error) {
    Place place;
    *proposal = (Proposal){.arena = arena};
    if (!checkouts_open(&proposal->checkouts, repositories, (Strings){0}, true, error) ||
        !checkouts_locate(proposal->checkouts, path, NULL, &place, error))
        return false;
    if (!place.is_in_git)
        return fail(error,
                    "%s: is not in a git repository; `kubecanon diff --render OLD NEW` compares "
                    "two folders",
                    strcmp(path, ".") == 0 ? "the current folder" : path);
    proposal->top = arena_text(arena, text_of(checkout_folder(place.checkout))).data;
    return checkouts_locate(proposal->checkouts, proposal->top, revision, &proposal->newer, error);
}

void proposal_close(Proposal *proposal) {
    checkouts_free(proposal->checkouts);
}

/* Says what the checkout lacks, and how to get it. */
static bool fail_on_history(const Proposal *proposal, const char *problem, const char *cure,
                            Error *error) {
    Text is_shallow;
    if (!git_ask(proposal->top, (const char *[]){"rev-parse", "--is-shallow-repository", NULL},
                 proposal->arena, &is_shallow, error))
        return false;
    if (text_is(is_shallow, "true"))
        return fail(error,
                    "%s, since this clone is shallow; run `git fetch --unshallow origin "
                    "'+refs/heads/*:refs/remotes/origin/*'`, or clone with `fetch-depth: 0` on "
                    "GitHub or `GIT_DEPTH: 0` on GitLab",
                    problem);
    return fail(error, "%s; %s", problem, cure);
}

/* origin's branch comes first, since the local one may be behind it, or missing as it is in CI. */
static const char *find_base_tip(Proposal *proposal, const char *given, Error *error) {
    static const char *const defaults[] = {"origin/HEAD",   "origin/main", "main",
                                           "origin/master", "master",      NULL};
    const char *const only[] = {given, NULL};
    for (const char *const *name = given ? only : defaults; *name; name++) {
        Text tip;
        if (!git_find_commit(proposal->top, *name, proposal->arena, &tip, error))
            return NULL;
        proposal->base_name = *name;
        if (tip.size)
            return tip.data;
    }
    fail_on_history(proposal,
                    given ? arena_format(proposal->arena, "git knows no revision '%s'", given).data
                          : "there is no origin/HEAD, main or master to compare with",
                    given ? "fetch it" : "name the branch with --base", error);
    return NULL;
}

bool proposal_find_base(Proposal *proposal, const char *base_name, const char *revision,
                        Error *error) {
    Text head;
    if (!git_find_commit(proposal->top, revision ? revision : "HEAD", proposal->arena, &head,
                         error))
        return false;
    if (!head.size && revision)
        return fail(error, "--rev %s: is no commit", revision);
    if (!head.size)
        return fail(error, "git finds no commit in %s, so there is nothing to compare with",
                    proposal->top);
    const char *tip = find_base_tip(proposal, base_name, error);
    Text base;
    if (!tip || !git_ask(proposal->top, (const char *[]){"merge-base", tip, head.data, NULL},
                         proposal->arena, &base, error))
        return false;
    proposal->base = base.size ? base.data : NULL;
    if (proposal->base)
        return checkouts_locate(proposal->checkouts, proposal->top, proposal->base,
                                &proposal->older, error);
    Text problem = arena_format(proposal->arena, "%s and %s have no merge base",
                                revision ? revision : "HEAD", proposal->base_name);
    return fail_on_history(proposal, problem.data, "name another branch with --base", error);
}

bool proposal_read(const Proposal *proposal, const Place *side, const char *path, Text *text,
                   Error *error) {
    if (snapshot_read(snapshot_unfiltered(side->snapshot), path, proposal->arena, text, error))
        return true;
    *text = (Text){0};
    return error->code == ERROR_NOT_FOUND;
}

typedef struct {
    Snapshot *snapshot;
    const char *prefix;
    FileList *files;
    Arena *arena;
    Error *error;
} Gathering;

static bool add_file(const Gathering *gathering, const char *path, bool is_walked) {
    Text name = arena_format(gathering->arena, "%s%s", gathering->prefix, path);
    Text text;
    if (!snapshot_read(gathering->snapshot, path, gathering->arena, &text, gathering->error))
        return false;
    files_add_text(gathering->files, name.data, text)->walked = is_walked;
    return true;
}

static WalkStep add_walked(void *context, const char *path, EntryType type) {
    if (type == ENTRY_FOLDER ||
        (!documents_is_yaml_name(path) && !text_ends(text_of(path), ".json")))
        return WALK_ON;
    return add_file(context, path, true) ? WALK_ON : WALK_FAILED;
}

bool proposal_add_files(const Proposal *proposal, const Place *side, const char *path,
                        const char *prefix, FileList *files, Error *error) {
    Gathering gathering = {side->snapshot, prefix, files, proposal->arena, error};
    return snapshot_peek(side->snapshot, path).type == ENTRY_FOLDER
               ? snapshot_walk(side->snapshot, path, add_walked, &gathering, error)
               : add_file(&gathering, path, false);
}

bool proposal_is_uncommitted(const Proposal *proposal, const char *path, bool *is_uncommitted,
                             Error *error) {
    const char *name = arena_format(proposal->arena, "HEAD:%s", path).data;
    Text blob;
    bool ok = git_ask(proposal->top, (const char *[]){"rev-parse", "--verify", "-q", name, NULL},
                      proposal->arena, &blob, error);
    *is_uncommitted = ok && !proposal->newer.revision && !blob.size;
    return ok;
}
