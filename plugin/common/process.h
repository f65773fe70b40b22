/* The one place that changes the whole process for the sake of libraries and tools. */
#ifndef KUBECANON_PROCESS_H
#define KUBECANON_PROCESS_H

/* main calls it before anything else. */
void process_set_up(void);

/* For --offline, before any thread starts. In a partial clone, git fetches what it lacks unasked.
 */
void process_keep_git_offline(void);

#endif
