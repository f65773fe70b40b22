/* The two trees that Argo CD compares for one object. It is Synced if they are equal. */
#ifndef KUBECANON_ARGOCD_PREDICT_H
#define KUBECANON_ARGOCD_PREDICT_H

#include "normalizers/argocd/settings.h"
#include "normalizers/deployers/origin.h"

/* The release of Argo CD that the model follows. */
#define ARGOCD_MODEL_RELEASE "3.5"

/* One desired object and its live partner. It borrows everything, and a copy with one member
 * changed asks "what if". */
typedef struct {
    const Engine *engine;
    const Settings *settings;
    ArgoMode mode;
    const Value *manifest; /* with its namespace */
    const Value *desired;  /* the same, with its tracking annotation */
    const Value *live;
    bool is_for_sync;    /* which sends the blanks that a comparison drops */
    bool is_just_synced; /* take `desired` for what Argo CD applied last */
    bool show_secrets;
    const Value *secrets; /* a list of what rendering took from Secrets, to hide; or NULL */
    const Origin *origin; /* of the manifest, or NULL */
    bool is_served;       /* the cluster is known to serve its kind */
    /* Each sync gives a hook Secret of the application a new made-up value. Other made-up values
     * may have to match that one, as a webhook's bundle does, so a sync must renew them too. */
    bool renews_made_up;
    Arena *arena;
    Error *error;
} Question;

/* A prediction lives in the question's arena, and must stay where it was filled in. */
typedef struct {
    Policy policy;
    Canon live, predicted;
    Value *config, *seen_live; /* the two inputs as the ignore rules saw and left them */
    Text failure;              /* why Argo CD cannot compare the two, or empty */
} Prediction;

bool predict(const Question *question, Prediction *prediction);

#endif
