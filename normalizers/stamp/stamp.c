#include "normalizers/stamp/stamp.h"

#include "normalizers/canon/crds.h"
#include "normalizers/canon/normalizer.h"
#include "normalizers/rules/rules.h"

/* Normalizers go in by name, so that adding one leaves fingerprints as they are. */
static Hash fingerprint(const Canon *canon, Buffer *scratch) {
    const Policy *policy = canon->policy;
    for (size_t i = 0; normalizers[i]; i++)
        if (policy->skipped & policy_bit(normalizers[i]))
            buffer_format(scratch, "skip %s\n", normalizers[i]->name);
    rules_write_fingerprint(policy, scratch);
    if (canon->known && !canon->builtin)
        buffer_format(scratch, "crd %s\n", crds_fingerprint(canon->known)->hex);
    return hash_text(buffer_text(scratch));
}

Stamp stamp_of(const Canon *canon) {
    Buffer scratch = {0};
    Value *metadata = map_get(canon->root.value, "metadata");
    Value *namespace = map_take(metadata, "namespace");
    Stamp stamp = {.version = canon->policy->hash_version,
                   .hash = hash_value(&scratch, canon->root.value)};
    if (namespace)
        map_put(canon->arena, metadata, text_of("namespace"), namespace);
    Hash options = fingerprint(canon, &scratch);
    memcpy(stamp.fingerprint, options.hex, FINGERPRINT_DIGITS);
    buffer_free(&scratch);
    return stamp;
}

bool stamp_parse(Stamp *stamp, Text text) {
    Text version = text_split(&text, ':');
    if (version.size != strlen("v1") || version.data[0] != 'v')
        return false;
    *stamp = (Stamp){.version = (unsigned)(version.data[1] - '0')};
    if (stamp->version < OLDEST_HASH_VERSION || stamp->version > NEWEST_HASH_VERSION ||
        !hash_parse(&stamp->hash, text_split(&text, ':')) || text.size != FINGERPRINT_DIGITS)
        return false;
    memcpy(stamp->fingerprint, text.data, FINGERPRINT_DIGITS);
    return true;
}

bool stamp_normalize(Canon *canon) {
    if (canon_is(canon, "", "Secret"))
        return canon_normalize(canon);
    Arena *arena = canon->arena;
    Policy comparing = *canon->policy;
    comparing.profile = profile_get(PROFILE_COMPARE);
    Canon compared;
    canon_open(&compared, &comparing, arena, value_copy(arena, canon->root.value), canon->location,
               canon->error);
    if (!canon_normalize(&compared) || !canon_normalize(canon))
        return false;
    Stamp stamp = stamp_of(&compared);
    Text text = arena_format(arena, "v%u:%s:%s", stamp.version, stamp.hash.hex, stamp.fingerprint);
    map_put(arena,
            map_ensure(arena, map_ensure(arena, canon->root.value, "metadata"), "annotations"),
            text_of(STAMP_ANNOTATION), value_new_string(arena, text));
    return true;
}
