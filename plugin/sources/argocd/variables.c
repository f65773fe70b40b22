/* Argo CD's build environment: the variables that an Application's fields may use. */
#include "plugin/sources/argocd/source.h"

#include <ctype.h>

#define REVISION "ARGOCD_APP_REVISION"

/* The name after a `$`, as Go's os.Expand reads it. `*size` is what the reference takes up. */
static Text name_after_dollar(Text text, size_t *size) {
    if (text_starts(text, "{")) {
        const char *end = memchr(text.data, '}', text.size);
        *size = end ? (size_t)(end - text.data) + 1 : 1;
        return (Text){text.data + 1, end ? *size - 2 : 0};
    }
    *size = text.size && text.data[0] && strchr("*#$@!?-0123456789", text.data[0]);
    if (!*size)
        while (*size < text.size &&
               (isalnum((unsigned char)text.data[*size]) || text.data[*size] == '_'))
            ++*size;
    return (Text){text.data, *size};
}

/* A checkout does not know the commit that it will be deployed as. Zeros stand in, so that two
 * revisions compare alike. */
static Text unknown_revision(const ArgoSource *source, Text name) {
    static const struct {
        const char *name;
        size_t size;
    } forms[] = {{REVISION, 40}, {REVISION "_SHORT", 7}, {REVISION "_SHORT_8", 8}};
    for (size_t i = 0; source->job && i < COUNT_OF(forms); i++) {
        if (text_is(name, forms[i].name)) {
            job_note_unknown(source->job, "$" REVISION);
            return arena_format(source->arena, "%0*d", (int)forms[i].size, 0);
        }
    }
    return (Text){0};
}

static Text look_up(const ArgoSource *source, Text name) {
    const Value *value = map_find(source->variables, name);
    if (!source->is_plugin && text_starts(name, "KUBE_"))
        return (Text){0};
    return value ? value_text(value) : unknown_revision(source, name);
}

Text source_expand(const ArgoSource *source, Text text) {
    Buffer out = {0};
    while (text.size) {
        size_t size = 0;
        Text name = text.data[0] == '$' ? name_after_dollar(text_from(text, 1), &size) : (Text){0};
        Text value = text_is(name, "$") ? name : look_up(source, name);
        if (!size || (!value.data && source->is_plugin)) {
            value = (Text){text.data, 1};
            size = 0;
        }
        if (value.data)
            buffer_add(&out, value);
        text = text_from(text, 1 + size);
    }
    return arena_take(source->arena, &out);
}

/* Keeps the numbers of a version such as v1.30.2-eks-1552ad0. With the suffix, Helm would take it
 * for a pre-release, which fails a chart's `>=1.30`. */
static bool strip_version(const ArgoSource *source, Text given, const char **version) {
    Text numbers = text_trim(given);
    numbers = text_from(numbers, text_starts(numbers, "v"));
    size_t size = 0;
    size_t count = 0;
    for (size_t next = 0; isdigit((unsigned char)numbers.data[next]); next = size + 1) {
        size = next + strspn(numbers.data + next, "0123456789");
        count++;
        if (numbers.data[size] != '.')
            break;
    }
    *version = arena_text(source->arena, (Text){numbers.data, size}).data;
    return count >= 2 ||
           fail(source->error, "'%s' is not a Kubernetes version, such as 1.34.0", given.data);
}

bool source_describe_cluster(const ArgoSource *source, const char **version, Words *api_versions) {
    const Value *own = map_get(source->block, "apiVersions");
    for (size_t i = 0; i < list_count(own); i++)
        VECTOR_PUSH(*api_versions) = value_text(own->items[i]).data;
    if (!list_count(own))
        words_split(api_versions, source->arena,
                    map_text(source->variables, "KUBE_API_VERSIONS").data, ',');
    Text given = map_text(source->block, "kubeVersion");
    given = given.size ? given : map_text(source->variables, "KUBE_VERSION");
    *version = NULL;
    return !given.size || strip_version(source, given, version);
}
