/* Finds the edits that an application read, and that something unknown can reach: a chart or source
 * that was left out, what a chart cannot know, and a variable. */
#include "plugin/sources/render/account.h"

#include <stdlib.h>

enum { MOST_NAMES = 5 };

static const JobNotes *notes_of(const Counterparts *pair, size_t revision) {
    static const JobNotes none;
    return pair->sides[revision] ? &pair->sides[revision]->result.notes : &none;
}

/* NULL for a file that is fixed in this application, or that the user wants passed over. */
static Posting *posting_of(Account *account, const Read *read) {
    bool is_wanted = read->use != USE_FIXED && !file_is_aside(read->edit, &account->arena) &&
                     !selection_excludes(&account->run->selection, read->edit->name, 0);
    return is_wanted ? &account->postings[read->edit->index] : NULL;
}

/* What was left out */

static const char *left_out_names(Account *account, const Counterparts *pair) {
    const JobNotes *notes = notes_of(pair, notes_of(pair, NEWER)->left_out.count ? NEWER : OLDER);
    Buffer names = {0};
    for (size_t i = 0; i < notes->left_out.count && i < MOST_NAMES; i++)
        buffer_format(&names, "%s%s%s", i ? ", " : "",
                      notes->left_out.items[i].kind == OMISSION_CHART ? "the chart " : "",
                      notes->left_out.items[i].name);
    return arena_take(&account->arena, &names).data;
}

static Text key_of_file(Arena *arena, const UnrenderedFile *file) {
    return arena_format(arena, "%s %s", file->digest.hex, file->name);
}

/* Adds the names of what one revision leaves unrendered, and the other lacks or has otherwise. */
static void find_changed(Account *account, const Counterparts *pair, size_t revision,
                         Words *names) {
    const JobNotes *own = notes_of(pair, revision);
    const JobNotes *other = notes_of(pair, !revision);
    Table known = {0};
    for (size_t i = 0; i < other->unrendered.count; i++)
        table_put(&known, key_of_file(&account->arena, &other->unrendered.items[i]), &known);
    for (size_t i = 0; i < own->unrendered.count; i++)
        if (!table_get(&known, key_of_file(&account->arena, &own->unrendered.items[i])))
            words_add_once(names, own->unrendered.items[i].name);
    table_free(&known);
}

static const Read *read_named(const Counterparts *pair, const char *name) {
    for (size_t side = 0; side < REVISION_COUNT; side++) {
        const JobNotes *notes = notes_of(pair, side);
        for (size_t i = 0; i < notes->reads.count; i++)
            if (notes->reads.items[i].use != USE_FIXED &&
                strcmp(notes->reads.items[i].edit->name, name) == 0)
                return &notes->reads.items[i];
    }
    return NULL;
}

bool notes_lack_unfetched(const JobNotes *notes) {
    for (size_t i = 0; i < notes->left_out.count; i++)
        if (notes->left_out.items[i].kind == OMISSION_UNFETCHED)
            return true;
    return false;
}

static bool shows_in_definition(const Counterparts *pair) {
    const Application *newest = counterparts_newest(pair);
    return newest->kind && !application_is_narrowed(newest) &&
           !notes_lack_unfetched(notes_of(pair, OLDER)) &&
           !notes_lack_unfetched(notes_of(pair, NEWER)) &&
           !(pair->sides[OLDER] && pair->sides[NEWER] &&
             rendered_equal(pair->sides[OLDER]->definition, pair->sides[NEWER]->definition));
}

/* An application that only one revision has shows as added or removed by its definition, unless it
 * has none, that is not in the report, or its source could not be fetched. What goes into it may
 * change without being edited, as when a kustomization takes in another. */
static void doubt_unrendered(Account *account, const Counterparts *pair) {
    const Application *application = counterparts_newest(pair);
    if (!(notes_of(pair, OLDER)->left_out.count || notes_of(pair, NEWER)->left_out.count) ||
        (!(pair->sides[OLDER] && pair->sides[NEWER]) && shows_in_definition(pair)))
        return;
    const char *lacking = left_out_names(account, pair);
    const char *reason =
        arena_format(&account->arena, "it goes into what is left out: %s", lacking).data;
    Words names = {0};
    Buffer others = {0};
    size_t other_count = 0;
    bool has_edit = false;
    find_changed(account, pair, NEWER, &names);
    find_changed(account, pair, OLDER, &names);
    for (size_t i = 0; i < names.count; i++) {
        const Read *read = read_named(pair, names.items[i]);
        Posting *posting = read ? posting_of(account, read) : NULL;
        if (posting)
            account_raise_all(account, posting, SLICE_UNKNOWN, application, reason);
        else if (!read && other_count++ < MOST_NAMES)
            buffer_format(&others, "%s%s", others.size ? ", " : "", names.items[i]);
        has_edit |= posting && posting->slices.list.count;
    }
    if (other_count > MOST_NAMES)
        buffer_format(&others, " and %zu more", other_count - MOST_NAMES);
    buffer_format(&others, " changed, but the effect cannot be shown without %s", lacking);
    if (other_count && !has_edit && !shows_in_definition(pair))
        account_add_change(account, application, buffer_string(&others));
    buffer_free(&others);
    free(names.items);
}

/* What a chart cannot know */

static bool has_reached_line(const TemplateReach *template, const Slice *slice, size_t revision) {
    size_t end = slice->first_line[revision] + slice->line_count[revision];
    for (size_t line = slice->first_line[revision]; line < end && line < template->line_count;
         line++)
        if (template->is_reached[line])
            return true;
    return false;
}

/* A template without an action is data, and nothing reaches it but an include of its file. */
static bool reaches(const ChartNotes *chart, const TemplateReach *template, const Read *read,
                    const Slices *slices, size_t index, size_t revision) {
    const Slice *slice = &slices->list.items[index];
    Text name = path_name(text_of(read->edit->path));
    if (template)
        return slices->is_by_value ? template->is_reached[0]
                                   : has_reached_line(template, slice, revision);
    if (read->use == USE_BY_TEMPLATES)
        return chart->reach.reaches_files;
    if (text_is(name, "values.schema.json"))
        return false;
    if (!slices->is_by_value || chart->is_kustomized || text_starts(name, ".") ||
        text_is(name, "requirements.yaml") || reach_starts_in(slice->texts[revision]))
        return true;
    return reach_has_field(&chart->reach, text_is(name, "Chart.yaml") ? "Chart" : "Values",
                           slice->keys);
}

/* Whether the other revision has the same text under another name, as when a chart has moved. */
static bool has_moved(Account *account, const Counterparts *pair, const Slices *slices,
                      size_t revision) {
    const JobNotes *other = notes_of(pair, !revision);
    for (size_t i = 0; !slices->texts[!revision].data && i < other->reads.count; i++) {
        const Slices *rival =
            account_slices(account, &account->postings[other->reads.items[i].edit->index]);
        if (!rival->texts[revision].data &&
            text_equal(rival->texts[!revision], slices->texts[revision]))
            return true;
    }
    return false;
}

static void add_witness(Account *account, Posting *posting, const Counterparts *pair) {
    if (posting->witnesses && posting->witnesses->pair == pair)
        return;
    Witness *witness = ARENA_NEW(&account->arena, Witness);
    *witness = (Witness){pair, posting->witnesses};
    posting->witnesses = witness;
}

static void doubt_chart(Account *account, const Counterparts *pair, size_t revision,
                        const ChartNotes *chart) {
    const JobNotes *notes = notes_of(pair, revision);
    /* A new or removed application shows as such, with all that it may hide. */
    bool is_shown = !pair->sides[!revision] && pair->sides[revision]->kind;
    const char *cause = is_shown ? NULL : chart->reach.cause;
    const char *reason =
        cause
            ? arena_format(&account->arena, "what the chart makes of it depends on %s", cause).data
            : NULL;
    for (size_t i = 0; i < notes->reads.count; i++) {
        const Read *read = &notes->reads.items[i];
        Posting *posting = posting_of(account, read);
        if (!posting || read->use == USE_MANIFESTS ||
            (read->use == USE_BY_TEMPLATES && !chart->reach.reads_files))
            continue;
        add_witness(account, posting, pair);
        const Slices *slices = account_slices(account, posting);
        if (!cause || has_moved(account, pair, slices, revision))
            continue;
        const TemplateReach *template = reach_template(&chart->reach, slices->texts[revision]);
        for (size_t j = 0; j < slices->list.count; j++)
            if (reaches(chart, template, read, slices, j, revision))
                account_raise(posting, j, SLICE_DOUBTFUL, counterparts_newest(pair), reason);
    }
}

/* Variables */

/* One place in an object: as it is written and as it is rendered, in both revisions. */
typedef struct {
    const Value *written[REVISION_COUNT], *rendered[REVISION_COUNT];
} Spot;

typedef struct {
    const JobNotes *notes[REVISION_COUNT];
    Words names; /* of the variables that hide a difference */
    Arena *arena;
} VariableSearch;

static void note_variables(VariableSearch *search, size_t revision, Text text) {
    const Words *assumed = &search->notes[revision]->assumed;
    for (size_t i = 0; i < assumed->count; i++)
        if (job_text_uses_variable(text, assumed->items[i]))
            words_add_once(&search->names, assumed->items[i]);
}

static void find_hidden(VariableSearch *search, Spot spot);

static void find_hidden_in_maps(VariableSearch *search, Spot spot, size_t revision) {
    for (size_t i = 0; i < map_count(spot.written[revision]); i++) {
        Text key = spot.written[revision]->members[i].key;
        Spot inner = {{map_find(spot.written[OLDER], key), map_find(spot.written[NEWER], key)},
                      {map_find(spot.rendered[OLDER], key), map_find(spot.rendered[NEWER], key)}};
        if (!inner.written[!revision] && value_equal(spot.rendered[OLDER], spot.rendered[NEWER]))
            note_variables(search, revision, key);
        if (revision == OLDER || !inner.written[OLDER])
            find_hidden(search, inner);
    }
}

static const Value *item_of(const Value *list, size_t index) {
    return index < list_count(list) ? list->items[index] : NULL;
}

static void find_hidden(VariableSearch *search, Spot spot) {
    const Value *older = spot.written[OLDER];
    const Value *newer = spot.written[NEWER];
    if (value_equal(older, newer))
        return;
    if (map_count(older) && map_count(newer)) {
        find_hidden_in_maps(search, spot, OLDER);
        find_hidden_in_maps(search, spot, NEWER);
    } else if (list_count(older) && list_count(older) == list_count(newer)) {
        for (size_t i = 0; i < older->count; i++)
            find_hidden(search, (Spot){{older->items[i], newer->items[i]},
                                       {item_of(spot.rendered[OLDER], i),
                                        item_of(spot.rendered[NEWER], i)}});
    } else if (value_equal(spot.rendered[OLDER], spot.rendered[NEWER])) {
        for (size_t side = 0; side < REVISION_COUNT; side++)
            if (spot.written[side])
                note_variables(search, side, documents_yaml(search->arena, spot.written[side]));
    }
}

static void search_object(VariableSearch *search, const Rendered *object, size_t revision,
                          const Tree *other_tree) {
    Arena *arena = search->arena;
    const Rendered *other = catalog_find(
        &other_tree->catalog, catalog_key(arena, object->owner->result.cluster, object->group,
                                          object->kind, object->namespace, object->name));
    if (!other || text_equal(object->written, other->written))
        return;
    Spot spot = {0};
    for (size_t side = 0; side < REVISION_COUNT; side++) {
        const Rendered *own = side == revision ? object : other;
        search->notes[side] = &own->owner->result.notes;
        spot.written[side] = rendered_value(&(Rendered){.yaml = own->written}, arena);
        spot.rendered[side] = rendered_value(own, arena);
    }
    find_hidden(search, spot);
}

/* Returns whether any edited file that the application read has the variable in what changed. */
static bool blame_variable(Account *account, const Counterparts *pair, size_t revision,
                           const char *name, const char *reason) {
    const JobNotes *notes = notes_of(pair, revision);
    bool is_blamed = false;
    for (size_t i = 0; i < notes->reads.count; i++) {
        Posting *posting = posting_of(account, &notes->reads.items[i]);
        for (size_t j = 0; posting && j < account_slices(account, posting)->list.count; j++) {
            if (!job_text_uses_variable(posting->slices.list.items[j].texts[revision], name))
                continue;
            account_raise(posting, j, SLICE_UNKNOWN, counterparts_newest(pair), reason);
            is_blamed = true;
        }
    }
    return is_blamed;
}

static const Tree *tree_of(const Account *account, const Counterparts *pair, size_t revision) {
    size_t half = account->tree_count / 2;
    size_t index = (size_t)(counterparts_newest(pair)->tree - account->trees) % half;
    return &account->trees[index + (revision * half)];
}

/* Two spellings of a value may render alike only because of what was assumed for a variable. */
static void doubt_variables(Account *account, const Counterparts *pair) {
    Arena scratch = {0};
    VariableSearch search = {.arena = &scratch};
    for (size_t side = 0; side < REVISION_COUNT; side++) {
        const Application *own = pair->sides[side];
        for (size_t i = 0; own && i < own->result.objects.count; i++, arena_reset(&scratch))
            if (own->result.objects.items[i].has_unknowns)
                search_object(&search, &own->result.objects.items[i], side,
                              tree_of(account, pair, !side));
    }
    for (size_t i = 0; i < search.names.count; i++) {
        const char *name = search.names.items[i];
        const char *reason =
            arena_format(&account->arena, "its effect depends on the value of ${%s}", name).data;
        bool is_blamed = blame_variable(account, pair, OLDER, name, reason);
        if (!blame_variable(account, pair, NEWER, name, reason) && !is_blamed)
            account_add_change(account, counterparts_newest(pair), reason);
    }
    free(search.names.items);
    arena_free(&scratch);
}

void doubts_raise(Account *account, const Counterparts *pair) {
    doubt_unrendered(account, pair);
    doubt_variables(account, pair);
    for (size_t side = 0; side < REVISION_COUNT; side++)
        for (size_t i = 0; i < notes_of(pair, side)->charts.count; i++)
            doubt_chart(account, pair, side, &notes_of(pair, side)->charts.items[i]);
}
