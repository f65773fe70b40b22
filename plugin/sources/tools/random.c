#include "plugin/sources/tools/random.h"

#include "src/scalar/base64.h"
#include "src/schema/site.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* `keys` and `values` give a map's members in an order that varies. */
static bool may_vary(const ToolFiles *files) {
    static const char *const functions[] = {
        "rand",   "genCA",    "genPrivateKey", "genSelfSigned", "genSigned",
        "uuidv4", "htpasswd", "bcrypt",        "encryptAES",    "shuffle",
        "now",    "ago ",     "date ",         "keys",          "values "};
    for (size_t i = 0; i < files->list.count; i++) {
        const ToolFile *file = files->list.items[i];
        if (text_ends(text_of(file->path), ".tgz"))
            return true;
        for (size_t j = 0; j < COUNT_OF(functions) && text_contains(file->text, "{{"); j++)
            if (text_contains(file->text, functions[j]))
                return true;
    }
    return false;
}

/* Two renders within one second would agree on a timestamp. */
static void let_time_pass(Text output) {
    static const char *const formats[] = {"%Y-%m-%d", "%Y%m%d", "%b %e %H:"};
    time_t now = time(NULL);
    struct tm days[2];
    char text[32];
    gmtime_r(&now, &days[0]);
    localtime_r(&now, &days[1]);
    snprintf(text, sizeof text, "%lld", (long long)now / 1000);
    bool shows_time = text_contains(output, text);
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++)
        shows_time |= strftime(text, sizeof text, formats[i / 2], &days[i % 2]) &&
                      text_contains(output, text);
    if (shows_time)
        clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &(struct timespec){.tv_sec = now + 1}, NULL);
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

/* A separator after a digit may be part of a time, whose leading fields vary too, only slowly. */
static bool starts_word(Text text, size_t at) {
    return strchr(" \t\n:=\"'-,;", text.data[at - 1]) &&
           (at < 2 || !isdigit((unsigned char)text.data[at - 2]) ||
            strchr("\n,;=", text.data[at - 1]));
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
    while (tail < shortest - head && a.data[a.size - 1 - tail] == b.data[b.size - 1 - tail])
        tail++;
    const char *begin = memmem(a.data, head, "-----BEGIN ", strlen("-----BEGIN "));
    const char *end = memmem(a.data + a.size - tail, tail, "-----END ", strlen("-----END "));
    if (begin && end) {
        head = (size_t)(begin - a.data);
        tail = (size_t)(a.data + a.size - end) - strlen("-----END");
    }
    while (head && !starts_word(a, head))
        head--;
    while (tail && !strchr(begin ? "\n\\\"'" : " \t\n\"'@;,&", a.data[a.size - tail]))
        tail--;
    buffer_add(out, (Text){a.data, head});
    buffer_put(out, RANDOM_PLACEHOLDER);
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

bool random_render(Job *job, const ToolFiles *files, RenderAttempt *render, void *context,
                   Documents *out) {
    size_t first = out->count;
    Text output = {0};
    if (!render(context, 0, &output, out))
        return false;
    if (job->options->keeps_random || !may_vary(files))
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
    }
    if (ok && masker.varies_in_shape)
        job_warn(
            job,
            "the chart yields other objects or keys on each render, which may show as a change");
    free(again.items);
    return ok;
}
