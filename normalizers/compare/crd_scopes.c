#include "normalizers/compare/crd_scopes.h"

#include "normalizers/canon/crds.h"
#include "src/value/pack.h"

#include <stdlib.h>

struct CrdScope {
    Crds *crds;
    Hash hash; /* of the first CRD */
    bool is_disputed;
};

static void write_place(Buffer *out, const ObjectRecord *record, bool is_live, Text folder) {
    Text parts[] = {record->custom_kind, record_key_part(record, KEY_CLUSTER),
                    is_live ? text_of("") : record_application(record), folder};
    out->size = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_add(out, parts[i]);
        buffer_char(out, '\0');
    }
    buffer_put(out, is_live ? "live" : "");
}

/* No folder has this name. */
#define ANY_FOLDER "/"

static void add_to(CrdScopes *scopes, const ObjectRecord *definition, Text folder) {
    Buffer place = {0};
    Arena scratch = {0};
    write_place(&place, definition, definition->is_live, folder);
    CrdScope *scope = table_get(&scopes->by_place, buffer_text(&place));
    bool is_another = scope && !hash_equal(&scope->hash, &definition->hash);
    if (!scope) {
        scope = VECTOR_PUSH(scopes->tables) = ARENA_NEW(&scopes->arena, CrdScope);
        *scope = (CrdScope){crds_new(scopes->given, CRDS_BASE_FIRST), definition->hash, false};
        table_put(&scopes->by_place, arena_text(&scopes->arena, buffer_text(&place)), scope);
    }
    scope->is_disputed |= is_another && scopes->needs_agreement;
    crds_add(scope->crds, value_unpack(&scratch, definition->packed.data));
    arena_free(&scratch);
    buffer_free(&place);
}

void crd_scopes_add(CrdScopes *scopes, const ObjectRecord *definition) {
    add_to(scopes, definition, definition->folder);
    if (definition->folder.size)
        add_to(scopes, definition, text_of(ANY_FOLDER));
}

/* In one folder the live CRD wins, since it is the one that shaped the live objects. */
static const CrdScope *find(const CrdScopes *scopes, const ObjectRecord *resource, Text folder) {
    Buffer place = {0};
    const CrdScope *found = NULL;
    for (size_t size = folder.size + 1; !found && size-- > 0;) {
        if (size && size < folder.size && folder.data[size] != '/')
            continue;
        for (int is_live = 1; !found && is_live >= 0; is_live--) {
            write_place(&place, resource, is_live, (Text){folder.data, size});
            found = table_get(&scopes->by_place, buffer_text(&place));
        }
    }
    buffer_free(&place);
    return found;
}

const Crds *crd_scopes_find(const CrdScopes *scopes, const ObjectRecord *resource) {
    const CrdScope *found = find(scopes, resource, resource->folder);
    return found && !found->is_disputed ? found->crds : scopes->given;
}

const Crds *crd_scopes_find_nearby(const CrdScopes *scopes, const ObjectRecord *resource) {
    const CrdScope *found = find(scopes, resource, resource->folder)
                                ? NULL
                                : find(scopes, resource, text_of(ANY_FOLDER));
    return found ? found->crds : NULL;
}

void crd_scopes_free(CrdScopes *scopes) {
    for (size_t i = 0; i < scopes->tables.count; i++)
        crds_free(scopes->tables.items[i]->crds);
    free((void *)scopes->tables.items);
    table_free(&scopes->by_place);
    arena_free(&scopes->arena);
}
