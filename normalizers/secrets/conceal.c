#include "normalizers/secrets/conceal.h"

#include "normalizers/schema/last_applied.h"
#include "normalizers/secrets/credentials.h"
#include "normalizers/secrets/derived.h"
#include "normalizers/secrets/secret_shapes.h"
#include "src/read/manifest.h"

#include <ctype.h>

static const char *const payload_keys[] = {"data", "stringData", NULL};

/* A custom resource's group has a dot, so core/v1 is a mistake for v1. */
static bool is_custom_kind(const Value *secret) {
    Text group = manifest_group(map_text(secret, "apiVersion"));
    return text_contains(group, ".") && !text_ends(group, ".k8s.io");
}

/* A Secret's own fields, but not a reference to one such as {kind: Secret, name: db}. */
static bool is_secret_object(const Site *site) {
    const Value *value = site->value;
    return secret_is_named_by(value) &&
           (!site->parent || map_get(value, "metadata") || map_get(value, "items") ||
            map_get(value, "data") || map_get(value, "stringData"));
}

/* YAML joins a line that is indented too far to the string above it, and reads `key:value` as one
 * string. This is how much of a name comes before that. A placeholder in braces may hold anything.
 */
static size_t unfolded_size(Text name, const char *signs) {
    for (size_t i = 0, depth = 0; i < name.size; i++) {
        char byte = name.data[i];
        depth += byte == '{';
        depth -= depth && byte == '}';
        if (!depth && (isspace((unsigned char)byte) || strchr(signs, byte)))
            return i;
    }
    return name.size;
}

static bool is_folded(Text name) {
    return unfolded_size(name, ":=") < text_trim(name).size;
}

static bool is_folded_time(Text time) {
    return unfolded_size(time, "") < time.size;
}

/* The base64 of how a gzip or a zip file begins. */
static bool is_compressed(Text text) {
    return text_starts(text, "H4sI") || text_starts(text, "UEsDB");
}

/* kubectl, kapp, Fleet and others keep a copy of the whole manifest in an annotation. */
static bool holds_copy(Text key, const Value *value) {
    for (size_t i = 0; i < map_count(value); i++)
        if (holds_copy(value->members[i].key, value->members[i].value))
            return true;
    return text_is(key, LAST_APPLIED) || text_is(key, "openshift.io/token-secret.value") ||
           secret_payload_is_in(value_text(value)) || is_compressed(value_text(value));
}

/* Whether the site cannot be a part of this member of metadata. */
static bool is_out_of_place(const Site *field, const Site *site) {
    static const char *const owner_keys[] = {
        "apiVersion", "blockOwnerDeletion", "controller", "kind", "name", "uid", NULL};
    if (text_is(field->key, "managedFields"))
        return false;
    if (text_is(field->key, "annotations"))
        return is_folded(site->key);
    for (const Site *step = site; step != field; step = step->parent) {
        bool is_label = text_is(field->key, "labels") && step->parent == field;
        bool is_of_owner = text_is(field->key, "ownerReferences") &&
                           step->parent->parent == field && text_among(step->key, owner_keys);
        if (step->key.data && (is_folded(step->key) || !(is_label || is_of_owner)))
            return true;
    }
    Text text = value_text(site->value);
    if (text_ends(field->key, "Timestamp"))
        return is_folded_time(text);
    return !text_is(field->key, "ownerReferences") && is_folded(text);
}

/* `field` is a member of a Secret's metadata, and `site` is at or under it. */
static bool covers_in_metadata(const Site *field, const Site *site) {
    static const char *const known[] = {"annotations",
                                        "creationTimestamp",
                                        "deletionGracePeriodSeconds",
                                        "deletionTimestamp",
                                        "finalizers",
                                        "generateName",
                                        "generation",
                                        "labels",
                                        "managedFields",
                                        "name",
                                        "namespace",
                                        "ownerReferences",
                                        "resourceVersion",
                                        "selfLink",
                                        "uid",
                                        NULL};
    const Value *data = map_get(field->value, "data");
    /* Indented among the labels or annotations, the payload's keys become their neighbours. */
    bool has_payload = map_get(field->value, "stringData") || (data && !value_text(data).size);
    return !text_among(field->key, known) || has_payload || is_out_of_place(field, site) ||
           holds_copy(site->key, site->value);
}

/* `field` is a member of a Secret, and `site` is at or under it. */
static bool covers_in_secret(const Site *field, const Site *site) {
    static const char *const open_fields[] = {"apiVersion", "immutable", "kind", "type", NULL};
    if (is_custom_kind(field->parent->value))
        return text_among(field->key, payload_keys);
    if (!text_is(field->key, "metadata"))
        return !text_among(field->key, open_fields) || site != field || site_count(site) ||
               is_folded(value_text(site->value));
    const Site *member = site;
    while (member != field && member->parent != field)
        member = member->parent;
    return member != field && covers_in_metadata(member, site);
}

/* With no `---` after a Secret, the next object takes over its `data`. */
static bool is_stray_data(const Site *field) {
    return !field->parent->parent && text_is(field->key, "data") && site_is_unknown(field) &&
           !site_schema(field->parent)->custom;
}

bool conceal_covers(const Site *site) {
    for (const Site *field = site; field->parent; field = field->parent) {
        bool is_in_schema = text_is(field->parent->key, "properties");
        if ((text_is(field->key, "stringData") && !is_in_schema) || is_stray_data(field) ||
            secret_is_fed_by(field) ||
            (is_secret_object(field->parent) && covers_in_secret(field, site)))
            return true;
    }
    return secret_is_in_string(site->value);
}

/* A cheap test that spares most values the look at what is around them. */
static bool may_hold_secret(Text key, const Value *value) {
    for (size_t i = 0; i < list_count(value); i++)
        if (may_hold_secret(text_of(""), value->items[i]))
            return true;
    for (size_t i = 0; i < map_count(value); i++)
        if (may_hold_secret(value->members[i].key, value->members[i].value))
            return true;
    return text_among(key, payload_keys) || secret_may_be_fed_by(key) ||
           secret_is_named_by(value) || secret_is_in_string(value);
}

static bool is_inside_secret(const Site *site) {
    return site->parent && (is_secret_object(site->parent) || is_inside_secret(site->parent));
}

bool conceal_touches(const Site *site) {
    if (conceal_covers(site))
        return true;
    Text key = site->key.data || !site->parent ? site->key : site->parent->key;
    size_t count =
        is_inside_secret(site) || may_hold_secret(key, site->value) ? site_count(site) : 0;
    for (size_t i = 0; i < count; i++) {
        Site child = site_child(site, i);
        if (conceal_touches(&child))
            return true;
    }
    return false;
}

static bool is_valid_key(Text key) {
    for (size_t i = 0; i < key.size; i++)
        if (!isalnum((unsigned char)key.data[i]) && !(key.data[i] && strchr("-._", key.data[i])))
            return false;
    return true;
}

static bool has_value(const Site *site) {
    return site && value_is_set(site->value) && !(site->value->marks & MARK_BARE_KEY);
}

/* `{password:hunter2}`, `{password: a,b}` and `password: {hunter2}` each make a key of a value. */
bool conceal_covers_key(const Site *site, const Site *other) {
    if (!site->parent || !conceal_covers(site))
        return false;
    const Site *above = site->parent->parent;
    if (above && above->parent && conceal_covers(above))
        return true;
    if (!site->key.data)
        return conceal_covers(site->parent);
    if (text_among(site->key, payload_keys) || holds_copy(site->key, site->value))
        return false;
    return !is_valid_key(site->key) || !(has_value(site) || has_value(other));
}

Text conceal_path(Arena *arena, const Site *site, const Site *other) {
    const Site *shown = site;
    for (const Site *step = site; step->parent; step = step->parent) {
        if (conceal_covers_key(step, other))
            shown = step->parent;
        other = other ? other->parent : NULL;
    }
    Buffer path = {0};
    site_write_path(&path, shown);
    buffer_put(&path, shown == site ? "" : "[\"" HIDDEN "\"]");
    return arena_take(arena, &path);
}

/* Whether a live value that differs from git's is plain drift. It may be a secret if git has no
 * plain value in its place, or if git may just have put one in the place of a secret. What names
 * an object or an item is in its path anyway. */
static bool is_plain_drift(const Site *site, const Value *desired, const Value *secrets) {
    static const char *const open[] = {"apiVersion", "kind", "name", "namespace", "replicas", NULL};
    if (text_among(site->key, open) || !value_is_set(site->value))
        return true;
    if (!site->key.data || !value_is(desired, site->value->type) ||
        substituted_has_unknown(secrets))
        return false;
    Text name = text_is(site->key, "value") ? map_text(site->parent->value, "name") : site->key;
    return credential_odds(name) == CREDENTIAL_UNLIKELY &&
           !text_contains(value_text(desired), SOPS_CIPHERTEXT) &&
           (desired->type != VALUE_STRING || desired->count);
}

static Value *copy_scalar(Arena *arena, const Site *site, const Site *other,
                          const Substituted *secrets) {
    Text key = derived_nearest_key(site);
    Substituted own = *secrets;
    bool is_shared = value_equal(site->value, other->value);
    own.changed = is_shared ? HIDDEN : secrets->changed;
    if (secrets->is_live && secrets->other_side && !is_shared &&
        (!is_plain_drift(site, other->value, secrets->other_side) ||
         (other->value && substituted_mask(arena, secrets, key, other->value))))
        return value_new_string(arena, text_of(secrets->changed));
    Value *masked = substituted_mask(arena, &own, key, site->value);
    return masked ? masked : value_copy(arena, site->value);
}

static Value *copy_parts(Arena *arena, const Site *site, const Site *other,
                         const Substituted *secrets) {
    Value *copy = value_copy(arena, site->value);
    bool is_list = copy->type == VALUE_LIST;
    for (size_t i = 0, hidden_keys = 0; i < copy->count; i++) {
        Site part = site_child(site, i);
        Site other_part = is_list ? site_item(other, i) : site_member(other, part.key);
        if (is_list)
            other_part.value = derived_same_item(other->value, &part);
        if (is_list && secrets->is_live &&
            !value_equal(map_get(part.value, "name"), map_get(other_part.value, "name")))
            other_part.value = NULL;
        Value *concealed = conceal_copy(arena, &part, &other_part, secrets);
        if (is_list)
            copy->items[i] = concealed;
        else if (conceal_covers_key(&part, &other_part))
            copy->members[i] =
                (Member){arena_format(arena, "(hidden %zu)", ++hidden_keys), concealed};
        else
            copy->members[i] = (Member){substituted_mask_key(arena, secrets, part.key), concealed};
    }
    if (!is_list)
        map_sort(copy);
    return copy;
}

Value *conceal_copy(Arena *arena, const Site *site, const Site *other, const Substituted *secrets) {
    if (!site->value)
        return NULL;
    if (!secrets->own && !secrets->other_side && !conceal_touches(site) && !conceal_touches(other))
        return value_copy(arena, site->value);
    bool is_covered = conceal_covers(site) || conceal_covers(other);
    if (site->value->type == VALUE_MAP || (site->value->type == VALUE_LIST && !is_covered))
        return copy_parts(arena, site, other, secrets);
    if (!is_covered && !conceal_touches(other))
        return copy_scalar(arena, site, other, secrets);
    return value_new_string(
        arena, text_of(value_equal(site->value, other->value) ? HIDDEN : secrets->changed));
}

bool conceal_hides_either(const Site *live, const Site *desired, const Value *secrets) {
    const Site *sites[] = {live, desired};
    const Substituted sides[] = {{NULL, secrets, HIDDEN, true}, {secrets, NULL, HIDDEN, false}};
    Arena arena = {0};
    bool hides = false;
    for (size_t i = 0; !hides && i < COUNT_OF(sites); i++)
        hides = conceal_covers(sites[i]) || conceal_covers_key(sites[i], NULL) ||
                !value_equal(conceal_copy(&arena, sites[i], sites[!i], &sides[i]), sites[i]->value);
    arena_free(&arena);
    return hides;
}

static Value *unfolded(Arena *arena, Text name) {
    return value_new_string(
        arena, is_folded(name)
                   ? arena_format(arena, "%.*s " HIDDEN, (int)unfolded_size(name, ":="), name.data)
                   : name);
}

/* What names the object, less what is folded into that. */
static Value *unfolded_names(Arena *arena, const Value *object) {
    static const char *const type_keys[] = {"apiVersion", "kind", NULL};
    static const char *const name_keys[] = {"generateName", "name", "namespace", NULL};
    Value *names = value_new(arena, VALUE_MAP);
    for (const char *const *key = type_keys; *key; key++)
        map_put(arena, names, text_of(*key), unfolded(arena, map_text(object, *key)));
    for (const char *const *key = name_keys; *key; key++)
        map_put(arena, map_ensure(arena, names, "metadata"), text_of(*key),
                unfolded(arena, map_text(map_get(object, "metadata"), *key)));
    return names;
}

void conceal_write_identity(Buffer *out, const Value *object, const Value *substituted) {
    bool is_secret = secret_is_named_by(object) && !is_custom_kind(object);
    if (!is_secret && !substituted) {
        manifest_write_identity(out, object);
        return;
    }
    Arena arena = {0};
    Buffer identity = {0};
    manifest_write_identity(&identity, is_secret ? unfolded_names(&arena, object) : object);
    buffer_add(out, substituted_hide(&arena, substituted, buffer_text(&identity)));
    buffer_free(&identity);
    arena_free(&arena);
}

void conceal_mark_bare_keys(Value *object) {
    if (!secret_is_named_by(object))
        return;
    for (const char *const *key = payload_keys; *key; key++) {
        const Value *payload = map_get(object, *key);
        for (size_t i = 0; i < map_count(payload); i++)
            if (!value_is_set(payload->members[i].value))
                payload->members[i].value->marks |= MARK_BARE_KEY;
    }
}
