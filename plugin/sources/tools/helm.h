/* Runs `helm template`. */
#ifndef KUBECANON_SOURCES_HELM_H
#define KUBECANON_SOURCES_HELM_H

#include "plugin/sources/tools/job.h"

typedef enum {
    HELM_SET,        /* as --set: {a,b} is a list, and any other comma is text */
    HELM_SET_STRING, /* as --set-string, with the same commas */
    HELM_SET_FILE,   /* as --set-file, but the value is the file's content */
} HelmSettingType;

typedef struct {
    HelmSettingType type;
    Text key, value;
} HelmSetting;

/* Everything is borrowed, and only `name` is required. helm_release_free frees the lists. */
typedef struct {
    const char *name, *namespace;
    const char *kube_version; /* without it and `api_versions`, those of the run's options hold */
    Words api_versions;
    VECTOR(Text) values; /* the content of each values file; a later one wins */
    VECTOR(HelmSetting) settings;
    bool skips_crds, skips_tests, skips_hooks, skips_schema_validation;
    bool sees_cluster; /* it sees the APIs that the cluster serves, and not all that Helm knows */
    bool finds_pins;   /* give each object the keys of the values that would fix what is made up */
    bool is_post_rendered; /* kustomize's library reads the templates' output first, as YAML 1.2 */

    /* helm_template sets these for helm_render. */
    bool is_secret;       /* its values and files are secret */
    bool has_secret_name; /* its name or its namespace holds a secret */
    Text first_template;  /* runs before the chart's own */
} HelmRelease;

void helm_release_free(HelmRelease *release);

/* Reads a values file, which may be empty. */
bool helm_parse_values(Job *job, Text text, const char *name, Value **values);
/* Merges as Helm merges values files: maps deeply, and all else by replacing it. */
void helm_merge_values(Arena *arena, Value *values, const Value *more);
/* The keys and indexes that the name of a setting spells, as a list in `arena`. */
Value *helm_setting_path(Arena *arena, Text key);

/* A chart's folder, in a repository or as it was downloaded. */
typedef struct {
    Snapshot *snapshot;
    const char *folder;
    bool is_downloaded;
    bool is_left_out;   /* its snapshot is empty */
    const char *digest; /* of its OCI manifest, as sha256:..., or NULL */
    /* `metadata` and `values`, where set, stand in for the chart's own Chart.yaml or values.yaml.
     */
    const Value *metadata, *values;
    bool has_unknown_build; /* only the cluster knows what follows the + of its version */
} Chart;

/* A chart to download. Only `url` is required. */
typedef struct {
    const char *url;     /* of a Helm repository, or oci://... */
    const char *name;    /* NULL if an OCI `url` ends in the chart's name */
    const char *version; /* a version or a range; NULL for the newest */
    const char *digest;  /* pins an OCI chart */
    bool plain_http;
} ChartAddress;

/* Gives the chart from the cache, or downloads it. It gives an empty chart if job_leaves_chart is
 * true, or fetch.h leaves it out. */
bool chart_fetch(Job *job, const ChartAddress *address, Chart *chart);

/* Reads Chart.yaml. `*metadata` is NULL if the chart is packaged or left out. */
bool chart_read_metadata(Job *job, const Chart *chart, Value **metadata);
/* Makes `build` what follows the + of the chart's version. */
bool chart_set_build(Job *job, Chart *chart, Text build);

/* Adds the chart's files at `path`, with each dependency that its `charts` folder lacks. If one of
 * those is left out, it notes the chart's own files with job_note_unrendered. */
bool chart_collect(Job *job, const Chart *chart, const char *path, ToolFiles *files);

/* Adds the objects to `out`, each with its template's name. It replaces values that differ on each
 * render. It gives each object its secrets. It adds none if the chart or a dependency is left out.
 */
bool helm_template(Job *job, const Chart *chart, const HelmRelease *release, Documents *out);
/* The part of helm_template that knows nothing of the job's secrets. */
bool helm_render(Job *job, const Chart *chart, const HelmRelease *release, Documents *out);

/* Renders a folder of the file system where it is, and runs `helm dependency build` there if that
 * is needed. */
bool helm_template_in_place(const char *folder, const HelmRelease *release, Buffer *out,
                            Buffer *err, Error *error);

/* Whether a file that Helm's output names is in a `crds` folder, which is no part of a release. */
bool helm_is_crd_file(const char *file);

/* Takes the next template off Helm's output. `*source` is its name, or "". */
Text helm_next_template(Text *rest, Text *source);

#endif
