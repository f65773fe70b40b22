/* What a deploy tool is, as a table with one row for each tool. A declaration is the object that
 * defines an application, such as an Argo CD Application. `settings` is the merged `data` of the
 * tools' ConfigMaps, or NULL. */
#ifndef KUBECANON_DEPLOYERS_H
#define KUBECANON_DEPLOYERS_H

#include "normalizers/deployers/origin.h"
#include "src/read/manifest.h"

typedef struct Deployer Deployer;

/* A text by which a tool marks the objects of one application or release. */
typedef struct {
    const Deployer *tool;
    Text id;
    Text name;    /* of the application or release */
    bool is_weak; /* it is in a label that charts set too */
} Tracker;

/* The caller sets `arena`, which holds the ids, and `settings`, and frees `found.items`. */
typedef struct {
    Arena *arena;
    const Value *settings;
    VECTOR(Tracker) found;
} Trackers;

/* How much of an object a tool keeps as git has it. */
typedef enum {
    UPKEEP_WHOLE,
    UPKEEP_OWN_FIELDS, /* others may add fields */
    UPKEEP_EXISTENCE,  /* it creates the object, and then lets it change */
    UPKEEP_NONE,
} Upkeep;

/* How a tool sends an object to the server. */
typedef struct {
    bool is_hook;        /* it makes the object anew for each run, or never applies it */
    bool is_client_side; /* it works out a patch itself, as `kubectl apply` does */
    bool is_lenient;     /* a field that the server does not know is dropped, and not refused */
    bool replaces;       /* as `kubectl replace` */
    bool forces;         /* it deletes the object and makes it anew if an update is refused */
    bool recreates;      /* it deletes the object and makes it anew at every sync */
    const char *refusal; /* why the tool cannot apply it at all, or NULL */
} Manner;

/* Whether the whole application is new, only the object, or neither. */
typedef enum { OCCASION_INSTALL, OCCASION_CREATE, OCCASION_UPDATE } Occasion;

/* What keeps a merged change from being applied. */
typedef enum { PAUSE_NONE, PAUSE_MANUAL_SYNC, PAUSE_SUSPENDED } Pause;

/* An object that git no longer has. */
typedef struct {
    const Value *declaration; /* of its application, or NULL if that is unknown */
    const Value *object;      /* as it was last applied; NULL asks about objects in general */
    Text file;                /* its source */
    bool is_with_application; /* the declaration is deleted, too */
    bool is_last;             /* the application has no object left */
} Removal;

/* A row leaves out each member that its tool has no use for. */
struct Deployer {
    const char *group, *kind;       /* of its declarations */
    const char *server_field;       /* a declaration's URL of its destination */
    const char *const *config_maps; /* the names of those with its settings, then NULL */

    const char *managers; /* a glob of its names in managedFields */
    const char *applier;  /* the name under which its server-side apply sends a whole manifest */
    const char *creator;  /* the name under which each of its writes sends a whole manifest */
    bool also_patches;    /* people use it to patch objects that another tool deploys, too */

    const char *ignore_differences; /* a declaration's list of rules in Argo CD's form */
    const char *ignored_paths;      /* a declaration's list of {paths, target}, in Flux's form */

    /* Whether the tool runs or skips the object, so that the cluster need not have it. */
    bool (*is_hook)(const Value *object);
    /* Fills in all but `is_hook`. The declaration may be NULL. */
    Manner (*manner)(const Value *declaration, const Value *object);
    /* Why the tool does not send the object at all, or NULL if it does. `file` is its source. */
    const char *(*withholds)(const Value *declaration, const Value *object, Text file,
                             Occasion occasion);
    bool prunes_first; /* it deletes what git has lost before it applies the rest */
    /* The setting that keeps the tool from deleting the object, or NULL if it deletes it. */
    const char *(*spares)(const Removal *removal);
    Pause (*pause)(const Value *declaration);
    /* What makes the tool delete all that it deployed and start over, or NULL. */
    const char *(*reinstalls)(Arena *arena, const Origin *old, const Origin *new);
    const char *dependencies; /* a declaration's list of others of its kind that it waits for */
    /* The upkeep that git's object asks for. A mark that only the live object has is drift. */
    Upkeep (*upkeep)(const Value *desired);
    /* Whether the object asks the tool to apply it as it is, without decrypting it. */
    bool (*keeps_ciphertext)(const Value *object);
    /* Whether the tool does not mind that git lacks a live object that it tracks or lists. The
     * declaration may be NULL. */
    bool (*ignores_left_over)(const Value *declaration, const Value *live);
    /* Removes what the tool adds on apply and no pack can know, from two objects as read. */
    void (*drop_tracking)(const Value *settings, const Value *declaration, Value *desired,
                          Value *live);

    /* Adds the trackers that a live object carries. */
    void (*read_trackers)(Trackers *trackers, const Value *live);
    /* Adds every tracker that the objects of a declaration may carry. */
    void (*declare_trackers)(Trackers *trackers, const Value *declaration);
    const char *selector; /* the label selector for all that the tool has applied */
    /* References to the objects that a live declaration's status lists, or NULL if it has no list.
     */
    Value *(*inventory)(Arena *arena, const Value *live_declaration);
    /* A reference to the declaration that a live object's tracker names. The objects of a tool with
     * this function are found by its inventory alone. */
    Value *(*declaration_named_by)(Arena *arena, const Value *live);
};

extern const Deployer argocd_deployer, argocd_set_deployer, flux_kustomization_deployer,
    flux_helm_release_deployer, helm_deployer, kubectl_deployer, fleet_deployer, kapp_deployer,
    pulumi_deployer, terraform_deployer, terraform_typed_deployer;

/* The row for a declaration. For NULL or any other object, a row with only `is_hook`. */
const Deployer *deployer_of(const Value *declaration);
const Deployer *deployer_of_kind(Text group, Text kind);
/* The value of a field that a row names, or NULL if it names none or the declaration lacks it. */
const Value *declaration_field(const Value *declaration, const char *field);

/* Whether a ConfigMap of this name holds some tool's settings. */
bool deployers_have_config_map(Text name);
/* The tool that has this name in managedFields, or NULL. */
const Deployer *deployer_named(Text manager);
/* Whether a write under this name, by server-side apply or not, sent a whole manifest. */
bool deployers_sent_manifest(Text name, bool applies);
/* How the declaration's tool applies the object. Without one, each tool's marks on it count. */
Manner deployer_manner(const Value *declaration, const Value *object);
/* Why the object is left in the cluster, or NULL if it is deleted. Without a declaration, each
 * tool's marks count. */
const char *deployer_spares(const Removal *removal);
/* The declaration may be NULL. */
Pause deployer_pause(const Value *declaration);
/* Whether the object asks some tool not to decrypt it. */
bool deployers_keep_ciphertext(const Value *object);

/* Replaces `found` with the trackers of a live object, which has none if no tool would prune it. */
void trackers_read(Trackers *trackers, const Value *live);
/* Adds a tracker, unless `name` is empty. `namespace` may be empty. */
void trackers_add(Trackers *trackers, const Deployer *tool, Text namespace, Text name,
                  bool is_weak);
/* A label's value, or "" if the object has none or only copied it from another. */
Text tracker_label(const Value *live, const char *key);

/* The name of a HelmRelease's release, which helm-controller shortens to what Helm allows. */
Text flux_release_name(Arena *arena, const Value *declaration);

/* An object that has only what identifies it. `namespace` may be empty. */
Value *object_reference(Arena *arena, Text api_version, Text kind, Text namespace, Text name);

static inline Text annotation_of(const Value *object, const char *key) {
    return map_text(map_dig(object, "metadata.annotations"), key);
}

#endif
