/* The entries of ignoreDifferences that would hide each spurious field from Argo CD. */
#include "normalizers/report/format.h"
#include "src/write/yaml.h"

/* With several applications, each gets a document of its own. */
void report_write_ignore_differences(Buffer *out, const Report *report, ReportStyle style) {
    (void)style;
    const SyncObject *previous = NULL;
    for (size_t i = 0; i < report->objects.count; i++) {
        const SyncObject *object = &report->objects.items[i];
        if (!object->ignore_entry)
            continue;
        if (report->application_count > 1 &&
            (!previous || !text_equal(previous->subject.application, object->subject.application)))
            buffer_format(out, "--- # %.*s\n", TEXT_ARGS(object->subject.application));
        if (object->entry_hides_edits)
            buffer_put(out,
                       "# With this entry Argo CD also misses an edit by hand of the field.\n");
        if (object->entry_needs_respect)
            buffer_put(out, "# Add the sync option RespectIgnoreDifferences=true, or a sync still "
                            "overwrites the value.\n");
        Value *entry = (Value *)object->ignore_entry;
        yaml_write(out, &(Value){.type = VALUE_LIST, .count = 1, .items = &entry});
        previous = object;
    }
    if (!previous)
        buffer_put(out, "[]\n");
}
