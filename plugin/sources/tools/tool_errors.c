#include "plugin/sources/tools/tool_errors.h"

#include "normalizers/engine.h"

/* An error quotes only the end of a long complaint, which could start inside a quotation. */
bool tool_errors_run(const Child *tool, Error *error) {
    int status = 0;
    if (!child_status(tool, &status, error))
        return false;
    if (status)
        quotations_conceal(tool->err);
    return !status || child_fail(tool, status, error);
}
