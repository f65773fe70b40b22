/* The server of --local-server: objects go to a throwaway control plane, and replies come back. */
#ifndef KUBECANON_CLUSTER_LOCAL_SERVER_H
#define KUBECANON_CLUSTER_LOCAL_SERVER_H

#include "normalizers/engine.h"

/* Finds the programs, and starts none yet. Gives NULL after an error. */
ThrowawayServer *local_server_new(Error *error);
/* Takes NULL too. */
void local_server_free(ThrowawayServer *server);

#endif
