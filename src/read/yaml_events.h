/* libyaml's events, with positions in the whole file and errors that a user can act on. */
#ifndef KUBECANON_YAML_EVENTS_H
#define KUBECANON_YAML_EVENTS_H

#include "src/read/parse.h"

#include <yaml.h>

/* Text to parse, and where it stands. */
typedef struct {
    Text text;
    Location location;
} Passage;

/* Gives the passage that follows the last one, or an empty one at the end. */
typedef bool PassageSource(void *context, Passage *passage);

typedef struct {
    yaml_event_t event; /* the current one */
    size_t bytes;       /* read since the owner last reset this; held to LIMIT_BYTES */

    const Parse *parse;
    yaml_parser_t parser;
    PassageSource *more;
    void *context;
    Location origin;
    Passage passage;
    size_t passage_offset; /* in all that was read */
    size_t served;         /* of the passage */
    size_t withheld;       /* bytes of all that was read, which libyaml never saw */
    size_t blank_lines;    /* still to be served in their place */
    bool paused;           /* what was served ends just after a field set's key */
    bool line_open;
    bool source_failed;
} YamlEvents;

/* `more` is NULL if `first` is all. The events borrow everything, and must not move. */
void yaml_events_open(YamlEvents *events, const Parse *parse, Passage first, PassageSource *more,
                      void *context);
void yaml_events_close(YamlEvents *events);

bool yaml_events_next(YamlEvents *events);

/* At the key of a field set, keeps its value from libyaml, which then finds a null there. Gives
 * the value's text, which lasts until the next event; or nothing, and then nothing has changed. */
Text yaml_events_withhold_field_set(YamlEvents *events);

/* Where a mark of libyaml's is. */
static inline Location yaml_events_at(const YamlEvents *events, yaml_mark_t mark) {
    return (Location){events->origin.file, events->origin.line + mark.line,
                      mark.column + (mark.line ? 1 : events->origin.column)};
}

/* Fails at the current event, with a hint if its line shows the likely cause. */
bool yaml_events_fail(const YamlEvents *events, const char *cause);

#endif
