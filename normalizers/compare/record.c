#include "normalizers/compare/record.h"

#include "normalizers/canon/crds.h"
#include "normalizers/compare/autoscalers.h"
#include "normalizers/compare/excuse.h"
#include "normalizers/rules/rules.h"
#include "normalizers/secrets/conceal.h"
#include "src/base/escape.h"
#include "src/value/pack.h"

/* The bytes are the texts of an ObjectRecord in this order, each followed by a NUL, and then the
 * struct. */
#define TEXTS_OF(record)                                                                           \
    {                                                                                              \
        &(record).packed, &(record).custom_kind, &(record).scale_target,                           \
            &(record).sole_controller, &(record).folder, &(record).identity, &(record).key         \
    }

/* The kinds of `extensions` moved to other groups, and the server stores both as one. */
static Text lasting_group(const Canon *canon) {
    if (!text_is(canon->group, "extensions"))
        return canon->group;
    if (text_is(canon->kind, "Ingress") || text_is(canon->kind, "NetworkPolicy"))
        return text_of("networking.k8s.io");
    return text_of(text_is(canon->kind, "PodSecurityPolicy") ? "policy" : "apps");
}

static void write_key(Buffer *out, const Canon *canon, Text cluster, Text folder) {
    Text name = canon_name(canon);
    Text prefix =
        name.size ? text_of("") : value_text(map_dig(canon->root.value, "metadata.generateName"));
    Text parts[] = {canon->kind, lasting_group(canon), cluster, folder, name, prefix};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        escape_line(out, parts[i]);
        buffer_char(out, '\0');
    }
    buffer_add(out, canon_namespace(canon));
}

static void write_custom_kind(Buffer *out, const Canon *canon, bool is_definition) {
    const Value *spec = map_get(canon->root.value, "spec");
    if (canon->builtin && !is_definition)
        return;
    buffer_add(out, is_definition ? map_text(spec, "group") : canon->group);
    buffer_char(out, '/');
    buffer_add(out, is_definition ? value_text(map_dig(spec, "names.kind")) : canon->kind);
}

/* Records the size of the text that began at `*start`, and begins the next. */
static void end_text(Buffer *out, size_t *start, Text *text) {
    text->size = out->size - *start;
    buffer_char(out, '\0');
    *start = out->size;
}

static Policy policy_for_file(const File *file, const Policy *base) {
    Policy policy = *base;
    if (file->origin && file->origin->namespace)
        policy.namespace = file->origin->namespace;
    return policy;
}

bool record_write(const Recorder *recorder, Task *task) {
    const Origin *origin = task->file->origin;
    Text cluster =
        text_of(recorder->by_cluster && origin && origin->cluster ? origin->cluster : "");
    Text folder = recorder->comparison->by_dir ? task->file->folder : text_of("");
    Policy policy = policy_for_file(task->file, &recorder->policy);
    Buffer *out = task->out;
    size_t start = out->size;
    Canon canon;
    canon_open(&canon, &policy, task->arena, task->object, task->location, task->error);
    canon.live = recorder->input->is_from_cluster || (canon.live && !recorder->input->is_from_git);
    if (recorder->input->is_from_cluster && !canon.builtin)
        policy.namespace = NULL; /* if it has none, its kind is cluster-scoped */
    ObjectRecord record = {
        .location = task->location,
        .file = task->file,
        .crds = policy.crds,
        .has_name = canon_name(&canon).size > 0,
        .is_live = canon.live,
        .has_managed_fields = list_count(canon.managed_fields) > 0,
        .is_builtin = canon.builtin,
        .is_definition = crds_is_definition(task->object),
        .why_generated = canon.live ? excuse_why_generated(task->object) : NULL,
        .selects_pods =
            canon_is(&canon, "", "Service") && map_count(map_dig(task->object, "spec.selector")),
        .has_empty_list = !canon.builtin && value_holds_empty(task->object, VALUE_LIST),
    };
    if (canon.live && !record.why_generated && rules_call_generated(&canon))
        record.why_generated = "a rule or a pack says so";
    value_pack(out, task->object);
    end_text(out, &start, &record.packed);
    write_custom_kind(out, &canon, record.is_definition);
    end_text(out, &start, &record.custom_kind);
    record.scales = autoscaler_write_target(out, task->object);
    end_text(out, &start, &record.scale_target);
    if (record.has_managed_fields && !record.why_generated && policy.profile->excuses)
        buffer_add(out, excuse_sole_controller(&canon));
    end_text(out, &start, &record.sole_controller);
    if (!canon_normalize(&canon))
        return false;
    record.lost_later_addition = canon.lost_later_addition;
    record.hash = hash_value(out, canon.root.value);
    record.namespace.size = canon_namespace(&canon).size;
    escape_line(out, folder);
    end_text(out, &start, &record.folder);
    conceal_write_identity(out, canon.root.value, NULL);
    end_text(out, &start, &record.identity);
    write_key(out, &canon, cluster, folder);
    end_text(out, &start, &record.key);
    buffer_add(out, (Text){(const char *)&record, sizeof record});
    return true;
}

static void find_namespace(ObjectRecord *record) {
    record->namespace.data = record->key.data + record->key.size - record->namespace.size;
}

ObjectRecord record_read(Text bytes) {
    ObjectRecord record;
    memcpy(&record, bytes.data + bytes.size - sizeof record, sizeof record);
    Text *texts[] = TEXTS_OF(record);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        texts[i]->data = bytes.data;
        bytes.data += texts[i]->size + 1;
    }
    find_namespace(&record);
    return record;
}

ObjectRecord *record_keep(Arena *arena, const ObjectRecord *record, bool with_packed) {
    ObjectRecord *copy = ARENA_NEW(arena, ObjectRecord);
    *copy = *record;
    copy->packed.size = with_packed ? record->packed.size : 0;
    Text *texts[] = TEXTS_OF(*copy);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_text(arena, *texts[i]);
    find_namespace(copy);
    return copy;
}

Policy record_policy(const ObjectRecord *record, const Policy *base) {
    Policy policy = policy_for_file(record->file, base);
    policy.crds = record->crds;
    return policy;
}

void record_open(const ObjectRecord *record, Canon *canon, const Policy *policy, Arena *arena,
                 Error *error) {
    canon_open(canon, policy, arena, value_unpack(arena, record->packed.data), record->location,
               error);
    canon->live = record->is_live;
}

static const Value *without_owners(Arena *arena, const ObjectRecord *record) {
    Value *object = value_unpack(arena, record->packed.data);
    map_take(map_get(object, "metadata"), "managedFields");
    return object;
}

bool record_same_but_for_owners(const ObjectRecord *a, const ObjectRecord *b) {
    Arena arena = {0};
    bool same = text_equal(a->packed, b->packed) ||
                value_equal(without_owners(&arena, a), without_owners(&arena, b));
    arena_free(&arena);
    return same;
}

Text record_key_part(const ObjectRecord *record, KeyPart part) {
    const char *at = record->key.data;
    for (KeyPart passed = 0; passed < part; passed++)
        at += strlen(at) + 1;
    return text_of(at);
}

Text record_application(const ObjectRecord *record) {
    const Origin *origin = record->file->origin;
    return text_of(origin && origin->declaration && origin->application ? origin->application : "");
}

Text record_key_as(Arena *arena, const ObjectRecord *record, const char *kind) {
    Buffer key = {0};
    buffer_put(&key, kind);
    buffer_add(&key, text_from(record->key, strlen(record->key.data)));
    Text copy = arena_text(arena, buffer_text(&key));
    buffer_free(&key);
    return copy;
}
