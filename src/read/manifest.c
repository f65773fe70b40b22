#include "src/read/manifest.h"

#include "src/base/escape.h"
#include "src/schema/site.h"

static bool fail_on_type(const Site *site, const char *wanted, Location location, Error *error) {
    Buffer place = {0};
    const Value *object = site_root(site)->value;
    Text rest = map_text(object, "kind");
    Text kind = text_split(&rest, ' ');
    /* A slip may have folded a value into the kind or the name, or made a label's key of it. The
     * line says enough. */
    bool is_confidential = !parse_discretion.by_kind || parse_discretion.by_kind(kind);
    bool hides_key = is_confidential && site->parent->parent && site->parent->parent->parent;
    if (is_confidential)
        escape_line(&place, kind);
    else
        manifest_write_identity(&place, object);
    buffer_put(&place, ": ");
    buffer_put(&place, hides_key ? "one of " : "");
    site_write_path(&place, hides_key ? site->parent : site);
    fail_at(error, location_of(site->value, location), "%s is %s, not %s%s", buffer_string(&place),
            value_type_name(site->value), wanted,
            site->value->type < VALUE_STRING ? "; put it in quotes" : "");
    buffer_free(&place);
    return false;
}

static bool check_type(const Site *site, ValueType type, Location location, Error *error) {
    return !value_is_set(site->value) || site->value->type == type ||
           fail_on_type(site, value_type_name(&(Value){.type = (uint8_t)type}), location, error);
}

static bool check_metadata(const Site *metadata, Location location, Error *error) {
    static const char *const strings[] = {"name", "generateName", "namespace"};
    static const char *const string_maps[] = {"labels", "annotations"};
    bool ok = check_type(metadata, VALUE_MAP, location, error);
    for (size_t i = 0; ok && i < COUNT_OF(strings); i++) {
        Site member = site_get(metadata, strings[i]);
        ok = check_type(&member, VALUE_STRING, location, error);
    }
    for (size_t i = 0; ok && i < COUNT_OF(string_maps); i++) {
        Site map = site_get(metadata, string_maps[i]);
        ok = check_type(&map, VALUE_MAP, location, error);
        for (size_t j = 0; ok && j < map_count(map.value); j++) {
            Site member = site_child(&map, j);
            ok = check_type(&member, VALUE_STRING, location, error);
        }
    }
    return ok;
}

bool manifest_check_kind(const Value *document, Location location, Error *error) {
    if (!value_is(document, VALUE_MAP))
        return fail_at(error, location, "the document is %s, not a Kubernetes object%s",
                       value_type_name(document),
                       list_count(document) && map_get(document->items[0], "kind")
                           ? "; make it the \"items\" of a List, or pass it through jq '.[]'"
                           : "");
    if (!map_text(document, "kind").size)
        return fail_at(error, location_of(map_get(document, "kind"), location),
                       "the mapping has no \"kind\", so it is not a Kubernetes object");
    if (!map_text(document, "apiVersion").size)
        return fail_at(error, location, "the %s has no \"apiVersion\"",
                       map_text(document, "kind").data);
    return true;
}

bool manifest_check(const Value *document, Location location, Error *error) {
    Site root = {.value = (Value *)document};
    Site metadata = site_get(&root, "metadata");
    return manifest_check_kind(document, location, error) &&
           check_metadata(&metadata, location, error);
}

Text manifest_group(Text api_version) {
    Text rest = api_version;
    Text group = text_split(&rest, '/');
    return group.size < api_version.size ? group : (Text){"", 0};
}

bool manifest_is_core(const Value *object, const char *kind) {
    return text_is(map_text(object, "apiVersion"), "v1") && text_is(map_text(object, "kind"), kind);
}

void manifest_write_identity(Buffer *out, const Value *object) {
    const Value *metadata = map_get(object, "metadata");
    Text group = manifest_group(map_text(object, "apiVersion"));
    Text namespace = map_text(metadata, "namespace");
    Text name = map_text(metadata, "name");
    Text prefix = map_text(metadata, "generateName");
    escape_line(out, map_text(object, "kind"));
    buffer_put(out, group.size ? "." : "");
    escape_line(out, group);
    buffer_char(out, '/');
    escape_line(out, namespace);
    buffer_put(out, namespace.size ? "/" : "");
    escape_line(out, name.size ? name : prefix);
    buffer_put(out, !name.size && prefix.size ? "*" : "");
}
