#include "normalizers/compare/opaque.h"

#include "normalizers/canon/ownership.h"
#include "normalizers/deployers/origin.h"
#include "normalizers/secrets/derived.h"
#include "src/match/path.h"
#include "src/read/manifest.h"
#include "src/scalar/base64.h"

static bool is_in_secret(const Site *site, const char *field) {
    const Site *parent = site->parent;
    return parent && parent->parent && !parent->parent->parent && text_is(parent->key, field) &&
           manifest_is_core(parent->parent->value, "Secret");
}

/* The string as its reader gets it. The caller frees `storage`. */
static Text plain_text(const Value *value, bool is_base64, Buffer *storage) {
    Text text = value_text(value);
    return is_base64 && base64_decode(storage, text) ? buffer_text(storage) : text;
}

static bool holds_ciphertext(Text text) {
    return text_contains(text, SOPS_CIPHERTEXT "data:");
}

bool opaque_is_encrypted(const Site *site) {
    Buffer storage = {0};
    bool found = holds_ciphertext(plain_text(site->value, is_in_secret(site, "data"), &storage));
    buffer_free(&storage);
    return found;
}

bool opaque_is_sops_bookkeeping(const Site *site) {
    const Site *parent = site->parent;
    return parent && parent->parent && !parent->parent->parent && text_is(parent->key, "sops") &&
           (text_is(site->key, "mac") || text_is(site->key, "lastmodified"));
}

void opaque_drop_sops_metadata(Value *object) {
    if (map_dig(object, "sops.mac"))
        map_take(object, "sops");
    /* A generator that reads an encrypted .env file makes a key of each of its lines. */
    Value *data = map_get(object, "data");
    if (!map_get(data, "sops_mac"))
        return;
    for (size_t i = 0; i < map_count(data); i++)
        if (text_starts(data->members[i].key, "sops_"))
            data->members[i].value->marks |= MARK_GONE;
    value_sweep(data);
}

static const Value *live_value(const OpaquePair *pair, const Site *site) {
    if (is_in_secret(site, "stringData"))
        return map_find(map_get(pair->live->value, "data"), site->key);
    return site_counterpart(pair->live->value, site, derived_same_item);
}

/* Whether `text` has all of the pattern that is not RANDOM_PLACEHOLDER, in order. */
static bool fits(Text pattern, Text text) {
    static const size_t size = sizeof RANDOM_PLACEHOLDER - 1;
    for (bool is_first = true;; is_first = false) {
        const char *gap = memmem(pattern.data, pattern.size, RANDOM_PLACEHOLDER, size);
        if (!gap)
            return is_first || (text.size >= pattern.size &&
                                text_equal(text_from(text, text.size - pattern.size), pattern));
        size_t fixed = (size_t)(gap - pattern.data);
        const char *found = memmem(text.data, text.size, pattern.data, fixed);
        if (!found || (is_first && found != text.data))
            return false;
        text = text_from(text, (size_t)(found - text.data) + fixed);
        pattern = text_from(pattern, fixed + size);
    }
}

bool opaque_fits_random(const Site *desired, const Site *live) {
    bool is_base64 = is_in_secret(desired, "data") || text_is(desired->key, "caBundle");
    Buffer storage[2] = {0};
    bool is_string = value_is(desired->value, VALUE_STRING);
    bool it_fits = !is_string || fits(plain_text(desired->value, is_base64, &storage[0]),
                                      plain_text(live->value, is_base64, &storage[1]));
    buffer_free(&storage[0]);
    buffer_free(&storage[1]);
    return it_fits;
}

/* `site` is git's, so this follows ownership_holder by hand. */
static bool was_edited(OpaquePair pair, const Site *site) {
    pair.live = &pair.owners->root;
    for (; site; site = site->parent) {
        const Value *holder = live_value(&pair, site);
        if (!holder || (holder->marks & MARK_GRANULAR))
            return false;
        if (holder->owner)
            return manager_is(ownership_manager(pair.owners, holder), ROLE_PERSON);
    }
    return false;
}

static void adopt(const OpaquePair *pair, NoteKind kind, const Site *site) {
    const Value *live = live_value(pair, site);
    if (!value_is_set(live) || (pair->owners && was_edited(*pair, site)))
        return;
    bool in_data = is_in_secret(site, "data");
    bool in_string_data = is_in_secret(site, "stringData");
    Buffer storage[2] = {0};
    Text wanted = plain_text(site->value, in_data, &storage[0]);
    Text actual = plain_text(live, in_data || in_string_data, &storage[1]);
    /* Some operators decrypt in the cluster, which then holds the very ciphertext. */
    if (kind == NOTE_ENCRYPTED ? !holds_ciphertext(actual) : fits(wanted, actual)) {
        if (pair->listener)
            pair->listener(pair->context, kind, site);
        *site->value = in_string_data ? *value_new_string(pair->arena, actual)
                                      : *value_copy(pair->arena, live);
    }
    buffer_free(&storage[0]);
    buffer_free(&storage[1]);
}

static void visit_encrypted(const OpaquePair *pair, const Site *site) {
    if (value_is(site->value, VALUE_STRING) && opaque_is_encrypted(site))
        adopt(pair, NOTE_ENCRYPTED, site);
    else
        for (size_t i = 0; i < site_count(site); i++) {
            Site child = site_child(site, i);
            visit_encrypted(pair, &child);
        }
}

/* A generator's objects have lost the `sops` field of their files. */
static bool may_be_encrypted(const Value *object) {
    return map_get(object, "sops") || manifest_is_core(object, "Secret") ||
           manifest_is_core(object, "ConfigMap");
}

void opaque_adopt_encrypted(const OpaquePair *pair) {
    if (may_be_encrypted(pair->desired->value))
        visit_encrypted(pair, pair->desired);
}

static void adopt_pick(void *pair, const Site *site, bool picked) {
    if (picked)
        adopt(pair, NOTE_RANDOM, site);
}

void opaque_adopt_random(const OpaquePair *pair, const Value *paths) {
    for (size_t i = 0; i < list_count(paths); i++) {
        Path path;
        Error unused; /* a path that cannot be read excuses nothing */
        if (path_parse(&path, value_text(paths->items[i]), pair->arena, &unused))
            path_visit(path, pair->desired, (PathVisitor){adopt_pick, (void *)pair}, pair->arena);
    }
}
