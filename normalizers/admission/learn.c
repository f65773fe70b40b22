/* A rule file of what a cluster does to some manifests. A webhook may choose its objects by
 * anything, so a rule selects by name just those that it was seen to change. Everything is gathered
 * in maps, whose keys are in order, so the file does not depend on the order of the input. */
#include "normalizers/admission/facts.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/substituted.h"
#include "src/base/escape.h"
#include "src/read/manifest.h"
#include "src/value/pack.h"
#include "src/write/json.h"
#include "src/write/yaml.h"

#include <stdlib.h>

static const char header[] =
    "# What one cluster's CRDs and admission do to a set of manifests. Pass it to --rules.\n"
    "# Written by kubectl canon learn; run that again when the cluster or the manifests change.\n";

typedef struct {
    Arena arena;
    VECTOR(Answer) answers;
    Value *scopes; /* for each selector, its facts, each with the names that it holds for */
    Value *unsaid; /* its keys are lines about what has no rule */
    Value *api_versions;
    Value *live; /* the live objects, by key_of */
} Learner;

static void add_key(Arena *arena, Value *set, Text key) {
    map_put(arena, set, key, value_new(arena, VALUE_NULL));
}

/* The result is the origin's address, and then the packed object. */
static bool pack_object(void *context, Task *task) {
    (void)context;
    buffer_add(task->out, (Text){(const char *)&task->file->origin, sizeof(Origin *)});
    value_pack(task->out, task->object);
    return true;
}

/* An object with no name never has a live counterpart. */
static bool add_question(void *context, Text bytes, Error *error) {
    (void)error;
    Learner *learner = context;
    Answer answer = {.desired = value_unpack(&learner->arena, bytes.data + sizeof(Origin *))};
    memcpy((void *)&answer.origin, bytes.data, sizeof(Origin *));
    add_key(&learner->arena, learner->api_versions, map_text(answer.desired, "apiVersion"));
    if (manifest_name(answer.desired).size && !answer_name_is_fixed(answer.desired))
        VECTOR_PUSH(learner->answers) = answer;
    return true;
}

static Text key_of(Arena *arena, const Value *object, Text namespace) {
    return arena_format(arena, "%.*s/%s/%s/%s",
                        TEXT_ARGS(manifest_group(map_text(object, "apiVersion"))),
                        map_text(object, "kind").data, namespace.data, manifest_name(object).data);
}

static bool add_live(void *context, Text bytes, Error *error) {
    (void)error;
    Learner *learner = context;
    Value *object = value_unpack(&learner->arena, bytes.data + sizeof(Origin *));
    map_put(&learner->arena, learner->live,
            key_of(&learner->arena, object, manifest_namespace(object)), object);
    return true;
}

/* Gathering */

static void add_unsaid(Learner *learner, const Answer *answer, Text path, const char *reason) {
    Value *object = value_copy(&learner->arena, answer->desired);
    if (answer->namespace && !manifest_namespace(object).size)
        map_put_text(&learner->arena, map_get(object, "metadata"), "namespace",
                     text_of(answer->namespace));
    Buffer line = {0};
    const Value *secrets = answer->origin ? answer->origin->secrets : NULL;
    path = substituted_hide(&learner->arena, secrets, path);
    conceal_write_identity(&line, object, secrets);
    buffer_format(&line, "%s%.*s: ", path.size ? " " : "", TEXT_ARGS(path));
    escape_line(&line, text_of(reason));
    add_key(&learner->arena, learner->unsaid, buffer_text(&line));
    buffer_free(&line);
}

static void write_member(Buffer *out, const char *before, Text value, const char *after) {
    Arena arena = {0};
    buffer_put(out, before);
    yaml_write_inline(out, value_new_string(&arena, value));
    buffer_put(out, after);
    arena_free(&arena);
}

/* The start of each rule for objects of this kind and namespace. */
static Text selector_of(Arena *arena, const Answer *answer) {
    Text api_version = map_text(answer->desired, "apiVersion");
    Text group = manifest_group(api_version);
    Buffer out = {0};
    write_member(&out, "- group: ", group, "\n");
    write_member(&out, "  kind: ", map_text(answer->desired, "kind"), "\n");
    write_member(&out, "  versions: [", text_from(api_version, group.size + (group.size > 0)),
                 "]\n");
    if (answer->namespace)
        write_member(&out, "  namespace: ", text_of(answer->namespace), "\n");
    return arena_take(arena, &out);
}

static void add_fact(Learner *learner, const Answer *answer, Fact fact) {
    Arena *arena = &learner->arena;
    Buffer key = {0};
    buffer_format(&key, "%d %s ", fact.kind, fact.path.data);
    json_write(&key, fact.value);
    Value *scope = map_ensure(arena, learner->scopes, selector_of(arena, answer).data);
    Value *entry = map_ensure(arena, scope, buffer_string(&key));
    buffer_free(&key);
    map_put(arena, entry, text_of("kind"), value_new_int(arena, fact.kind));
    map_put_text(arena, entry, "path", fact.path);
    map_put(arena, entry, text_of("value"), value_copy(arena, fact.value));
    add_key(arena, map_ensure(arena, entry, "names"), manifest_name(answer->desired));
}

/* A rule would have to spell it out. */
static bool is_named_by_secret(Arena *arena, const Answer *answer, Text path) {
    Text names[] = {path, manifest_name(answer->desired),
                    text_of(answer->namespace ? answer->namespace : "")};
    for (size_t i = 0; answer->origin && i < COUNT_OF(names); i++)
        if (!text_equal(substituted_hide(arena, answer->origin->secrets, names[i]), names[i]))
            return true;
    return false;
}

static bool gather(const Engine *engine, Learner *learner, Error *error) {
    Facts facts = {0};
    size_t answered = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < learner->answers.count; i++, facts.count = 0) {
        const Answer *answer = &learner->answers.items[i];
        answered += answer->stored != NULL;
        if (!answer->stored)
            add_unsaid(learner, answer, text_of(""), answer->refusal);
        const Value *live =
            map_find(learner->live, key_of(&learner->arena, answer->desired,
                                           text_of(answer->namespace ? answer->namespace : "")));
        ok = (!answer->stored || facts_find(engine, answer, &facts, &learner->arena, error)) &&
             (!live || facts_find_added(engine, answer, live, &facts, &learner->arena, error));
        for (const Fact *fact = facts.items; fact != END_OF(facts.items, facts.count); fact++)
            if (fact->kind == FACT_UNSAID)
                add_unsaid(learner, answer, fact->path, fact->value->string);
            else if (is_named_by_secret(&learner->arena, answer, fact->path))
                add_unsaid(learner, answer, fact->path, "its name holds a secret value");
            else
                add_fact(learner, answer, *fact);
    }
    free(facts.items);
    return ok && (answered || !learner->answers.count ||
                  fail(error, "the server answered for no object; %s",
                       learner->unsaid->members->key.data));
}

/* Writing */

static void write_indented(Buffer *out, const Value *value, const char *indent) {
    Buffer block = {0};
    yaml_write(&block, value);
    for (Text rest = buffer_text(&block); rest.size;) {
        Text line = text_split(&rest, '\n');
        buffer_format(out, "%s%.*s\n", line.size ? indent : "", TEXT_ARGS(line));
    }
    buffer_free(&block);
}

/* How a rule selects objects by these names. */
static Text names_selector(Arena *arena, const Value *names) {
    Buffer glob = {0};
    Buffer out = {0};
    for (size_t i = 0; i < names->count; i++) {
        buffer_char(&glob, i ? ',' : '{');
        buffer_add(&glob, facts_escape(arena, names->members[i].key));
    }
    buffer_char(&glob, '}');
    if (names->count == 1)
        write_member(&out, "  name: ", names->members->key, "\n");
    else
        write_member(&out, "  when: {.metadata.name: ", buffer_text(&glob), "}\n");
    Text selector = arena_text(arena, buffer_text(&out));
    buffer_free(&glob);
    buffer_free(&out);
    return selector;
}

/* Facts that hold for the same objects share a rule. */
static void write_scope(Buffer *out, Arena *arena, const Member *scope) {
    static const char *const keys[] = {
        [FACT_DEFAULT] = "  defaults:  # what the server gives where git says nothing\n",
        [FACT_OVERWRITTEN] = "  overwritten:  # what the server stores for one value of git's\n",
        [FACT_APPENDED] =
            "  appended:  # review these: a controller wrote them, or wrote back an edit\n",
        [FACT_FILLED] =
            "  filled:  # review these: a controller wrote them, or wrote back an edit\n",
    };
    Value *rules = value_new(arena, VALUE_MAP);
    for (size_t i = 0; i < scope->value->count; i++) {
        const Value *fact = scope->value->members[i].value;
        Value *rule = map_ensure(arena, rules, names_selector(arena, map_get(fact, "names")).data);
        int64_t kind = map_get(fact, "kind")->integer;
        Value *paths = map_ensure(arena, rule, keys[kind]);
        if (kind == FACT_APPENDED || kind == FACT_FILLED)
            list_append(arena, map_ensure_list(arena, paths, map_text(fact, "path").data),
                        map_get(fact, "value"));
        else
            map_put(arena, paths, map_text(fact, "path"), map_get(fact, "value"));
    }
    for (const Member *rule = rules->members; rule != END_OF(rules->members, rules->count);
         rule++) {
        buffer_format(out, "%s%s", scope->key.data, rule->key.data);
        for (size_t i = 0; i < rule->value->count; i++) {
            buffer_add(out, rule->value->members[i].key);
            write_indented(out, rule->value->members[i].value, "    ");
        }
    }
}

/* Copies of the CRDs, with only the versions that the manifests use. */
static Value *crds_in_use(Learner *learner, const Value *crds) {
    Arena *arena = &learner->arena;
    Value *copies = crds ? value_copy(arena, crds) : NULL;
    for (size_t i = 0; i < list_count(copies); i++) {
        Text group = value_text(map_dig(copies->items[i], "spec.group"));
        Value *versions = map_dig(copies->items[i], "spec.versions");
        for (size_t j = 0; j < list_count(versions); j++) {
            Text name = map_text(versions->items[j], "name");
            if (!map_find(learner->api_versions,
                          arena_format(arena, "%s/%s", group.data, name.data)))
                versions->items[j]->marks |= MARK_GONE;
        }
        if (versions)
            value_sweep(versions);
    }
    return copies;
}

static bool write_file(Learner *learner, const LearnOptions *options, Buffer *out, Error *error) {
    Buffer from_crds = {0};
    bool ok = engine_write_crd_rules(&(EngineOptions){.crds = crds_in_use(learner, options->crds)},
                                     &from_crds, error);
    Text crd_rules = buffer_text(&from_crds);
    text_split(&crd_rules, '\n'); /* the line "rules:" */
    buffer_put(out, header);
    buffer_put(out, crd_rules.size || learner->scopes->count ? "rules:\n" : "rules: []\n");
    buffer_put(out, crd_rules.size ? "\n# From the cluster's CRDs.\n" : "");
    buffer_add(out, crd_rules);
    buffer_free(&from_crds);

    buffer_put(out, learner->scopes->count
                        ? "\n# From dry runs of creating each object, and from the live ones.\n"
                        : "");
    for (size_t i = 0; i < learner->scopes->count; i++)
        write_scope(out, &learner->arena, &learner->scopes->members[i]);
    buffer_put(out, learner->unsaid->count ? "\n# No rule covers these.\n" : "");
    for (size_t i = 0; i < learner->unsaid->count; i++) {
        const char *line = learner->unsaid->members[i].key.data;
        buffer_format(out, "#   %s\n", line);
        options->stream.warn(arena_format(&learner->arena, "no rule for %s", line).data);
    }
    return ok;
}

bool engine_learn(const Engine *engine, const LearnOptions *options, Buffer *out, Error *error) {
    Learner learner = {0};
    learner.scopes = value_new(&learner.arena, VALUE_MAP);
    learner.unsaid = value_new(&learner.arena, VALUE_MAP);
    learner.api_versions = value_new(&learner.arena, VALUE_MAP);
    Stream stream = options->stream;
    stream.transform = pack_object;
    stream.deliver = add_question;
    stream.context = &learner;
    Stream live = stream;
    live.deliver = add_live;
    learner.live = value_new(&learner.arena, VALUE_MAP);
    bool ok = stream_files(&stream, options->manifests, error) &&
              stream_files(&live, options->live, error) &&
              answers_get(engine, options->server, learner.answers.items, learner.answers.count,
                          &learner.arena, error) &&
              gather(engine, &learner, error) && write_file(&learner, options, out, error);
    free(learner.answers.items);
    arena_free(&learner.arena);
    return ok;
}
