#include "normalizers/argocd/ignore_entry.h"

#include "normalizers/argocd/drift.h"
#include "normalizers/argocd/stored.h"
#include "normalizers/deployers/argocd.h"
#include "normalizers/secrets/conceal.h"
#include "src/base/escape.h"
#include "src/write/json.h"

#include <ctype.h>

/* Each field of a map that goes whole quotes all of it, so a map of more values gets no entry. */
enum { MOST_QUOTED = 200 };

/* The values that a path selects. Either may be NULL. */
typedef struct {
    const Value *desired, *live;
} Selection;

static bool is_identifier(Text key) {
    for (size_t i = 0; i < key.size; i++)
        if (!isalpha((unsigned char)key.data[i]) && key.data[i] != '_' &&
            !(i && isdigit((unsigned char)key.data[i])))
            return false;
    return key.size > 0;
}

static void write_member(Buffer *out, Text key) {
    bool starts = !out->size || out->data[out->size - 1] == ' ' || out->data[out->size - 1] == '(';
    buffer_put(out, is_identifier(key) ? "." : starts ? ".[" : "[");
    if (is_identifier(key)) {
        buffer_add(out, key);
        return;
    }
    escape_quoted(out, key);
    buffer_char(out, ']');
}

/* An item of a merged list may stand elsewhere in the live object, so it goes by its key. */
static void write_item(Buffer *out, const Site *item) {
    const char *const *keys = site_has_flag(item->parent, APPLY_MERGES | PATCH_MERGES)
                                  ? site_schema(item->parent)->keys
                                  : NULL;
    const Value *key = keys ? map_get(item->value, keys[0]) : NULL;
    if (!key) {
        buffer_format(out, "[%zu]", item->index);
        return;
    }
    buffer_put(out, "[]? | select(");
    write_member(out, text_of(keys[0]));
    buffer_put(out, " == ");
    json_write(out, key);
    buffer_put(out, ") | ");
}

static void write_steps(Buffer *out, const Site *site, bool is_general) {
    if (!site->parent)
        return;
    write_steps(out, site->parent, is_general);
    if (site->key.data)
        write_member(out, site->key);
    else if (is_general)
        buffer_put(out, "[]?");
    else
        write_item(out, site);
}

static Text write_path(Arena *arena, const Site *site, Selection selection, bool is_general) {
    Buffer out = {0};
    write_steps(&out, site->parent, is_general);
    if (site->key.data)
        write_member(&out, site->key);
    else
        buffer_put(&out, "[]?");
    buffer_put(&out, " | select(. == ");
    json_write(&out, selection.desired ? selection.desired : selection.live);
    if (selection.desired && selection.live) {
        buffer_put(&out, " or . == ");
        json_write(&out, selection.live);
    }
    buffer_char(&out, ')');
    return arena_take(arena, &out);
}

static bool selects(Selection selection, const Value *value) {
    return value && (value_equal(value, selection.desired) || value_equal(value, selection.live));
}

/* Follows the steps to `end` that come after `reached`, into every item of each list. */
static size_t count_matches(const Value *value, const Site *reached, const Site *end,
                            Selection selection) {
    if (reached == end || !value)
        return selects(selection, value);
    const Site *next = end;
    while (next->parent != reached)
        next = next->parent;
    if (next->key.data)
        return count_matches(map_find(value, next->key), next, end, selection);
    size_t count = 0;
    for (size_t i = 0; i < list_count(value); i++)
        count += count_matches(value->items[i], next, end, selection);
    return count;
}

/* Whether Argo CD would notice the live value once git's is out of the way. */
static bool needs_live_value(const Mismatch *mismatch, const Value *desired) {
    ArgoMode mode = mismatch->question->mode;
    if (!desired || mismatch->is_in_replaced || mode == ARGO_MODE_SERVER_SIDE_DIFF)
        return true;
    return mode != ARGO_MODE_LEGACY && !mismatch_is_in_status(mismatch) && value_is_set(desired);
}

/* The values are as they were written, so they may hold more than the sites that differ. */
static bool quotes_secret(const Question *question, const Site *site, Selection selection) {
    Site desired = *site;
    Site live = *site;
    desired.value = (Value *)selection.desired;
    live.value = (Value *)selection.live;
    return mismatch_is_secret(
        &(Mismatch){.question = question, .live = &live, .predicted = &desired});
}

/* Counts down from `room`, and stops at 0. */
static size_t room_after(const Value *value, size_t room) {
    room -= room && value;
    for (size_t i = 0; room && i < list_count(value); i++)
        room = room_after(value->items[i], room);
    for (size_t i = 0; room && i < map_count(value); i++)
        room = room_after(value->members[i].value, room);
    return room;
}

/* Under RespectIgnoreDifferences a sync sends the live value of what a rule picks in the live
 * object, and that value will change. It leaves a Secret's stringData as the manifest has it. */
static IgnorePath path_for_any_value(const Mismatch *mismatch) {
    const Question *question = mismatch->question;
    const Site *site = mismatch->filled ? mismatch->filled : mismatch->predicted;
    bool is_kept = mismatch->filled || !question->renews_made_up;
    if (manager_is_editor(mismatch->manager) || conceal_covers_key(site, NULL) ||
        (!is_kept && argocd_has_sync_option(question->settings->application, RESPECT_OPTION)))
        return (IgnorePath){0};
    Buffer out = {0};
    write_steps(&out, site, false);
    IgnorePath path = {.exact = arena_take(question->arena, &out),
                       .is_for_any_value = true,
                       .needs_respect = is_kept,
                       .hides_edits = true};
    if (text_is(site->parent->key, "data") && canon_is(&mismatch->prediction->live, "", "Secret") &&
        map_find(map_get(question->desired, "stringData"), site->key))
        path.unfolded =
            arena_format(question->arena, ".stringData%s", path.exact.data + strlen(".data"));
    return path;
}

IgnorePath ignore_path_for(const Mismatch *mismatch) {
    if (mismatch->filled || mismatch->is_random)
        return path_for_any_value(mismatch);
    const Question *question = mismatch->question;
    const Prediction *prediction = mismatch->prediction;
    const Site *live = mismatch->live;
    const Site *predicted = mismatch->predicted;
    /* A map that only one side has would be left there empty, so it goes whole. */
    while (!live->parent->value || !predicted->parent->value) {
        live = live->parent;
        predicted = predicted->parent;
    }
    if (live != mismatch->live &&
        !room_after(live->value ? live->value : predicted->value, MOST_QUOTED))
        return (IgnorePath){0};
    if (mismatch_is_secret(&(Mismatch){.question = question, .live = live, .predicted = predicted}))
        return (IgnorePath){0};
    Selection selection = {
        predicted->value || predicted->key.data ? value_at_site(prediction->config, predicted)
                                                : NULL,
        live->value ? value_at_site(prediction->seen_live, live) : NULL,
    };
    bool removes_from_git = selection.desired != NULL;
    if (!selection.desired && question->mode == ARGO_MODE_LEGACY && live == mismatch->live)
        selection.desired = mismatch->written; /* the last-applied annotation has it */
    if (!needs_live_value(mismatch, selection.desired))
        selection.live = NULL;
    if (!selection.desired && !selection.live)
        return (IgnorePath){0};
    const Site *site = predicted->value ? predicted : live;
    if (quotes_secret(question, site, selection))
        return (IgnorePath){0};
    bool is_replaced_anyway = mismatch->is_in_replaced && (question->mode != ARGO_MODE_LEGACY ||
                                                           has_go_type(&prediction->live));
    return (IgnorePath){
        .exact = write_path(question->arena, site, selection, false),
        .general = write_path(question->arena, site, selection, true),
        .exact_matches = (size_t)removes_from_git + (selection.live != NULL),
        .general_matches = count_matches(prediction->config, site_root(site), site, selection) +
                           count_matches(prediction->seen_live, site_root(site), site, selection),
        .hides_edits = selection.desired && question->mode != ARGO_MODE_SERVER_SIDE_DIFF &&
                       !is_replaced_anyway && !mismatch_is_in_status(mismatch),
    };
}

/* The general path serves if all that it picks is spurious. Returns nothing if a real field lies
 * under the exact one. */
static Text choose(const IgnorePath *paths, const SyncField *fields, size_t count, size_t index) {
    const IgnorePath *path = &paths[index];
    size_t needed = 0;
    if (path->is_for_any_value || fields[index].is_real)
        return path->is_for_any_value ? path->exact : text_of("");
    for (size_t i = 0; i < count; i++) {
        if (fields[i].is_real && text_equal(paths[i].exact, path->exact))
            return text_of("");
        bool is_repeat = i && text_equal(paths[i].exact, paths[i - 1].exact);
        if (!fields[i].is_real && !is_repeat && text_equal(paths[i].general, path->general))
            needed += paths[i].exact_matches;
    }
    return needed == path->general_matches ? path->general : path->exact;
}

static void put_unless_empty(Arena *arena, Value *map, const char *key, Text text) {
    if (text.size)
        map_put_text(arena, map, key, text);
}

static void add_once(Arena *arena, Value *expressions, Text text) {
    for (size_t i = 0; i < expressions->count; i++)
        if (text_equal(value_text(expressions->items[i]), text))
            return;
    if (text.size)
        list_append(arena, expressions, value_new_string(arena, text));
}

void ignore_entry_add(Arena *arena, const Canon *canon, const IgnorePath *path,
                      SyncObject *object) {
    if (!path->exact.size)
        return;
    if (!object->ignore_entry) {
        Value *entry = value_new(arena, VALUE_MAP);
        put_unless_empty(arena, entry, "group", canon->group);
        put_unless_empty(arena, entry, "kind", canon->kind);
        put_unless_empty(arena, entry, "name", canon_name(canon));
        put_unless_empty(arena, entry, "namespace", canon_namespace(canon));
        map_put(arena, entry, text_of("jqPathExpressions"), value_new(arena, VALUE_LIST));
        object->ignore_entry = entry;
    }
    Value *expressions = map_get(object->ignore_entry, "jqPathExpressions");
    add_once(arena, expressions, path->exact);
    add_once(arena, expressions, path->unfolded);
    object->entry_hides_edits |= path->hides_edits;
    object->entry_needs_respect |= path->needs_respect;
}

void ignore_entry_write(Arena *arena, const Canon *canon, const IgnorePath *paths,
                        SyncField *fields, SyncObject *object) {
    for (size_t i = 0; i < object->field_count; i++) {
        Text text = choose(paths, fields, object->field_count, i);
        if (!text.size)
            continue;
        Buffer cure = {0};
        buffer_put(&cure, "ignore ");
        escape_line(&cure, text);
        if (paths[i].unfolded.size) {
            buffer_put(&cure, " and ");
            escape_line(&cure, paths[i].unfolded);
        }
        if (paths[i].needs_respect)
            buffer_put(&cure, ", with the sync option " RESPECT_OPTION " (Argo CD then "
                              "neither sees nor deploys any change there)");
        else if (paths[i].is_for_any_value)
            buffer_put(&cure, ", without " RESPECT_OPTION
                              ", since it may have to match a hook that each sync makes anew");
        else if (paths[i].hides_edits)
            buffer_put(&cure, " (which also hides edits by hand there)");
        fields[i].cures[CURE_IGNORE] = arena_text(arena, buffer_text(&cure));
        buffer_free(&cure);
        fields[i].ignore_paths[0] = arena_text(arena, text);
        fields[i].ignore_paths[1] = arena_text(arena, paths[i].unfolded);
        fields[i].path_hides_edits = paths[i].hides_edits;
        IgnorePath chosen = paths[i];
        chosen.exact = text;
        ignore_entry_add(arena, canon, &chosen, object);
    }
}
