/* Reads a field and a reason out of what the server says, and masks the secrets in them. */
#include "normalizers/admission/trial/entry.h"
#include "normalizers/secrets/conceal.h"
#include "normalizers/secrets/derived.h"
#include "src/scalar/base64.h"
#include "src/write/json.h"

#include <stdlib.h>

enum { LONGEST_SHOWN_VALUE = 80, LONGEST_REASON = 600 };

/* Cuts `*text` at the first `mark`, and gives what follows that. Without one, the data is NULL. */
static Text cut(Text *text, const char *mark) {
    const char *at = text->data ? memmem(text->data, text->size, mark, strlen(mark)) : NULL;
    if (!at)
        return (Text){0};
    Text rest = {at + strlen(mark), text->size - (size_t)(at - text->data) - strlen(mark)};
    text->size = (size_t)(at - text->data);
    return rest;
}

/* Where a path such as `.spec.ports[0].name` or `.data[key]` leads. */
typedef struct {
    Value *value;   /* the last on the way */
    Value *holder;  /* of that */
    Text key;       /* of the last step that was tried */
    bool is_whole;  /* every step was taken */
    bool is_absent; /* a map lacks the key */
} Place;

/* The server does not quote a last key that has a dot in it. */
static Place locate(const Value *object, Text path) {
    Place place = {(Value *)object, .is_whole = true};
    while (path.size && place.is_whole) {
        bool is_bracket = path.data[0] == '[';
        path = text_from(path, 1);
        Text key = {path.data, map_find(place.value, path) ? path.size : 0};
        while (key.size < path.size && !strchr(is_bracket ? "]" : ".[", path.data[key.size]))
            key.size++;
        path = text_from(path, key.size + (is_bracket && key.size < path.size));
        char *end = NULL;
        size_t index = strtoul(key.data, &end, 10);
        bool is_item = end == key.data + key.size && index < list_count(place.value);
        Value *next = is_item ? place.value->items[index] : map_find(place.value, key);
        place = next ? (Place){next, place.value, key, .is_whole = true}
                     : (Place){place.value, .is_absent = value_is(place.value, VALUE_MAP)};
    }
    return place;
}

void refusal_take_field(Value *object, Text path) {
    Place place = locate(object, path);
    if (place.is_whole && map_count(place.holder))
        map_take(place.holder, place.key.data);
}

static bool holds(const Value *value, const char *mark) {
    for (size_t i = 0; i < list_count(value); i++)
        if (holds(value->items[i], mark))
            return true;
    for (size_t i = 0; i < map_count(value); i++)
        if (text_contains(value->members[i].key, mark) || holds(value->members[i].value, mark))
            return true;
    return text_contains(value_text(value), mark);
}

/* A variable may reach a chart's objects through the values of their HelmRelease, and what deploys
 * that may be out of sight. */
static bool may_have_variables(const Origin *origin) {
    if (!origin || !origin->declaration)
        return false;
    bool is_root = !origin->parent || !origin->parent->declaration;
    return origin->lacks_values || may_have_variables(origin->parent) ||
           (is_root && holds(origin->declaration, "${"));
}

static const char *unknown_in(const Entry *entry, const Value *value) {
    if (may_have_variables(entry->applicant->origin) && holds(value, "${"))
        return "a variable that only the cluster knows";
    if (holds(value, UNKNOWN_PLACEHOLDER))
        return "a value that only the cluster knows";
    if (holds(value, SOPS_CIPHERTEXT))
        return "values that are encrypted";
    return holds(value, RANDOM_PLACEHOLDER) ? "a value that its chart makes up" : NULL;
}

const char *entry_unknown_value(const Entry *entry) {
    return unknown_in(entry, entry->applicant->new);
}

/* A chart that lacks some of its values may leave any field empty. */
static bool may_lack_value(const Entry *entry, Text reason) {
    const Origin *origin = entry->applicant->origin;
    return origin && origin->lacks_values &&
           deployer_of(origin->declaration) == &flux_helm_release_deployer &&
           (text_starts(reason, "Required value") || text_starts(reason, "Invalid value: \"\":"));
}

/* Outside any application, nothing says whether a variable will get a value. */
bool refusal_rests_on_unknown(const Entry *entry, const Refusal *refusal) {
    const Value *objects[] = {entry->applicant->old, entry->applicant->new};
    bool is_loose = !entry->declaration && !entry->template;
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        Place place = locate(objects[i], refusal->path);
        if (!place.is_absent && (unknown_in(entry, place.value) ||
                                 (is_loose && text_starts(value_text(place.value), "${"))))
            return true;
    }
    return may_lack_value(entry, refusal->reason) ||
           (is_loose && text_contains(refusal->reason, "${") &&
            text_starts(refusal->reason, "Invalid value"));
}

static void add_spellings(Arena *arena, Value *secrets, Text text) {
    Buffer other = {0};
    list_append(arena, secrets, value_new_string(arena, text));
    if (base64_decode(&other, text) && text_is_utf8(buffer_text(&other)))
        list_append(arena, secrets, value_new_string(arena, buffer_text(&other)));
    other.size = 0;
    base64_encode(&other, text);
    list_append(arena, secrets, value_new_string(arena, buffer_text(&other)));
    buffer_free(&other);
}

static void gather(Arena *arena, Value *secrets, const Site *site) {
    if (site->key.data && conceal_covers_key(site, NULL))
        add_spellings(arena, secrets, site->key);
    for (size_t i = 0; i < site_count(site); i++) {
        Site child = site_child(site, i);
        gather(arena, secrets, &child);
    }
    if (site->value->type >= VALUE_LIST || !conceal_covers(site))
        return;
    Buffer json = {0};
    json_write(&json, site->value);
    add_spellings(arena, secrets,
                  site->value->type == VALUE_STRING ? value_text(site->value) : buffer_text(&json));
    buffer_free(&json);
}

static void add_secrets(Arena *arena, Value *secrets, const Applicant *applicant) {
    const Value *objects[SIDE_COUNT] = {applicant->old, applicant->new};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Site root = {.value = (Value *)objects[side]};
        if (root.value && conceal_touches(&root))
            gather(arena, secrets, &root);
        for (size_t i = 0; i < list_count(applicant->secrets[side]); i++)
            list_append(arena, secrets, value_copy(arena, applicant->secrets[side]->items[i]));
    }
}

/* A policy may quote its parameters as well as the object. */
static const Value *secrets_of(Trial *trial, const Entry *entry, bool is_of_policy) {
    Value *secrets = value_new(&trial->arena, VALUE_LIST);
    EACH_ENTRY(other, trial) {
        if (!trial->options->shows_secrets &&
            (other == entry || (is_of_policy && other->effect == EFFECT_PARAMETER)))
            add_secrets(&trial->arena, secrets, other->applicant);
    }
    return secrets;
}

/* The size of the value at the start of the text, which is in JSON or in Go's syntax. */
static size_t value_size(Text text) {
    bool is_quoted = false;
    for (size_t i = 0, depth = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (is_quoted && byte == '\\')
            i++;
        else if (byte == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted && !depth && byte == ':')
            return i;
        else if (!is_quoted)
            depth = depth + (strchr("{[(", byte) != NULL) - (depth && strchr("}])", byte));
    }
    return text.size;
}

/* The server prints a whole struct where a field of it is immutable, and then a diff. It also
 * escapes what it prints, so that a secret could not be found in that. */
static Text without_value(Arena *arena, Text reason, bool has_secrets) {
    static const char *const leads[] = {"Invalid value", "Unsupported value", "Duplicate value",
                                        "Not found", NULL};
    Text lead = reason;
    Text rest = cut(&lead, ": ");
    size_t size = value_size(rest);
    if (text_among(lead, leads) && (has_secrets || size > LONGEST_SHOWN_VALUE))
        reason = arena_format(arena, "%.*s%.*s", TEXT_ARGS(lead), TEXT_ARGS(text_from(rest, size)));
    return text_trim(text_split(&reason, '\n'));
}

static bool is_fixed_message(const Trial *trial, Text message) {
    EACH_ENTRY(entry, trial) {
        const Value *validations = map_dig(entry->object, "spec.validations");
        for (size_t i = 0; entry->effect == EFFECT_POLICY && i < list_count(validations); i++)
            if (text_equal(text_trim(map_text(validations->items[i], "message")), message))
                return true;
    }
    return text_starts(message, "failed expression: ");
}

/* After each of these marks comes a piece of the object, or whatever a policy computes from it. */
static Text without_quotation(Trial *trial, Text reason) {
    static const char *const marks[] = {" denied request: ", ", got ", "error found in ",
                                        "invalid character ", "parsing time "};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        Text head = reason;
        Text rest = cut(&head, marks[i]);
        if (rest.data && !is_fixed_message(trial, rest))
            return arena_format(&trial->arena, "%.*s%s" HIDDEN, TEXT_ARGS(head), marks[i]);
    }
    return reason;
}

Refusal *refusal_new(Trial *trial, const Entry *entry, Text path, Text reason) {
    Arena *arena = &trial->arena;
    const Value *secrets = secrets_of(trial, entry, text_contains(reason, "AdmissionPolicy"));
    Refusal *refusal = ARENA_NEW(trial->results, Refusal);
    path = arena_format(arena, "%s%s%s%.*s", entry->template ? "." : "",
                        entry->template ? entry->template : "",
                        path.size && path.data[0] != '.' ? "." : "", TEXT_ARGS(path));
    bool is_moved = text_starts(path, ".spec.clusterIP") && trial->addresses.count;
    reason = without_value(arena, reason, secrets->count || is_moved);
    if (is_moved && text_contains(reason, "already allocated")) /* it quotes our own address */
        reason = text_of("the address is already allocated");
    reason = secrets->count ? without_quotation(trial, reason) : reason;
    *refusal = (Refusal){
        .path = arena_text(trial->results, substituted_hide(arena, secrets, path)),
        .reason = arena_text(trial->results,
                             text_clip(substituted_hide(arena, secrets, reason), LONGEST_REASON)),
        .place = locate(entry->template ? entry->applicant->new : entry->object, path).value};
    return refusal;
}

typedef struct {
    Trial *trial;
    const Entry *entry;
    const Value *sent;
    Refusal *first, **end;
} Causes;

static void add(Causes *causes, Text path, Text reason) {
    *causes->end = refusal_new(causes->trial, causes->entry, path, reason);
    causes->end = &(*causes->end)->next;
}

/* Server-side apply has a line such as `.spec.x: field not declared in schema` for each fault. */
static void add_apply_faults(Causes *causes, Text lines) {
    while (lines.size) {
        Text path = text_trim(text_split(&lines, '\n'));
        Text reason = cut(&path, ": ");
        if (reason.data && text_starts(path, "."))
            add(causes, path, reason);
    }
}

static void add_unreadable(Causes *causes, Text message) {
    Text path = unreadable_field(causes->trial, causes->sent, &message);
    if (!path.size)
        return;
    Text fault = cut(&message, ": ");
    fault = text_starts(fault, "json: ") ? text_from(fault, strlen("json: ")) : fault;
    Text field = cut(&fault, " into Go ");
    Text type = field.data ? cut(&field, " of type ") : field;
    add(causes, path,
        type.data ? arena_format(&causes->trial->arena, "%.*s into %.*s", TEXT_ARGS(fault),
                                 TEXT_ARGS(type))
                  : fault);
}

/* A decoder's complaint has no list of causes, but its words may name the fields. */
static void add_message(Causes *causes, Text message) {
    Text head = message;
    Text rest = cut(&head, "unknown field \"");
    while (rest.data) {
        head = rest;
        rest = cut(&head, "unknown field \"");
        add(causes, text_split(&head, '"'), text_of("unknown field"));
    }
    head = message;
    if (text_contains(message, "failed to create typed patch object"))
        add_apply_faults(causes, cut(&head, "): "));
    if (!causes->first)
        add_unreadable(causes, message);
    if (!causes->first)
        add(causes, text_of(""), message.size ? message : text_of("the server gives no reason"));
}

Refusal *refusals_in(Trial *trial, const Entry *entry, const Value *sent, ServerReply reply) {
    const Value *listed = map_dig(reply.body, "details.causes");
    Causes causes = {trial, entry, sent, .end = &causes.first};
    for (size_t i = 0; i < list_count(listed); i++) {
        Text field = map_text(listed->items[i], "field");
        Text message = map_text(listed->items[i], "message");
        if (!text_contains(message, "some validation rules were not checked"))
            add(&causes, text_is(field, "<nil>") || text_is(field, "[]") ? text_of("") : field,
                message);
    }
    if (!causes.first)
        add_message(&causes, map_text(reply.body, "message"));
    return causes.first;
}
