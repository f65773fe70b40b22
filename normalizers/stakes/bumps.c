/* The images and charts that move, what merely follows from that, and whether it is all there is.
 */
#include "normalizers/stakes/stakes.h"
#include "src/scalar/semver.h"
#include "src/value/pack.h"

#define DIGITS "0123456789"
#define HEX DIGITS "abcdef"
#define TAG_BYTES DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.-:@"

enum { LONGEST_MAJOR = 4, SHORTEST_CHECKSUM = 8 };

typedef struct {
    Assessment *assessment;
    Table moved; /* see note_move */
    bool has_other_change;
} Bumps;

/* Each side of a change that has a meaning holds a string, unless that is hidden. */
static Text side_text(const Change *change, SideId side) {
    return value_text(change->sides[side].value);
}

static bool is_all(Text text, const char *bytes) {
    return text.size && strspn(text.data, bytes) >= text.size;
}

/* A version or a range, from its first digit on. */
static Text without_prefix(Text version) {
    return text_from(version, strspn(version.data, "v^~>= "));
}

static bool is_version(Text text) {
    Text rest = without_prefix(text);
    size_t digits = strspn(rest.data, DIGITS);
    return digits && (digits >= rest.size || rest.data[digits] == '.');
}

/* Empty for what is more likely a date, a build or a commit. */
static Text major_of(Text version) {
    Text rest = without_prefix(version);
    size_t digits = strspn(rest.data, DIGITS);
    bool is_number = digits <= LONGEST_MAJOR && strchr(".-@", rest.data[digits]);
    return (Text){rest.data, is_number ? digits : 0};
}

static bool is_major(Text from, Text to) {
    return major_of(from).size && major_of(to).size && !text_equal(major_of(from), major_of(to));
}

/* A label has the version without a tag's `v`, variant or digest. */
static Text versions_key(Bumps *bumps, Subject subject, Text from, Text to) {
    from = without_prefix(from);
    to = without_prefix(to);
    return arena_format(&bumps->assessment->arena, "%s\n%.*s\n%.*s",
                        assessment_application(bumps->assessment, subject).data,
                        (int)strcspn(from.data, "-+_@"), from.data, (int)strcspn(to.data, "-+_@"),
                        to.data);
}

static Text chart_key(Bumps *bumps, Subject subject) {
    return versions_key(bumps, subject, text_of("chart"), text_of("chart"));
}

/* Remembers that something moves in the application, between which versions, and if a chart does.
 */
static void note_move(Bumps *bumps, const Move *move) {
    table_put(&bumps->moved, assessment_application(bumps->assessment, move->subject), bumps);
    table_put(
        &bumps->moved,
        versions_key(bumps, move->subject, move->versions[SIDE_FROM], move->versions[SIDE_TO]),
        bumps);
    if (move->kind == MOVE_CHART)
        table_put(&bumps->moved, chart_key(bumps, move->subject), bumps);
}

static Text keep(Bumps *bumps, Text text) {
    Assessment *assessment = bumps->assessment;
    return describe_name(&assessment->report->arena, arena_text(&assessment->arena, text).data);
}

static Move *add_move(Bumps *bumps, MoveKind kind, Subject subject, Text name, Text from, Text to) {
    Move move = {kind, subject, keep(bumps, name),
                 .versions = {keep(bumps, from), keep(bumps, to)}};
    move.is_major = is_major(move.versions[SIDE_FROM], move.versions[SIDE_TO]);
    note_move(bumps, &move);
    Move *added = &VECTOR_PUSH(bumps->assessment->report->moves);
    *added = move;
    return added;
}

/* Leaves the tag, the digest or both in `reference`. */
static Text take_repository(Text *reference) {
    Text name = {reference->data, strcspn(reference->data, "@")};
    const char *slash = text_last(name, '/');
    const char *last = slash ? slash : name.data;
    name.size = (size_t)(last - name.data) + strcspn(last, ":@");
    *reference =
        name.size == reference->size ? text_of("latest") : text_from(*reference, name.size + 1);
    return name;
}

/* Each add_ function returns whether the change is a move within one repository. */
static bool add_image(Bumps *bumps, Subject subject, const Change *change) {
    Text from = side_text(change, SIDE_FROM);
    Text to = side_text(change, SIDE_TO);
    Text old_name = take_repository(&from);
    Text name = take_repository(&to);
    bool is_same = text_equal(old_name, name);
    Move *move = add_move(bumps, MOVE_IMAGE, subject, name, from, to);
    if (!is_same) {
        move->versions[SIDE_FROM] = keep(bumps, side_text(change, SIDE_FROM));
        move->is_replaced = true;
        move->is_major = false;
    }
    return is_same && is_all(from, TAG_BYTES) && is_all(to, TAG_BYTES);
}

/* Leaves the version of a label such as `my-chart-1.2.0_build`, and returns the name. */
static Text take_chart_name(Arena *arena, Text *label) {
    char *spelled = (char *)arena_text(arena, *label).data;
    for (char *at = spelled; (at = strchr(at, '_'));)
        *at = '+';
    for (const char *at = spelled; (at = strchr(at, '-')); at++) {
        if (!semver_is_exact(text_of(at + 1)))
            continue;
        Text name = {label->data, (size_t)(at - spelled)};
        *label = text_of(at + 1);
        return name;
    }
    return text_of("");
}

/* Helm's label is all that rendered objects tell of their chart. */
static bool add_chart_label(Bumps *bumps, Subject subject, const Change *change) {
    Text from = side_text(change, SIDE_FROM);
    Text to = side_text(change, SIDE_TO);
    Text name = take_chart_name(&bumps->assessment->arena, &from);
    if (!(text_ends(change->path, "chart") || text_ends(change->path, "chart\"]")) || !name.size ||
        !text_equal(name, take_chart_name(&bumps->assessment->arena, &to)))
        return false;
    subject.identity.size = subject.file.size = 0;
    add_move(bumps, MOVE_CHART, subject, name, from, to);
    return true;
}

static bool add_version(Bumps *bumps, Subject subject, const Change *change) {
    Text from = side_text(change, SIDE_FROM);
    Text to = side_text(change, SIDE_TO);
    bool is_move = change->meaning == MEANING_TAG
                       ? is_all(from, TAG_BYTES) && is_all(to, TAG_BYTES)
                       : (is_version(from) && is_version(to)) ||
                             (text_starts(from, "sha256:") && text_starts(to, "sha256:"));
    MoveKind kind = change->meaning == MEANING_TAG     ? MOVE_IMAGE
                    : change->meaning == MEANING_CHART ? MOVE_CHART
                                                       : MOVE_SOURCE;
    /* An operator's object may give the version of its image once more. */
    bool is_listed = kind == MOVE_IMAGE && !change->versioned.size &&
                     table_get(&bumps->moved, versions_key(bumps, subject, from, to));
    if (is_move && !is_listed)
        add_move(bumps, kind, subject,
                 change->versioned.size ? change->versioned : subject.identity, from, to);
    return is_move;
}

static bool add_change(Bumps *bumps, Subject subject, const Change *change) {
    if (!side_text(change, SIDE_FROM).size || !side_text(change, SIDE_TO).size ||
        change->is_encrypted)
        return false;
    bool is_move = false;
    if (change->meaning == MEANING_IMAGE)
        is_move = add_image(bumps, subject, change);
    else if (change->meaning == MEANING_VERSION_LABEL)
        is_move = add_chart_label(bumps, subject, change);
    else if (change->meaning >= MEANING_TAG && change->meaning <= MEANING_SOURCE)
        is_move = add_version(bumps, subject, change);
    return is_move && !change->sides[SIDE_FROM].is_masked && !change->sides[SIDE_TO].is_masked;
}

static bool follows(Bumps *bumps, Subject subject, const Change *change) {
    Text from = side_text(change, SIDE_FROM);
    Text to = side_text(change, SIDE_TO);
    if (change->meaning == MEANING_CHECKSUM)
        return from.size >= SHORTEST_CHECKSUM && from.size == to.size && is_all(from, HEX) &&
               is_all(to, HEX) &&
               table_get(&bumps->moved, assessment_application(bumps->assessment, subject));
    return from.size && to.size &&
           (table_get(&bumps->moved, versions_key(bumps, subject, from, to)) ||
            (is_version(from) && is_version(to) &&
             table_get(&bumps->moved, chart_key(bumps, subject))));
}

static bool uses_source(const Value *declaration, const Value *source) {
    static const char *const fields[] = {"spec.sourceRef", "spec.chartRef",
                                         "spec.chart.spec.sourceRef"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const Value *reference = map_dig(declaration, fields[i]);
        if (text_equal(map_text(reference, "kind"), map_text(source, "kind")) &&
            text_equal(map_text(reference, "name"), manifest_name(source)))
            return true;
    }
    return false;
}

/* Whether the report holds all that a new version in this object brings about. That takes the
 * objects of the application that it defines, or of all that take their manifests from it. */
static bool is_seen_through(Assessment *assessment, const ObjectRecord *record, Meaning meaning) {
    if (record->is_builtin)
        return true;
    const Value *object = value_unpack(&assessment->arena, record->packed.data);
    if (deployer_of(object)->kind)
        return declared_is_rendered(assessment,
                                    declared_by_record(assessment, SIDE_TO, record, object));
    if (meaning != MEANING_CHART && meaning != MEANING_SOURCE)
        return true;
    const Declarations *new = &assessment->declared[SIDE_TO];
    bool is_used = false;
    for (size_t i = 0; i < new->all.count; i++) {
        if (!uses_source(new->all.items[i]->declaration, object))
            continue;
        if (!declared_is_rendered(assessment, new->all.items[i]))
            return false;
        is_used = true;
    }
    return is_used;
}

static bool may_follow(const Change *change) {
    return change->meaning == MEANING_VERSION_LABEL || change->meaning == MEANING_CHECKSUM;
}

static void find_moves(Bumps *bumps, Drift *drift) {
    bumps->has_other_change |= !drift->change_count;
    for (size_t i = 0;
         drift->rename && drift->state == STATE_ADDED && i < drift->rename->change_count; i++)
        add_change(bumps, drift->subject, &drift->rename->changes[i]);
    for (size_t i = 0; i < drift->change_count; i++) {
        Change *change = &drift->changes[i];
        bool is_move = add_change(bumps, drift->subject, change);
        if (may_follow(change))
            change->follows_bump = is_move;
        else if (!bumps->has_other_change)
            bumps->has_other_change =
                !is_move ||
                !is_seen_through(bumps->assessment, drift->records[SIDE_TO], change->meaning);
    }
}

static void find_followers(Bumps *bumps, Drift *drift) {
    for (size_t i = 0; i < drift->change_count; i++) {
        Change *change = &drift->changes[i];
        if (!may_follow(change) || change->follows_bump)
            continue;
        change->follows_bump = follows(bumps, drift->subject, change);
        bumps->has_other_change |= !change->follows_bump;
    }
}

static Text label_key(Arena *arena, Text key, Text value) {
    return arena_format(arena, "%.*s\n%.*s", TEXT_ARGS(key), TEXT_ARGS(value));
}

/* Istio picks pods by the labels of `subsets`. */
static bool selects_any(Arena *arena, const Value *value, const Table *labels, bool is_selector) {
    const Value *values = is_selector ? map_get(value, "values") : NULL;
    bool selects = false;
    for (size_t i = 0; !selects && i < list_count(values); i++)
        selects = table_get(labels,
                            label_key(arena, map_text(value, "key"), value_text(values->items[i])));
    for (size_t i = 0; !selects && i < list_count(value); i++)
        selects = selects_any(arena, value->items[i], labels, is_selector);
    for (size_t i = 0; !selects && i < map_count(value); i++) {
        Text key = value->members[i].key;
        const Value *member = value->members[i].value;
        selects = (is_selector && table_get(labels, label_key(arena, key, value_text(member)))) ||
                  selects_any(arena, member, labels,
                              is_selector || text_ends(key, "elector") || text_is(key, "subsets"));
    }
    return selects;
}

/* Such a label takes its pods out of a Service or a policy, or into one. */
static bool moves_selected_label(Assessment *assessment) {
    const Report *report = assessment->report;
    const Side *new = assessment_side(assessment, SIDE_TO);
    Table labels = {0};
    Arena scratch = {0};
    bool selects = false;
    for (size_t i = 0; i < report->drifts.count; i++) {
        for (size_t j = 0; j < report->drifts.items[i].change_count; j++) {
            const Change *change = &report->drifts.items[i].changes[j];
            for (SideId side = 0; change->follows_bump && side < SIDE_COUNT; side++)
                table_put(
                    &labels,
                    label_key(&assessment->arena, change_last_key(change), side_text(change, side)),
                    &labels);
        }
    }
    for (size_t i = 0; labels.count && !selects && i < new->objects.count; i++) {
        const ObjectRecord *record = new->objects.items[i];
        selects =
            !record->is_definition &&
            selects_any(&scratch, value_unpack(&scratch, record->packed.data), &labels, false);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    table_free(&labels);
    return selects;
}

static bool has_new_failure(const ComparisonInput *input) {
    for (size_t i = 0; input->omissions && i < input->omissions->count; i++)
        if (input->omissions->items[i].kind == OMISSION_FAILED &&
            !input->omissions->items[i].is_untouched)
            return true;
    return false;
}

void assess_bumps(Assessment *assessment) {
    Report *report = assessment->report;
    const Comparison *comparison = assessment->sides->comparison;
    Bumps bumps = {.assessment = assessment};
    for (size_t i = 0; i < report->drifts.count; i++)
        find_moves(&bumps, &report->drifts.items[i]);
    for (size_t i = 0; i < report->drifts.count; i++)
        find_followers(&bumps, &report->drifts.items[i]);
    size_t harmless =
        report_count_stakes(report, STAKE_RESTART) + report_count_stakes(report, STAKE_HELD);
    report->is_routine =
        report->moves.count && !bumps.has_other_change && report->stakes.count == harmless &&
        !report_count_notes(report, NOTE_MOVED) && !has_new_failure(&comparison->baseline) &&
        !has_new_failure(&comparison->candidate) && !moves_selected_label(assessment);
    table_free(&bumps.moved);
}
