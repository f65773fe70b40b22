#include "normalizers/compare/sides.h"

typedef struct {
    Sides *sides;
    Side *side;
    Recorder recorder;
} Reader;

static Reader reader_of(Sides *sides, Side *side) {
    return (Reader){
        sides, side, {sides->comparison, side->input, sides->policy, sides->by_cluster}};
}

static bool write_record(void *context, Task *task) {
    const Reader *reader = context;
    const Comparison *comparison = reader->sides->comparison;
    if (comparison->substitute && reader->side == &reader->sides->baseline)
        comparison->substitute(comparison->context, task);
    return record_write(&reader->recorder, task);
}

static bool take_record(void *context, Text bytes, Error *error) {
    const Reader *reader = context;
    Sides *sides = reader->sides;
    Side *side = reader->side;
    ObjectRecord record = record_read(bytes);
    if (side == &sides->candidate && sides->meet_candidate &&
        !sides->meet_candidate(sides->context, &record, error))
        return false;
    ObjectRecord *kept = record_keep(&side->arena, &record, true);
    side->read_count++;
    side->live_count += record.is_live;
    if (record.is_builtin)
        return side_add(side, kept, error);
    VECTOR_PUSH(side->custom) = kept;
    return true;
}

static bool read_side(Sides *sides, Side *side, const ComparisonInput *input, Error *error) {
    side->input = input;
    Reader reader = reader_of(sides, side);
    Stream stream = sides->comparison->stream;
    stream.filter = sides->filter;
    stream.transform = write_record;
    stream.deliver = take_record;
    stream.idle = NULL;
    stream.context = &reader;
    return stream_files(&stream, input->files, error);
}

/* Adds the input's clusters to the table, and returns whether any has a name. */
static bool list_clusters(const ComparisonInput *input, Table *clusters) {
    bool names_any = false;
    for (size_t i = 0; i < input->files->count; i++) {
        const Origin *origin = input->files->items[i].origin;
        Text name = text_of(origin && origin->cluster ? origin->cluster : "");
        names_any |= name.size > 0;
        if (origin)
            table_put(clusters, name, clusters);
    }
    return names_any;
}

/* A file of live objects does not say which cluster it is from. It is taken for the destination
 * that the baseline names, if there is only one. */
static void survey_clusters(Sides *sides) {
    const Comparison *comparison = sides->comparison;
    Table clusters = {0};
    list_clusters(&comparison->baseline, &clusters);
    bool candidate_names_any = list_clusters(&comparison->candidate, &clusters);
    size_t named = clusters.count - (table_get(&clusters, text_of("")) != NULL);
    sides->by_cluster = candidate_names_any || comparison->candidate.is_from_git || named > 1;
    sides->has_several_clusters = clusters.count > 1;
    table_free(&clusters);
}

bool sides_read(Sides *sides, Error *error) {
    survey_clusters(sides);
    return read_side(sides, &sides->baseline, &sides->comparison->baseline, error) &&
           read_side(sides, &sides->candidate, &sides->comparison->candidate, error);
}

bool sides_file_custom(Sides *sides, bool are_revisions, Error *error) {
    Side *both[] = {&sides->baseline, &sides->candidate};
    Table kinds = {0};
    sides->crds = (CrdScopes){.given = sides->policy.crds, .needs_agreement = are_revisions};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        for (size_t j = 0; j < both[i]->custom.count; j++)
            table_put(&kinds, both[i]->custom.items[j]->custom_kind, &kinds);
    for (size_t i = 0; i < COUNT_OF(both); i++)
        side_share_crds(both[i], &kinds, &sides->crds);
    table_free(&kinds);
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(both); i++) {
        Reader reader = reader_of(sides, both[i]);
        ok = side_add_custom(both[i], &reader.recorder, &sides->crds, error);
    }
    return ok;
}

static bool has_failure(const ComparisonInput *input) {
    for (size_t i = 0; input->omissions && i < input->omissions->count; i++)
        if (input->omissions->items[i].kind == OMISSION_FAILED)
            return true;
    return false;
}

bool sides_check_not_empty(const Sides *sides, bool shows_difference, Error *error) {
    const Comparison *comparison = sides->comparison;
    const Side *both[] = {&sides->baseline, &sides->candidate};
    if (comparison->may_be_empty || has_failure(both[0]->input) || has_failure(both[1]->input))
        return true;
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        const char *name = both[i]->input->name;
        Error warning;
        if (both[i]->read_count)
            continue;
        if (!shows_difference)
            return fail(error, "%s: holds no objects, so nothing was compared", name);
        fail(&warning, "%s: warning: holds no objects", name);
        comparison->stream.warn(warning.message);
    }
    return true;
}

void sides_free(Sides *sides) {
    crd_scopes_free(&sides->crds);
    side_free(&sides->baseline);
    side_free(&sides->candidate);
}
