#include "plugin/cluster/contexts.h"

#include <stdlib.h>

static bool read_kubeconfig(Contexts *contexts, Error *error) {
    bool was_read = contexts->is_read;
    contexts->is_read = true;
    return was_read || kubeconfig_contexts(&contexts->config, &contexts->known, error);
}

static bool is_known(const Contexts *contexts, const char *name) {
    for (size_t i = 0; i < contexts->known.count; i++)
        if (strcmp(contexts->known.items[i].name, name) == 0)
            return true;
    return false;
}

/* A context's own name may hold an equals sign. */
bool contexts_add(Contexts *contexts, const char *word, Error *error) {
    const char *equals = strchr(word, '=');
    if (equals && !read_kubeconfig(contexts, error))
        return false;
    if (!equals || is_known(contexts, word)) {
        words_add_once(&contexts->alone, word);
        return true;
    }
    Text what = {word, (size_t)(equals - word)};
    VECTOR_PUSH(contexts->assignments) =
        (Assignment){arena_text(&contexts->config.arena, what).data, equals + 1, false};
    return is_known(contexts, equals + 1) ||
           fail(error, "--context %s: the kubeconfig has no context '%s'", word, equals + 1);
}

void contexts_close(Contexts *contexts) {
    free((void *)contexts->alone.items);
    free(contexts->assignments.items);
    free(contexts->known.items);
    cluster_close(&contexts->config);
}

static Text without_slash(const char *string) {
    Text text = text_of(string);
    text.size -= text_ends(text, "/");
    return text;
}

static bool is_same(const char *a, const char *b) {
    return a && b && *a && text_equal(without_slash(a), without_slash(b));
}

/* With no context given alone, the current one goes by "", so that it is one cluster and not two.
 */
static const char *usual_name(const Contexts *contexts, const char *name) {
    for (size_t i = 0; !contexts->alone.count && i < contexts->known.count; i++)
        if (contexts->known.items[i].is_current && strcmp(contexts->known.items[i].name, name) == 0)
            return "";
    return name;
}

void contexts_assigned(Contexts *contexts, const char *what, Words *found) {
    for (size_t i = 0; i < contexts->assignments.count; i++) {
        Assignment *assignment = &contexts->assignments.items[i];
        if (is_same(assignment->what, what)) {
            assignment->is_used = true;
            words_add_once(found, usual_name(contexts, assignment->context));
        }
    }
}

/* Once the user has named a context, no other is contacted. Nor is a credential that was meant for
 * one cluster sent to another. */
static bool may_use(const Contexts *contexts, const KubeContext *context) {
    if (contexts->alone.count || contexts->assignments.count)
        return words_contain(&contexts->alone, context->name) ||
               (!contexts->alone.count && context->is_current);
    return context->is_current || !(contexts->overrides_server || contexts->has_credentials);
}

/* An address says more than a name, so a name counts only where no address is known. */
static void find_matches(const Contexts *contexts, const char *destination, const char *server,
                         Words *found) {
    for (size_t i = 0; i < contexts->known.count; i++) {
        const KubeContext *context = &contexts->known.items[i];
        bool matches = server ? is_same(context->server, server)
                              : is_same(context->name, destination) && !contexts->overrides_server;
        if (!matches || !may_use(contexts, context))
            continue;
        if (context->is_current || is_same(context->name, destination))
            found->count = 0;
        VECTOR_PUSH(*found) = usual_name(contexts, context->name);
        if (context->is_current || is_same(context->name, destination))
            return;
    }
}

bool contexts_serving(Contexts *contexts, const char *destination, const char *server,
                      const char **context, Error *error) {
    if (!read_kubeconfig(contexts, error))
        return false;
    Words found = {0};
    contexts_assigned(contexts, destination, &found);
    contexts_assigned(contexts, server, &found);
    if (!found.count)
        find_matches(contexts, destination, server, &found);
    *context = found.count == 1 ? found.items[0] : NULL;
    if (!*context)
        fail(error, "%s the destination %s; choose one with --context %s=CONTEXT",
             found.count ? "several contexts serve" : "no context serves", destination,
             destination);
    free((void *)found.items);
    return true;
}

bool contexts_check_used(const Contexts *contexts, Error *error) {
    for (size_t i = 0; i < contexts->assignments.count; i++) {
        const Assignment *assignment = &contexts->assignments.items[i];
        if (!assignment->is_used)
            return fail(error, "--context %s=%s: no destination, and no path of -f or -k, is '%s'",
                        assignment->what, assignment->context, assignment->what);
    }
    return true;
}

Words contexts_flags(Contexts *contexts, const char *context) {
    Words flags = {0};
    for (size_t i = 0; i < contexts->config.flags.count; i++)
        VECTOR_PUSH(flags) = contexts->config.flags.items[i];
    if (*context)
        VECTOR_PUSH(flags) = arena_format(&contexts->config.arena, "--context=%s", context).data;
    return flags;
}

bool contexts_name(Contexts *contexts, const char *context, const char **name, Error *error) {
    bool ok = *context || read_kubeconfig(contexts, error);
    *name = *context ? context : HOME_DESTINATION;
    for (size_t i = 0; !*context && i < contexts->known.count; i++)
        if (contexts->known.items[i].is_current)
            *name = contexts->known.items[i].name;
    return ok;
}
