#include "plugin/sources/tools/random.h"

#include "src/process/platform.h"
#include "src/scalar/base64.h"
#include "src/schema/site.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

const char *const random_stand_ins[2] = {"a5d1c0ffee0b", "b7e2decade1c"};

/* `keys` and `values` give a map's members in an order that varies. */
bool random_is_possible(const ToolFiles *files) {
    static const char *const functions[] = {
        "rand",   "genCA",    "genPrivateKey", "genSelfSigned", "genSigned",
        "uuidv4", "htpasswd", "bcrypt",        "encryptAES",    "shuffle",
        "now",    "ago ",     "date ",         "keys",          "values "};
    for (size_t i = 0; i < files->list.count; i++) {
        const ToolFile *file = files->list.items[i];
        if (text_ends(text_of(file->path), ".tgz") ||
            text_contains(file->text, random_stand_ins[0]))
            return true;
        for (size_t j = 0; j < COUNT_OF(functions) && text_contains(file->text, "{{"); j++)
            if (text_contains(file->text, functions[j]))
                return true;
    }
    return false;
}

static bool shows_time(Text output, time_t now) {
    static const char *const formats[] = {"%Y-%m-%d", "%Y%m%d", "%b %e %H:"};
    struct tm days[2];
    char text[32];
    gmtime_r(&now, &days[0]);
    localtime_r(&now, &days[1]);
    snprintf(text, sizeof text, "%lld", (long long)now / 1000);
    bool shows = text_contains(output, text);
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++)
        shows |= strftime(text, sizeof text, formats[i / 2], &days[i % 2]) &&
                 text_contains(output, text);
    return shows;
}

/* Two renders within one second would agree on a timestamp. */
static void let_time_pass(Text output) {
    time_t now = time(NULL);
    if (shows_time(output, now))
        platform_sleep_until(CLOCK_REALTIME, (struct timespec){.tv_sec = now + 1});
}

/* Sprig's functions for dates take the present for any value that is no time. */
static bool action_has_clock(Text action) {
    static const char *const functions[] = {
        "now", "ago", "date", "dateInZone", "date_in_zone", "htmlDate", "htmlDateInZone", NULL};
    if (text_starts(action, "{{/*") || text_starts(action, "{{- /*"))
        return false;
    for (size_t start = 0, end = 0; end <= action.size; end++) {
        if (end < action.size && !strchr(" \t\r\n(){}|-=", action.data[end]))
            continue;
        if (text_among((Text){action.data + start, end - start}, functions))
            return true;
        start = end + 1;
    }
    return false;
}

bool random_has_clock(const ToolFiles *files, Text output) {
    for (size_t i = 0; i < files->list.count; i++) {
        Text rest = files->list.items[i]->text;
        for (const char *open = NULL;
             rest.size && (open = memmem(rest.data, rest.size, "{{", 2));) {
            rest = text_from(rest, (size_t)(open - rest.data));
            const char *close = memmem(rest.data, rest.size, "}}", 2);
            Text action = {open, close ? (size_t)(close - open) : rest.size};
            if (action_has_clock(action))
                return true;
            rest = text_from(rest, action.size);
        }
    }
    return shows_time(output, time(NULL));
}

/* A line with its newline, or a whole PEM block, whose number of lines varies. */
static Text next_part(Text *rest) {
    Text start = *rest;
    Text line = text_split(rest, '\n');
    if (text_contains(line, "-----BEGIN "))
        while (rest->size && !text_contains(line, "-----END "))
            line = text_split(rest, '\n');
    return (Text){start.data, start.size - rest->size};
}

static bool is_separator(char byte) {
    return byte && strchr(" \t\n:=\"'-,;@&/._?", byte);
}

static size_t count_of(Text text, const char *bytes) {
    size_t count = 0;
    while (count < text.size && text.data[count] && strchr(bytes, text.data[count]))
        count++;
    return count;
}

static bool is_digit_at(Text text, size_t at) {
    return at < text.size && isdigit((unsigned char)text.data[at]);
}

/* Whether a time may go on at `at`. Its leading fields vary too, only slowly. */
static bool continues_time(Text text, size_t at) {
    Text rest = text_from(text, at);
    size_t digits = count_of(rest, DIGITS);
    bool ends = digits == rest.size || !isalnum((unsigned char)rest.data[digits]) ||
                strchr("TZ", rest.data[digits]);
    return at > 1 && is_digit_at(text, at - 2) && !strchr("\n,;=", text.data[at - 1]) && ends &&
           (digits == 2 ||
            (digits > 2 && strchr(".-_ ", text.data[at - 1]) && is_digit_at(text, at - 3)));
}

/* Base64 and bcrypt hold slashes and dots, so two renders may agree on one by chance. Beside two
 * more bytes that they agree on, that is too unlikely. */
static bool starts_word(Text a, Text b, size_t at) {
    bool is_chance = strchr("/.", a.data[at - 1]) && (at < 3 || strchr("$ \"'=", a.data[at - 2]));
    return is_separator(a.data[at - 1]) && !is_chance &&
           !(continues_time(a, at) && continues_time(b, at));
}

static bool is_tail(Text tail) {
    return is_separator(tail.data[0]) && tail.data[0] != '=' &&
           (tail.size > 2 || !strchr("/.", tail.data[0]));
}

/* A word between separators that two renders do not share by chance, as they may a number or a
 * group of a UUID. Its size, with both separators, or 0. */
static size_t anchor_size(Text rest) {
    Text word = text_from(rest, 1);
    size_t size = count_of(word, LETTERS DIGITS);
    bool may_be_number =
        is_digit_at(word, 0) || (rest.data[0] == '-' && count_of(word, DIGITS "abcdef") == size);
    if (!is_separator(rest.data[0]) || size < 2 || size == word.size ||
        !is_separator(word.data[size]) || may_be_number)
        return 0;
    bool may_be_base64 = rest.data[0] == '/' && word.data[size] == '/';
    return may_be_base64 && size < 4 ? 0 : size + 2;
}

static bool is_shuffled(Text a, Text b) {
    static const long none[UCHAR_MAX + 1];
    long balance[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; a.size == b.size && i < a.size; i++) {
        balance[(unsigned char)a.data[i]]++;
        balance[(unsigned char)b.data[i]]--;
    }
    return a.size == b.size && memcmp(balance, none, sizeof none) == 0;
}

static void mask_part(Buffer *out, Text a, Text b);

/* Keeps what stands between two made-up words, unless the words are only shuffled. */
static void mask_middle(Buffer *out, Text a, Text b) {
    for (size_t at = is_shuffled(a, b) ? a.size : 1; at < a.size; at++) {
        size_t size = anchor_size(text_from(a, at));
        const char *found = size ? memmem(b.data, b.size, a.data + at, size) : NULL;
        if (!found)
            continue;
        size_t other = (size_t)(found - b.data);
        mask_part(out, (Text){a.data, at}, (Text){b.data, other});
        mask_part(out, text_from(a, at), text_from(b, other));
        return;
    }
    buffer_put(out, RANDOM_PLACEHOLDER);
}

/* Keeps the words before the first that differs, and those after the last. */
static void mask_part(Buffer *out, Text a, Text b) {
    if (text_equal(a, b)) {
        buffer_add(out, a);
        return;
    }
    size_t shortest = a.size < b.size ? a.size : b.size;
    size_t head = 0;
    size_t tail = 0;
    while (head < shortest && a.data[head] == b.data[head])
        head++;
    if (text_starts(text_from(a, head), random_stand_ins[0]) &&
        text_starts(text_from(b, head), random_stand_ins[1])) {
        size_t end = head + strlen(random_stand_ins[0]);
        buffer_format(out, "%.*s" RANDOM_PLACEHOLDER, (int)head, a.data);
        mask_part(out, text_from(a, end), text_from(b, end));
        return;
    }
    while (tail < shortest - head && a.data[a.size - 1 - tail] == b.data[b.size - 1 - tail])
        tail++;
    const char *begin = memmem(a.data, head, "-----BEGIN ", strlen("-----BEGIN "));
    const char *end = memmem(a.data + a.size - tail, tail, "-----END ", strlen("-----END "));
    if (begin && end) {
        head = (size_t)(begin - a.data);
        tail = (size_t)(a.data + a.size - end) - strlen("-----END");
    }
    while (head && !starts_word(a, b, head))
        head--;
    while (tail && !(begin ? strchr("\n\\\"'", a.data[a.size - tail]) != NULL
                           : is_tail(text_from(a, a.size - tail))))
        tail--;
    buffer_add(out, (Text){a.data, head});
    if (begin)
        buffer_put(out, RANDOM_PLACEHOLDER);
    else
        mask_middle(out, (Text){a.data + head, a.size - head - tail},
                    (Text){b.data + head, b.size - head - tail});
    buffer_add(out, text_from(a, a.size - tail));
}

static size_t count_parts(Text text) {
    size_t count = 0;
    for (; text.size; count++)
        next_part(&text);
    return count;
}

/* A file with one made-up line keeps the others, so that a change to them still shows. */
static void mask_text(Buffer *out, Text a, Text b) {
    if (count_parts(a) != count_parts(b))
        mask_part(out, a, b);
    else
        while (a.size)
            mask_part(out, next_part(&a), next_part(&b));
}

static bool is_readable(Text text) {
    for (size_t i = 0; i < text.size; i++)
        if ((unsigned char)text.data[i] < ' ' && !isspace((unsigned char)text.data[i]))
            return false;
    return true;
}

/* Whether the site holds bytes in base64: a Secret's data, or a bundle of certificates. */
static bool is_encoded(const Site *site) {
    const Site *parent = site->parent;
    return text_is(site->key, "caBundle") ||
           (parent->parent && !parent->parent->parent &&
            (text_is(parent->key, "binaryData") ||
             (text_is(parent->key, "data") &&
              text_is(map_text(parent->parent->value, "kind"), "Secret"))));
}

static Value *masked_string(Arena *arena, const Site *site, const Value *other) {
    Buffer decoded[2] = {0};
    Buffer masked = {0};
    Buffer encoded = {0};
    if (is_encoded(site) && base64_decode(&decoded[0], value_text(site->value)) &&
        base64_decode(&decoded[1], value_text(other))) {
        if (is_readable(buffer_text(&decoded[0])) && is_readable(buffer_text(&decoded[1])))
            mask_text(&masked, buffer_text(&decoded[0]), buffer_text(&decoded[1]));
        else
            buffer_put(&masked, RANDOM_PLACEHOLDER);
        base64_encode(&encoded, buffer_text(&masked));
    } else {
        mask_text(&encoded, value_text(site->value), value_text(other));
    }
    buffer_free(&decoded[0]);
    buffer_free(&decoded[1]);
    buffer_free(&masked);
    return value_new_borrowed(arena, arena_take(arena, &encoded));
}

static bool have_same_shape(const Value *a, const Value *b) {
    bool same = a->type == b->type && a->count == b->count;
    for (size_t i = 0; same && i < map_count(a); i++)
        same = text_equal(a->members[i].key, b->members[i].key);
    return same;
}

typedef struct {
    Job *job;
    Value *paths;
    bool varies_in_shape;
} Masker;

static void mask(Masker *masker, const Site *site, const Value *other) {
    Arena *arena = masker->job->arena;
    if (site->value->type >= VALUE_LIST || other->type >= VALUE_LIST) {
        bool is_same = have_same_shape(site->value, other);
        masker->varies_in_shape |= !is_same;
        for (size_t i = 0; is_same && i < site_count(site); i++) {
            Site child = site_child(site, i);
            mask(masker, &child,
                 other->type == VALUE_MAP ? other->members[i].value : other->items[i]);
        }
    } else if (site->parent && !value_equal(site->value, other)) {
        list_append(arena, masker->paths, value_new_string(arena, site_path(arena, site)));
        if (site->value->type == VALUE_STRING && other->type == VALUE_STRING)
            *site->value = *masked_string(arena, site, other);
        else /* a short random word may read as a number */
            *site->value = site->value->type == other->type
                               ? *value_new(arena, other->type)
                               : *value_new_string(arena, text_of(RANDOM_PLACEHOLDER));
    }
}

static bool have_same_name(const Value *a, const Value *b) {
    return value_equal(map_dig(a, "metadata.name"), map_dig(b, "metadata.name")) &&
           value_equal(map_dig(a, "metadata.namespace"), map_dig(b, "metadata.namespace")) &&
           value_equal(map_get(a, "kind"), map_get(b, "kind"));
}

/* Names that differ only in what is made up get one more placeholder each, which any live name
 * still fits. */
static void keep_name_apart(Arena *arena, const Document *documents, size_t index) {
    Value *name = map_dig(documents[index].object, "metadata.name");
    for (size_t i = 0; text_contains(value_text(name), RANDOM_PLACEHOLDER) && i < index; i++)
        if (have_same_name(documents[i].object, documents[index].object))
            *name = *value_new_borrowed(arena,
                                        arena_format(arena, "%s" RANDOM_PLACEHOLDER, name->string));
}

bool random_render(Job *job, const ToolFiles *files, RenderAttempt *render, void *context,
                   Documents *out) {
    size_t first = out->count;
    Text output = {0};
    if (!render(context, 0, &output, out))
        return false;
    if (job->options->keeps_random || (files && !random_is_possible(files)))
        return true;
    let_time_pass(output);
    Documents again = {0};
    bool ok = render(context, 1, &output, &again);
    bool is_aligned = again.count == out->count - first;
    Masker masker = {.job = job, .varies_in_shape = !is_aligned};
    for (size_t i = 0; ok && is_aligned && i < again.count; i++) {
        Document *document = &out->items[first + i];
        masker.paths = value_new(job->arena, VALUE_LIST);
        mask(&masker, &(Site){.value = document->object}, again.items[i].object);
        document->random = masker.paths->count ? masker.paths : NULL;
        keep_name_apart(job->arena, out->items + first, i);
    }
    if (ok && masker.varies_in_shape)
        job_warn(
            job,
            "the chart yields other objects or keys on each render, which may show as a change");
    free(again.items);
    return ok;
}
