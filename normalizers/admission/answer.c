#include "normalizers/admission/answer.h"

#include "normalizers/admission/stand_in.h"
#include "normalizers/canon/crds.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/substituted.h"
#include "src/base/escape.h"
#include "src/diff/tree.h"
#include "src/match/path.h"
#include "src/read/manifest.h"

enum { ROUNDS = 2, DATE_SIZE = sizeof "2000-01-01" - 1, MOST_PATHS_NAMED = 3 };

bool answer_name_is_fixed(const Value *object) {
    return crds_is_definition(object) ||
           text_is(manifest_group(map_text(object, "apiVersion")), "apiregistration.k8s.io");
}

static const char *reason_not_to_ask(const Value *object) {
    if (map_dig(object, "sops.mac"))
        return "the server was not asked, because the object is encrypted; see --decrypt";
    if (answer_name_is_fixed(object))
        return "the server was not asked, because this kind cannot be created under another name";
    return NULL;
}

bool answer_is_secret(const Answer *answer, const Site *site) {
    const Value *secrets = answer->origin ? answer->origin->secrets : NULL;
    return site->value && (conceal_touches(site) || substituted_are_in(secrets, site->value));
}

/* The server and its webhooks may quote the values that they object to. */
static const char *describe_refusal(Arena *arena, const Answer *answer, const DryRun *run) {
    if (!answer_is_secret(answer, &(Site){.value = (Value *)run->object}))
        return arena_format(arena, "the server refused a dry run of creating it as %s: %s",
                            manifest_name(run->object).data, run->refusal)
            .data;
    if (!text_contains(text_of(run->refusal), " cannot create resource "))
        return "the server refused a dry run of creating it, for a reason that may quote a secret "
               "value";
    Text reason = substituted_hide(arena, answer->origin ? answer->origin->secrets : NULL,
                                   text_of(run->refusal));
    return arena_format(arena, "the server refused a dry run of creating it: %s", reason.data).data;
}

bool answer_normalize(const Answer *answer, const Value *object, Canon *canon, Policy *policy,
                      Arena *arena, Error *error) {
    policy->namespace = answer->namespace;
    canon_open(canon, policy, arena, value_copy(arena, object), (Location){"the dry run", 0, 0},
               error);
    return canon_normalize(canon);
}

/* A look at one answer, for the values that will be others next time. */
typedef struct {
    Answer *answer;
    Arena *arena;
    const char *today;
} Scan;

bool answer_path_is_within(Text path, Text outer) {
    return path.size >= outer.size && text_equal((Text){path.data, outer.size}, outer) &&
           (path.size == outer.size || strchr(".[", path.data[outer.size]));
}

static bool overlap(Text a, Text b) {
    return answer_path_is_within(a, b) || answer_path_is_within(b, a);
}

bool answer_is_unstable(const Answer *answer, Text path) {
    for (size_t i = 0; i < answer->unstable->count; i++)
        if (overlap(path, value_text(answer->unstable->items[i])))
            return true;
    return false;
}

static void add_unstable(const Scan *scan, const Site *site) {
    Value *unstable = scan->answer->unstable;
    Value *item = value_new_string(scan->arena, conceal_path(scan->arena, site, NULL));
    for (size_t i = 0; i < unstable->count; i++)
        if (value_equal(unstable->items[i], item))
            return;
    list_append(scan->arena, unstable, item);
}

static void note_difference(void *context, const Difference *difference) {
    if (difference->a->value)
        add_unstable(context, difference->a);
}

static void find_today(const Scan *scan, const Site *site) {
    if (text_contains(value_text(site->value), scan->today))
        add_unstable(scan, site);
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        find_today(scan, &child);
    }
}

/* Two dry runs a second apart see the same date. */
static void note_dates(void *context, const Difference *difference) {
    if (!difference->is_reorder)
        find_today(context, difference->b);
}

static bool find_unstable(const Engine *engine, Scan *scan, const Value *second, Error *error) {
    const Answer *answer = scan->answer;
    const Value *objects[] = {answer->desired, answer->stored, second};
    Canon forms[COUNT_OF(objects)];
    Policy policy = engine_policy(engine, PROFILE_AS_WRITTEN);
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        if (!answer_normalize(answer, objects[i], &forms[i], &policy, scan->arena, error))
            return false;
    tree_diff(scan->arena, &forms[1].root, &forms[2].root, note_difference, scan);
    if (*scan->today)
        tree_diff(scan->arena, &forms[0].root, &forms[1].root, note_dates, scan);
    return true;
}

static bool take_reply(const Engine *engine, Answer *answer, const DryRun *run, Arena *arena,
                       Error *error) {
    if (!run->stored) {
        answer->stored = NULL;
        answer->refusal = describe_refusal(arena, answer, run);
        return true;
    }
    Text created = value_text(map_dig(run->stored, "metadata.creationTimestamp"));
    Scan scan = {answer, arena, arena_text(arena, text_clip(created, DATE_SIZE)).data};
    Text namespace = manifest_namespace(run->stored);
    answer->namespace = namespace.size ? namespace.data : NULL;
    stand_in_undo(arena, run->stored, run->object, answer->desired);
    if (answer->stored)
        return find_unstable(engine, &scan, run->stored, error);
    answer->stored = run->stored;
    return true;
}

bool answers_get(const Engine *engine, const ApiServer *server, Answer *answers, size_t count,
                 Arena *arena, Error *error) {
    DryRun *runs = arena_array(arena, count, sizeof *runs);
    for (Answer *answer = answers; answer != END_OF(answers, count); answer++) {
        const char *own = answer->origin ? answer->origin->namespace : NULL;
        answer->namespace = own && *own ? own : engine_namespace(engine);
        answer->refusal = reason_not_to_ask(answer->desired);
        answer->unstable = value_new(arena, VALUE_LIST);
    }
    bool ok = true;
    for (unsigned round = 0; ok && round < ROUNDS; round++) {
        size_t asked = 0;
        for (const Answer *answer = answers; answer != END_OF(answers, count); answer++)
            if (!answer->refusal)
                runs[asked++] = (DryRun){
                    .object = stand_in_make(arena, answer->desired, answer->namespace, round)};
        ok = !asked || server->create(server->context, runs, asked, arena, error);
        const DryRun *run = runs;
        for (Answer *answer = answers; ok && answer != END_OF(answers, count); answer++)
            ok = answer->refusal || take_reply(engine, answer, run++, arena, error);
    }
    return ok;
}

typedef struct {
    Value *found, *parent;
} Place;

static void note_place(void *context, const Site *site, bool picked) {
    if (picked)
        *(Place *)context = (Place){site->value, site->parent->value};
}

static Place find_place(const Value *object, Text path, Arena *arena) {
    Place place = {0};
    Path parsed;
    Error unparsed;
    if (path_parse(&parsed, path, arena, &unparsed))
        path_visit(parsed, &(Site){.value = (Value *)object}, (PathVisitor){note_place, &place},
                   arena);
    return place;
}

const Value *answer_find(const Value *object, Text path, Arena *arena) {
    return find_place(object, path, arena).found;
}

bool answer_revert(Answer *answer, Text path, Arena *arena) {
    Place place = find_place(answer->stored, path, arena);
    const Value *wanted = answer_find(answer->desired, path, arena);
    if (place.found && wanted) {
        *place.found = *value_copy(arena, wanted);
    } else if (place.found) {
        place.found->marks |= MARK_GONE;
        value_sweep(place.parent);
    }
    return place.found != NULL;
}

void answer_write_remark(Buffer *out, const Answer *answer) {
    size_t count = list_count(answer->unstable);
    if (answer->refusal) {
        escape_line(out, text_of(answer->refusal));
        return;
    }
    Arena arena = {0};
    for (size_t i = 0; i < count && i < MOST_PATHS_NAMED; i++) {
        buffer_put(out, i ? ", " : "the server gives another value each time for ");
        buffer_add(out, substituted_hide(&arena, answer->origin ? answer->origin->secrets : NULL,
                                         value_text(answer->unstable->items[i])));
    }
    arena_free(&arena);
    if (count > MOST_PATHS_NAMED)
        buffer_format(out, " and %zu more", count - MOST_PATHS_NAMED);
}
