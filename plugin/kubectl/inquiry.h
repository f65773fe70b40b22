/* Argo CD's Applications from the cluster, rendered, together with their live objects. */
#ifndef KUBECANON_KUBECTL_INQUIRY_H
#define KUBECANON_KUBECTL_INQUIRY_H

#include "plugin/kubectl/delivery.h"

/* The lists gather those of all targets, and borrow from them. */
typedef struct {
    Session *session;
    Error *error;
    Delivery delivery;                   /* its home is where Argo CD runs */
    VECTOR(const Origin *) applications; /* those that were rendered, for a cluster within reach */
    Value *crds;
    Value *unserved;  /* as an ArgoComparison has it */
    unsigned release; /* of the newest destination */
    FileList desired, live;
    OmissionList omissions, unread;
} Inquiry;

/* Renders the Applications, and reads no live object. Call inquiry_free even if it fails. */
bool inquiry_render(Inquiry *inquiry, Session *session, DeployedQuery query, Error *error);
/* Reads the live objects and Argo CD's settings, which extend the session's engine. */
bool inquiry_fetch(Inquiry *inquiry);
void inquiry_free(Inquiry *inquiry);

/* What to compare. It borrows from the inquiry. */
ArgoComparison inquiry_comparison(const Inquiry *inquiry);
/* Fails if an Application or an object was left out. */
bool inquiry_check_complete(const Inquiry *inquiry);

#endif
