/* Has Helm evaluate Go templates, as the files of a chart that is made for the purpose. */
#ifndef KUBECANON_SOURCES_GO_TEMPLATE_H
#define KUBECANON_SOURCES_GO_TEMPLATE_H

#include "plugin/sources/tools/go_dialect.h"
#include "plugin/sources/tools/job.h"

/* One template with its parameters. */
typedef struct {
    Text text;
    const Value *parameters; /* a map */
    bool is_tentative; /* the text stays as it is if it needs a parameter which is not there */
    bool is_stand_in;  /* it holds stand-ins for secrets, which would give those away */
    Text result;       /* in the job's arena */
} TemplateCall;

/* Gives each call its result, in one run of Helm. */
bool go_templates_evaluate(Job *job, GoDialect dialect, TemplateCall *calls, size_t count);

#endif
