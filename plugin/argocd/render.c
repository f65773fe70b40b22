#include "plugin/argocd/render.h"

#include "normalizers/stamp.h"
#include "plugin/cli/terminal.h"
#include "src/write/yaml.h"

static bool normalize(void *context, Task *task) {
    const Rendering *rendering = context;
    Canon canon;
    canon_open(&canon, &rendering->session->policy, task->arena, task->object, task->location,
               task->error);
    bool stamps = parameter_is_on(&rendering->app->parameters, PARAMETER_STAMP);
    if (!(stamps ? stamp_normalize(&canon) : canon_normalize(&canon)))
        return false;
    yaml_write(task->out, canon.root.value);
    return true;
}

static bool collect(void *context, Text manifest, Error *error) {
    Rendering *rendering = context;
    (void)error;
    buffer_put(&rendering->manifests, rendering->count++ ? "---\n" : "");
    buffer_add(&rendering->manifests, manifest);
    return true;
}

bool rendering_add(Rendering *rendering, Text text, const char *name) {
    Stream stream = session_stream(rendering->session, rendering);
    stream.transform = normalize;
    stream.deliver = collect;
    return stream_text(&stream, text, &(File){.path = (char *)name}, rendering->app->error);
}

void rendering_log(Rendering *rendering, Text said) {
    while (said.size)
        terminal_say(arena_text(&rendering->app->arena, text_split(&said, '\n')).data);
}
