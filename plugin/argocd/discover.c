/* Argo CD puts the same question to a plugin that an Application names as to every plugin, in order
 * of name, where it has a `plugin` block with no name. Only that block's presence shows. So a yes
 * is safe where no other plugin would be asked after this one. */
#include "plugin/argocd/generate.h"
#include "plugin/common/terminal.h"
#include "plugin/sources/sources.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#define MARKER ".kubecanon"

static bool precedes_another_plugin(void) {
    const char *path = getenv("ARGOCD_PLUGINSOCKFILEPATH");
    DIR *sockets = opendir(path && *path ? path : "/home/argocd/cmp-server/plugins");
    bool found = false;
    for (const struct dirent *entry = NULL; sockets && !found && (entry = readdir(sockets));)
        found = text_ends(text_of(entry->d_name), ".sock") &&
                strcmp(entry->d_name, "kubecanon.sock") > 0;
    if (sockets)
        closedir(sockets);
    return found;
}

bool plugin_discover(Session *session, Error *error) {
    (void)session;
    bool has_plugin_block = getenv(SIDECAR_PARAMETERS) != NULL;
    bool takes = access(MARKER, F_OK) == 0 ||
                 (has_plugin_block && (sidecar_has_own_parameter() || !precedes_another_plugin()));
    return !takes || terminal_write(text_of("kubecanon\n"), error);
}
