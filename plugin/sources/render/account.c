#include "plugin/sources/render/account.h"

#include <stdlib.h>

const Slices *account_slices(Account *account, Posting *posting) {
    if (!posting->is_cut) {
        posting->is_cut = true;
        posting->slices = slices_cut(posting->edit, &account->arena);
        posting->states =
            arena_array(&account->arena, posting->slices.list.count + 1, sizeof(SliceState));
    }
    return &posting->slices;
}

static SliceState highest_state(const Posting *posting) {
    SliceState highest = SLICE_CLEAR;
    for (size_t i = 0; i < posting->slices.list.count; i++)
        highest = posting->states[i] > highest ? posting->states[i] : highest;
    return highest;
}

void account_raise(Posting *posting, size_t slice, SliceState state, const Application *application,
                   const char *reason) {
    if (state <= posting->states[slice])
        return;
    if (state > posting->reason_state) {
        posting->reason_state = state;
        posting->application = application;
        posting->reason = reason;
    }
    posting->states[slice] = state;
}

void account_raise_all(Account *account, Posting *posting, SliceState state,
                       const Application *application, const char *reason) {
    for (size_t i = 0; i < account_slices(account, posting)->list.count; i++)
        account_raise(posting, i, state, application, reason);
}

static Omission omission_of(Account *account, OmissionKind kind, const Application *application,
                            const char *detail) {
    Omission omission = {kind, .detail = arena_text(&account->side->arena, text_of(detail)).data};
    if (application)
        side_name_application(account->side, application, &omission);
    return omission;
}

void account_add_change(Account *account, const Application *application, const char *reason) {
    VECTOR_PUSH(account->side->omissions) =
        omission_of(account, OMISSION_CHANGE, application, reason);
}

/* The parts of a PATH all have its name. */
static Text key_of(Arena *arena, const Application *application) {
    const char *place =
        application->kind ? application->definition->owner->result.cluster : application->part.name;
    return arena_format(arena, "%s\n%s", application->name, place);
}

void account_pair_up(Account *account, const Tree *older, const Tree *newer) {
    Table unpaired = {0};
    for (size_t i = 0; i < older->applications.count; i++)
        table_put(&unpaired, key_of(&account->arena, older->applications.items[i]),
                  &older->applications.items[i]);
    bool *is_paired = arena_array(&account->arena, older->applications.count + 1, sizeof(bool));
    for (size_t i = 0; i < newer->applications.count; i++) {
        Application *own = newer->applications.items[i];
        Application **found = table_get(&unpaired, key_of(&account->arena, own));
        VECTOR_PUSH(account->pairs) = (Counterparts){{found ? *found : NULL, own}};
        if (found)
            is_paired[found - older->applications.items] = true;
    }
    for (size_t i = 0; i < older->applications.count; i++)
        if (!is_paired[i])
            VECTOR_PUSH(account->pairs) = (Counterparts){{older->applications.items[i], NULL}};
    table_free(&unpaired);
}

static bool has_failed(const Application *application) {
    return application && application->result.outcome == APPLICATION_FAILED;
}

/* It may fail only because its target lacks values. So it reads nothing, and is forgiven. */
static bool may_fail(const Application *application) {
    return has_failed(application) && application->tree->target &&
           application->tree->target->is_doubtful;
}

static void post_reads(Account *account, const Application *application) {
    const ApplicationResult *result = &application->result;
    if (may_fail(application))
        return;
    for (size_t i = 0; i < result->notes.reads.count; i++) {
        const Read *read = &result->notes.reads.items[i];
        Posting *posting = &account->postings[read->edit->index];
        posting->uses |= 1U << read->use;
        if (read->use == USE_FIXED)
            posting->fixed_reader = application;
    }
    for (size_t i = 0; i < result->passed_over.count; i++) {
        const char *location = snapshot_location(application->tree->place.snapshot,
                                                 result->passed_over.items[i], &account->arena);
        const Edit *edit =
            location ? table_get(&account->run->edits.by_location, text_of(location)) : NULL;
        if (edit)
            account->postings[edit->index].uses |= 1U << USE_WHOLE;
    }
}

static bool touches_inputs(Account *account, const Application *application) {
    const JobNotes *notes = &application->result.notes;
    for (size_t i = 0; i < notes->reads.count; i++)
        if (notes->reads.items[i].use != USE_FIXED &&
            account_slices(account, &account->postings[notes->reads.items[i].edit->index])
                ->list.count)
            return true;
    for (size_t i = 0; i < account->run->edits.list.count; i++)
        for (size_t j = 0; j < notes->folders.count; j++)
            if (path_within(account->postings[i].edit->location,
                            notes->folders.items[j].location) &&
                file_may_configure(account->postings[i].edit, &account->arena))
                return true;
    return false;
}

bool account_has_same_answers(const ApplicationResult *older, const ApplicationResult *newer) {
    bool same = older->questions.count == newer->questions.count;
    for (size_t i = 0; same && i < older->questions.count; i++) {
        const Question *before = &older->questions.items[i];
        const Question *after = &newer->questions.items[i];
        same = before->count == after->count;
        for (size_t j = 0; same && j < before->count; j++)
            same = rendered_equal(before->answers[j], after->answers[j]);
    }
    return same;
}

/* Whether an application above this one fails in the newer revision, which is why it is gone. */
static bool is_below_failure(const Account *account, const Application *older) {
    for (size_t i = 0; i < account->pairs.count; i++)
        for (const Application *above = older->parent; above; above = above->parent)
            if (account->pairs.items[i].sides[OLDER] == above &&
                has_failed(account->pairs.items[i].sides[NEWER]))
                return true;
    return false;
}

static bool has_same_inputs(Account *account, const Application *older, const Application *newer) {
    return rendered_equal(older->definition, newer->definition) &&
           account_has_same_answers(&older->result, &newer->result) &&
           !touches_inputs(account, older) && !touches_inputs(account, newer);
}

/* With the same inputs it was the tool that failed, unless the chart lacked an API. */
static bool is_repaired(Account *account, const Application *older, const Application *newer) {
    if (!has_failed(older) || has_failed(newer) || !account->run->edits.list.count)
        return false;
    return newer ? newer->result.notes.apis.groups.count || !has_same_inputs(account, older, newer)
                 : !is_below_failure(account, older);
}

static void compare_outcomes(Account *account, const Counterparts *pair) {
    Application *older = pair->sides[OLDER];
    Application *newer = pair->sides[NEWER];
    if (is_repaired(account, older, newer)) {
        const char *remark = arena_format(&account->arena, "this repairs what was broken at %s: %s",
                                          older->tree->revision, older->result.reason)
                                 .data;
        older->result.is_repaired = true;
        if (older->is_selected)
            VECTOR_PUSH(account->side->omissions) =
                omission_of(account, OMISSION_REPAIR, counterparts_newest(pair), remark);
    } else if (has_failed(older) && has_failed(newer)) {
        bool is_alike = strcmp(older->result.reason, newer->result.reason) == 0;
        older->result.fails_in_both = newer->result.fails_in_both = is_alike;
        older->result.is_untouched = newer->result.is_untouched =
            !newer->result.lacks_program &&
            (may_fail(newer) || (is_alike && has_same_inputs(account, older, newer)));
    }
    for (size_t side = 0; side < REVISION_COUNT; side++) {
        const Application *other = pair->sides[!side];
        ApplicationResult *own = pair->sides[side] ? &pair->sides[side]->result : NULL;
        if (own && !has_failed(other))
            own->lacks_no_more_than_other =
                !other || (own->notes.left_out.count <= other->result.notes.left_out.count &&
                           (!own->notes.is_cut_short || other->result.notes.is_cut_short));
    }
}

static void note_new_refusals(const Counterparts *pair) {
    ApplicationResult *newer = pair->sides[NEWER] ? &pair->sides[NEWER]->result : NULL;
    for (size_t i = 0; newer && i < newer->notes.refusals.count; i++)
        newer->is_newly_refused |=
            !pair->sides[OLDER] || !words_contain(&pair->sides[OLDER]->result.notes.refusals,
                                                  newer->notes.refusals.items[i]);
}

/* The content stands in for such a branch, which hides what a switch to it or from it does. */
static void note_lacking_branches(Account *account, const Counterparts *pair) {
    for (size_t side = 0; pair->sides[OLDER] && pair->sides[NEWER] && side < REVISION_COUNT;
         side++) {
        const Words *own = &pair->sides[side]->result.notes.lacking_branches;
        for (size_t i = 0; i < own->count; i++)
            if (!words_contain(&pair->sides[!side]->result.notes.lacking_branches, own->items[i]))
                VECTOR_PUSH(account->side->omissions) =
                    omission_of(account, OMISSION_BRANCH, pair->sides[NEWER], own->items[i]);
    }
}

/* A bootstrap folder holds objects that an application then deploys too. If that application drops
 * one, it is pruned like any other, since a merge does not apply the folder again. */
static void find_abandoned(const Application *older, Application *newer) {
    Table deployed = {0};
    for (size_t i = 0; i < older->result.objects.count; i++) {
        const Rendered *object = &older->result.objects.items[i];
        if (catalog_deployed(&older->tree->catalog, object)->owner->kind)
            table_put(&deployed, object->yaml, &deployed);
    }
    for (size_t i = 0; i < newer->result.objects.count; i++) {
        Rendered *object = &newer->result.objects.items[i];
        object->is_abandoned = table_get(&deployed, object->yaml) != NULL;
    }
    table_free(&deployed);
}

/* The report gets the newer text, and that text without the slices that it is about. */
static void add_edit(Account *account, const Posting *posting, SliceState state) {
    Arena *arena = &account->side->arena;
    const Slices *slices = &posting->slices;
    bool *is_meant = arena_array(&account->arena, slices->list.count, sizeof(bool));
    for (size_t i = 0; i < slices->list.count; i++)
        is_meant[i] = posting->states[i] == state;
    Omission omission =
        omission_of(account, OMISSION_CHANGE, posting->application, posting->reason);
    EditedFile *file = ARENA_NEW(arena, EditedFile);
    *file = (EditedFile){
        .name = arena_text(arena, text_of(posting->edit->name)).data,
        .before = arena_text(arena, slices_swap(slices, NEWER, is_meant, &account->arena)),
        .after = arena_text(arena, slices->texts[NEWER]),
        .is_data = slices->documents[NEWER] != NULL,
        .is_private = file_is_private(account, posting->edit),
    };
    const Tree *tree = account->tree_count == 2 ? account->trees : posting->tree;
    if (!posting->application && tree)
        omission.cluster = omission.application = arena_text(arena, text_of(tree->path)).data;
    omission.edit = file;
    omission.is_shown_by_any_change = state == SLICE_SHOWN;
    VECTOR_PUSH(account->side->omissions) = omission;
}

/* A failure that may be forgiven vouches for nothing that it read. */
static void account_for_pair(Account *account, const Counterparts *pair) {
    compare_outcomes(account, pair);
    note_new_refusals(pair);
    if (pair->sides[OLDER] && pair->sides[NEWER] && !pair->sides[NEWER]->kind)
        find_abandoned(pair->sides[OLDER], pair->sides[NEWER]);
    for (size_t side = 0; side < REVISION_COUNT; side++)
        if (pair->sides[side] && !pair->sides[side]->result.is_untouched)
            post_reads(account, pair->sides[side]);
    if (!counterparts_newest(pair)->is_selected || has_failed(pair->sides[OLDER]) ||
        has_failed(pair->sides[NEWER]) ||
        (!pair->sides[NEWER] && is_below_failure(account, pair->sides[OLDER])))
        return;
    note_lacking_branches(account, pair);
    doubts_raise(account, pair);
}

void account_for_edits(Run *run, Tree *trees, size_t count, SourceSide *newer) {
    Account account = {run, trees, count, .side = newer};
    size_t edit_count = run->edits.list.count;
    account.postings = arena_array(&account.arena, edit_count + 1, sizeof(Posting));
    for (size_t i = 0; i < edit_count; i++)
        account.postings[i].edit = run->edits.list.items[i];
    for (size_t i = 0; i < count / 2; i++) {
        overlays_separate(&trees[i], &trees[i + count / 2]);
        account_pair_up(&account, &trees[i], &trees[i + count / 2]);
    }
    for (size_t i = 0; i < account.pairs.count; i++)
        account_for_pair(&account, &account.pairs.items[i]);
    unread_raise(&account);
    probes_settle(&account);
    for (size_t i = 0; i < edit_count; i++)
        if (highest_state(&account.postings[i]) != SLICE_CLEAR)
            add_edit(&account, &account.postings[i], highest_state(&account.postings[i]));
    for (size_t i = 0; i < edit_count; i++)
        free(account.postings[i].slices.list.items);
    free(account.pairs.items);
    table_free(&account.references);
    table_free(&account.searched);
    arena_free(&account.arena);
}
