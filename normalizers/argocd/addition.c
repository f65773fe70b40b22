#include "normalizers/argocd/addition.h"

#include "normalizers/deployers/argocd.h"
#include "src/edit/revise.h"
#include "src/edit/style.h"
#include "src/read/documents.h"

#define RULES "ignoreDifferences"
#define PATHS "jqPathExpressions"
#define POINTERS "jsonPointers"
#define STAMP_POINTER "/metadata/annotations/kubecanon~1hash"
#define CUSTOMIZATIONS "resource.customizations"

const char *const argocd_first_keys[] = {"group", "kind",  "name",           "namespace", "repoURL",
                                         "path",  "chart", "targetRevision", NULL};

static bool lists(const Value *list, Text text) {
    for (size_t i = 0; i < list_count(list); i++)
        if (text_equal(value_text(list->items[i]), text))
            return true;
    return false;
}

static void add_once(Arena *arena, Value *map, const char *key, Text text) {
    if (!lists(map_get(map, key), text))
        list_append(arena, map_ensure_list(arena, map, key), value_new_string(arena, text));
}

static bool set_same_option(Text a, Text b) {
    return text_equal(text_trim(text_split(&a, '=')), text_split(&b, '='));
}

static void set_compare_option(Arena *arena, Value *application, Text option) {
    if (annotation_lists(application, COMPARE_OPTIONS, option.data))
        return;
    Value *annotations =
        map_ensure(arena, map_ensure(arena, application, "metadata"), "annotations");
    Buffer options = {0};
    for (Text rest = map_text(annotations, COMPARE_OPTIONS); rest.size;) {
        Text other = text_split(&rest, ',');
        if (!set_same_option(other, option))
            buffer_format(&options, "%.*s,", TEXT_ARGS(other));
    }
    buffer_add(&options, option);
    map_put_text(arena, annotations, COMPARE_OPTIONS, buffer_text(&options));
    buffer_free(&options);
}

static void set_sync_option(Arena *arena, Value *application, Text option) {
    Value *policy = map_ensure(arena, map_ensure(arena, application, "spec"), "syncPolicy");
    Value *options = map_get(policy, "syncOptions");
    for (size_t i = 0; i < list_count(options); i++)
        if (set_same_option(value_text(options->items[i]), option))
            options->items[i] = value_new_string(arena, option);
    add_once(arena, policy, "syncOptions", option);
}

bool entries_share_kind(const Value *a, const Value *b) {
    return b && text_equal(map_text(a, "group"), map_text(b, "group")) &&
           text_equal(map_text(a, "kind"), map_text(b, "kind"));
}

bool entry_has_path(const Value *entry, Text path) {
    return lists(map_get(entry, PATHS), path);
}

/* Whether `wide` selects every object that `narrow` does. */
static bool entry_covers(const Value *wide, const Value *narrow) {
    static const char *const keys[] = {"name", "namespace"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (map_text(wide, keys[i]).size &&
            !text_equal(map_text(wide, keys[i]), map_text(narrow, keys[i])))
            return false;
    return entries_share_kind(wide, narrow);
}

/* Adds a path or a pointer to the entry that selects the same objects as `selector`. */
static void add_term(Arena *arena, Value *application, const Value *selector, const char *key,
                     Text term) {
    Value *rules = map_ensure_list(arena, map_ensure(arena, application, "spec"), RULES);
    Value *same = NULL;
    for (size_t i = 0; i < rules->count; i++) {
        Value *entry = rules->items[i];
        if (entry_covers(entry, selector) && lists(map_get(entry, key), term))
            return;
        if (!same && entry_covers(entry, selector) && entry_covers(selector, entry))
            same = entry;
    }
    if (!same) {
        same = value_copy(arena, selector);
        map_take(same, PATHS);
        map_take(same, POINTERS);
        list_append(arena, rules, same);
    }
    add_once(arena, same, key, term);
}

void addition_add_rule(Arena *arena, Value *addition, const Value *entry, Text path,
                       bool is_for_kind) {
    Value *selector = value_copy(arena, entry);
    if (is_for_kind) {
        map_take(selector, "name");
        map_take(selector, "namespace");
    }
    add_term(arena, addition, selector, PATHS, path);
}

Value *addition_of_server_side_diff(Arena *arena) {
    Value *addition = value_new(arena, VALUE_MAP);
    set_compare_option(arena, addition, text_of("ServerSideDiff=true"));
    return addition;
}

Value *addition_of_sync_option(Arena *arena, const char *option) {
    Value *addition = value_new(arena, VALUE_MAP);
    set_sync_option(arena, addition, text_of(option));
    return addition;
}

Value *addition_of_stamp_rule(Arena *arena) {
    Value *addition = value_new(arena, VALUE_MAP);
    Value *selector = value_new(arena, VALUE_MAP);
    map_put_text(arena, selector, "group", text_of("*"));
    map_put_text(arena, selector, "kind", text_of("*"));
    add_term(arena, addition, selector, POINTERS, text_of(STAMP_POINTER));
    return addition;
}

bool application_ignores_stamp(const Value *application) {
    const Value *rules = map_dig(application, "spec." RULES);
    for (size_t i = 0; i < list_count(rules); i++)
        if (lists(map_get(rules->items[i], POINTERS), text_of(STAMP_POINTER)))
            return true;
    return false;
}

static bool is_unset_or(const Value *value, ValueType type) {
    return !value_is_set(value) || value->type == type;
}

static bool entry_fits(const Value *entry) {
    return is_unset_or(entry, VALUE_MAP) && is_unset_or(map_get(entry, PATHS), VALUE_LIST) &&
           is_unset_or(map_get(entry, POINTERS), VALUE_LIST);
}

bool addition_fits(const Value *application) {
    const Value *annotations = map_dig(application, "metadata.annotations");
    const Value *rules = map_dig(application, "spec." RULES);
    for (size_t i = 0; i < list_count(rules); i++)
        if (!entry_fits(rules->items[i]))
            return false;
    return is_unset_or(rules, VALUE_LIST) && is_unset_or(annotations, VALUE_MAP) &&
           is_unset_or(map_get(annotations, COMPARE_OPTIONS), VALUE_STRING) &&
           is_unset_or(map_dig(application, "spec.syncPolicy"), VALUE_MAP) &&
           is_unset_or(map_dig(application, "spec.syncPolicy.syncOptions"), VALUE_LIST);
}

void addition_apply(Arena *arena, Value *application, const Value *addition) {
    static const char *const keys[] = {PATHS, POINTERS};
    Text option = map_text(map_dig(addition, "metadata.annotations"), COMPARE_OPTIONS);
    const Value *options = map_dig(addition, "spec.syncPolicy.syncOptions");
    const Value *rules = map_dig(addition, "spec." RULES);
    if (option.size)
        set_compare_option(arena, application, option);
    for (size_t i = 0; i < list_count(options); i++)
        set_sync_option(arena, application, value_text(options->items[i]));
    for (size_t i = 0; i < list_count(rules); i++) {
        for (size_t j = 0; j < COUNT_OF(keys); j++) {
            const Value *terms = map_get(rules->items[i], keys[j]);
            for (size_t k = 0; k < list_count(terms); k++)
                add_term(arena, application, rules->items[i], keys[j], value_text(terms->items[k]));
        }
    }
}

/* A setting is YAML inside a string, with comments of its own. */
static bool add_setting(Arena *arena, Value *data, const char *key, const Value *paths,
                        Error *error) {
    Text text = map_text(data, key);
    Value *documents = NULL;
    if (!documents_parse(text, key, arena, &documents, error))
        return false;
    Value *wanted = documents->count ? documents->items[0] : value_new(arena, VALUE_MAP);
    if (!is_unset_or(map_get(data, key), VALUE_STRING) || !entry_fits(wanted))
        return fail(error, "%s holds no rule that can be added to", key);
    for (size_t i = 0; i < paths->count; i++)
        add_once(arena, wanted, PATHS, value_text(paths->items[i]));
    if (!documents->count) {
        Style style = style_of(text, NULL, argocd_first_keys);
        Buffer out = {0};
        buffer_format(&out, "%s%s", text.data, !text.size || text_ends(text, "\n") ? "" : "\n");
        style_write_block(&out, &style, wanted, 0);
        buffer_char(&out, '\n');
        text = arena_take(arena, &out);
    } else if (!revise_document(arena, &(Revisal){key, text, 0, wanted, argocd_first_keys}, &text,
                                error)) {
        return false;
    }
    map_put_text(arena, data, key, text);
    return true;
}

static Text qualified_kind(Arena *arena, const Value *entry, const char *separator) {
    Text group = map_text(entry, "group");
    return arena_format(arena, "%s%s%s", group.data, group.size ? separator : "",
                        map_text(entry, "kind").data);
}

bool addition_apply_to_settings(Arena *arena, Value *settings, const Value *addition,
                                Error *error) {
    const Value *rules = map_dig(addition, "spec." RULES);
    Value *older = NULL;
    if (!documents_parse(map_text(map_get(settings, "data"), CUSTOMIZATIONS), CUSTOMIZATIONS, arena,
                         &older, error))
        return false;
    for (size_t i = 0; i < list_count(rules); i++) {
        const Value *entry = rules->items[i];
        Value *data = map_ensure(arena, settings, "data");
        Text kind = qualified_kind(arena, entry, "/");
        const char *key = arena_format(arena, CUSTOMIZATIONS "." RULES ".%s",
                                       qualified_kind(arena, entry, "_").data)
                              .data;
        if (older->count && map_get(map_find(older->items[0], kind), RULES) && !map_get(data, key))
            return fail(error, "a key for %s would override its rule under " CUSTOMIZATIONS,
                        kind.data);
        if (!add_setting(arena, data, key, map_get(entry, PATHS), error))
            return false;
    }
    return true;
}
