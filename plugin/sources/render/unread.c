/* Finds the edits that nothing read, in the places where their author expects an effect. */
#include "plugin/sources/render/account.h"

#include <ctype.h>

/* A PATH, or a folder of an application. */
typedef struct {
    FolderRole role;
    const Application *application; /* NULL for a PATH */
    const Tree *tree;
    bool is_selected;
} Claim;

typedef struct {
    Account *account;
    Table claims;    /* by location */
    Table unfetched; /* applications, by the folder that each takes from an unread repository */
    bool has_asked;
    const char *unexpanded; /* once it has asked */
} Survey;

static void add_claim(Survey *survey, const char *location, Claim claim) {
    const Claim *known = table_get(&survey->claims, text_of(location));
    if ((!claim.is_selected && claim.role != FOLDER_READ) || (known && known->role >= claim.role))
        return;
    Claim *kept = ARENA_NEW(&survey->account->arena, Claim);
    *kept = claim;
    table_put(&survey->claims, text_of(location), kept);
}

static void add_source_folder(Survey *survey, const Application *application, const Value *source) {
    Error unused;
    const char *folder =
        snapshot_join(&survey->account->arena, "", map_text(source, "path"), &unused);
    if (folder && *folder)
        table_put(&survey->unfetched, text_of(folder), (Application *)application);
}

static void add_unfetched(Survey *survey, const Application *application) {
    const Value *spec =
        map_get(rendered_value(application->definition, &survey->account->arena), "spec");
    const Value *sources = map_get(spec, "sources");
    add_source_folder(survey, application, spec);
    add_source_folder(survey, application, map_get(spec, "source"));
    for (size_t i = 0; i < list_count(sources); i++)
        add_source_folder(survey, application, sources->items[i]);
}

static void add_claims(Survey *survey, const Tree *tree) {
    const char *path =
        snapshot_location(tree->place.snapshot, tree->place.path, &survey->account->arena);
    for (size_t i = 0; i < tree->applications.count; i++) {
        const Application *application = tree->applications.items[i];
        const JobNotes *notes = &application->result.notes;
        if (application->definition && notes_lack_unfetched(notes))
            add_unfetched(survey, application);
        for (size_t j = 0; j < notes->folders.count; j++)
            add_claim(
                survey, notes->folders.items[j].location,
                (Claim){notes->folders.items[j].role, application, tree, application->is_selected});
    }
    if (path && !(tree->target && tree->target->repository))
        add_claim(survey, path, (Claim){FOLDER_OWN, NULL, tree, true});
}

/* The innermost claim on the file, unless one around that has a stronger role. */
static const Claim *claim_on(const Survey *survey, const Edit *edit) {
    const Claim *found = NULL;
    for (Text at = text_of(edit->location); at.size; at = path_folder(at)) {
        const Claim *claim = table_get(&survey->claims, at);
        found = claim && (!found || claim->role > found->role) ? claim : found;
    }
    return found;
}

/* An --exclude that matches the PATH itself leaves nothing out. */
static bool is_excluded(const Account *account, const Edit *edit) {
    size_t fixed = 0;
    for (size_t i = 0; i < account->tree_count; i++) {
        const char *path = account->trees[i].place.path;
        if (path_within(edit->name, path) && strlen(path) > fixed)
            fixed = strlen(path);
    }
    return selection_excludes(&account->run->selection, edit->name, fixed);
}

static const char *unexpanded(Survey *survey) {
    Account *account = survey->account;
    for (size_t i = account->tree_count; !survey->has_asked && !survey->unexpanded && i--;)
        survey->unexpanded = unfollowed_reason(&account->trees[i], &account->arena);
    survey->has_asked = true;
    return survey->unexpanded;
}

static Value *other_documents(const Value *documents, Arena *arena) {
    Value *others = value_new(arena, VALUE_LIST);
    for (size_t i = 0; i < list_count(documents); i++)
        if (!map_get(documents->items[i], "kind"))
            list_append(arena, others, documents->items[i]);
    return others;
}

/* What takes a file's objects passes over all else in it. */
static bool is_in_objects(const Slices *slices, Arena *arena) {
    if (slices->documents[NEWER])
        return value_equal(other_documents(slices->documents[OLDER], arena),
                           other_documents(slices->documents[NEWER], arena));
    for (size_t side = 0; side < REVISION_COUNT; side++)
        if (slices->texts[side].size && !text_contains(slices->texts[side], "kind"))
            return false;
    return true;
}

static bool has_use(const Posting *posting, FileUse use) {
    return posting->uses & (1U << use);
}

static const Application *application_of(const Claim *claim) {
    return claim ? claim->application : NULL;
}

static const char *fixed_reason(const Posting *posting, Arena *arena) {
    const Application *reader = posting->fixed_reader;
    const Words *revisions = &reader->result.notes.fixed_revisions;
    const char *which =
        revisions->count == 1 ? arena_format(arena, ": %s", revisions->items[0]).data : "";
    Text reason = arena_format(arena, "%s deploys it from another branch, a tag or a commit%s",
                               application_label(reader), which);
    return application_shown(reader, reason.data, arena);
}

/* Returns whether the edit was read for its objects. Without --render a patch is read as one too,
 * and a default that it spells out would then be lost. */
static bool account_for_objects(Survey *survey, Posting *posting, const Claim *claim) {
    Account *account = survey->account;
    if (!(has_use(posting, USE_MANIFESTS) || has_use(posting, USE_OF_PATH)) ||
        !is_in_objects(account_slices(account, posting), &account->arena))
        return false;
    if (has_use(posting, USE_FIXED) && !has_use(posting, USE_MANIFESTS))
        account_raise_all(account, posting, SLICE_UNKNOWN, application_of(claim),
                          fixed_reason(posting, &account->arena));
    else if (!account->run->options->render && unexpanded(survey) &&
             (file_namings(account, posting->edit) & NAMED_AS_PATCH))
        account_raise_all(account, posting, SLICE_SHOWN, application_of(claim),
                          "it is a patch, which only --render applies");
    return true;
}

/* A chart may take any file by .Files, and a file with no extension may hold YAML. Such names as
 * LICENSE, OWNERS and Makefile start with a capital. */
static bool holds_data(Survey *survey, Posting *posting, const Claim *claim) {
    Account *account = survey->account;
    Text name = path_name(text_of(posting->edit->path));
    if (posting->edit->is_private || isupper((unsigned char)*name.data) || *name.data == '.' ||
        text_ends(name, ".md"))
        return false;
    if (!posting->uses && file_is_in_chart(posting->edit, &account->arena) &&
        (!claim || unexpanded(survey)))
        return true;
    if (text_contains(name, ".") || posting->witnesses)
        return posting->witnesses != NULL;
    for (size_t side = 0; side < REVISION_COUNT; side++) {
        Text text = account_slices(account, posting)->texts[side];
        const Value *documents = text.size ? documents_try(&account->arena, text) : NULL;
        if (documents && map_count(documents->items[0]))
            return true;
    }
    return false;
}

static bool may_configure(Survey *survey, Posting *posting, const Claim *claim) {
    return file_may_configure(posting->edit, &survey->account->arena) ||
           holds_data(survey, posting, claim) ||
           (unexpanded(survey) && file_namings(survey->account, posting->edit));
}

/* In a fork or a mirror, applications name the checkout's folders under another URL. */
static const Application *find_namesake(const Survey *survey, const Edit *edit) {
    const Application *found = NULL;
    for (Text at = text_of(edit->path); !found && at.size; at = path_folder(at))
        found = table_get(&survey->unfetched, at);
    return found;
}

/* Why an edit that nothing read may matter, or NULL. */
static const char *reason_for(Survey *survey, Posting *posting, const Claim *claim) {
    Account *account = survey->account;
    if (claim && claim->role == FOLDER_NOT_RUN)
        return "the command or plugin that reads it did not run";
    if (!may_configure(survey, posting, claim))
        return NULL;
    if (!unexpanded(survey) && !claim &&
        !(account->run->options->accounts_for_checkout &&
          file_is_for_deploying(posting->edit, account_slices(account, posting), &account->arena)))
        return NULL;
    if (posting->fixed_reader)
        return fixed_reason(posting, &account->arena);
    if (!unexpanded(survey))
        return "nothing that was rendered reads it";
    const Application *namesake = find_namesake(survey, posting->edit);
    if (namesake)
        return arena_format(
                   &account->arena,
                   "%s takes such a folder from a repository that was not read; if that "
                   "is this one, pass --repo URL=.",
                   application_shown(namesake, application_label(namesake), &account->arena))
            .data;
    return arena_format(&account->arena,
                        "nothing that was rendered reads it, but something else may, since %s",
                        survey->unexpanded)
        .data;
}

static void account_for(Survey *survey, Posting *posting) {
    Account *account = survey->account;
    const Claim *claim = claim_on(survey, posting->edit);
    bool awaits_command =
        claim && claim->role == FOLDER_NOT_RUN && strcmp(posting->edit->path, PLAN_FILE) != 0;
    if (is_excluded(account, posting->edit) ||
        (!awaits_command &&
         (has_use(posting, USE_WHOLE) || account_for_objects(survey, posting, claim) ||
          (claim && claim->role == FOLDER_READ))))
        return;
    const char *reason = !awaits_command && file_is_aside(posting->edit, &account->arena)
                             ? NULL
                             : reason_for(survey, posting, claim);
    SourceSide *side = account->side;
    if (!reason && !posting->uses)
        VECTOR_PUSH(side->other_edits) =
            arena_text(&side->arena, text_of(posting->edit->name)).data;
    /* A chart's templates may have read it. */
    if (reason)
        account_raise_all(account, posting,
                          posting->witnesses && !awaits_command ? SLICE_DOUBTFUL : SLICE_UNKNOWN,
                          application_of(claim), reason);
    if (reason && claim && !posting->application)
        posting->tree = claim->tree;
}

void unread_raise(Account *account) {
    Survey survey = {.account = account};
    for (size_t i = account->tree_count; account->run->edits.list.count && i--;)
        add_claims(&survey, &account->trees[i]);
    for (size_t i = 0; i < account->run->edits.list.count; i++)
        account_for(&survey, &account->postings[i]);
    table_free(&survey.claims);
    table_free(&survey.unfetched);
}
