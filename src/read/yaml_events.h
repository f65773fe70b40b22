/* libyaml's events, with positions in the whole file and errors that a user can act on. */
#ifndef KUBECANON_YAML_EVENTS_H
#define KUBECANON_YAML_EVENTS_H

#include "src/read/parse.h"
#include "src/read/prescan/yaml_cuts.h"

#include <yaml.h>

/* Text to parse, and where it stands. */
typedef struct {
    Text text;
    Location location;
    YamlCuts cuts; /* borrowed; only in a chunk that is a whole document */
} YamlChunk;

/* Gives the chunk that follows the last one, or an empty one at the end. */
typedef bool YamlSource(void *context, YamlChunk *chunk);

typedef struct {
    yaml_event_t event; /* the current one */
    size_t bytes;       /* read since the owner last reset this; held to LIMIT_BYTES */

    const Parse *parse;
    yaml_parser_t parser;
    YamlSource *more;
    void *context;
    Location origin;
    YamlChunk chunk;
    size_t chunk_offset; /* in all that libyaml has read */
    size_t offset;       /* in the chunk, of what it reads next */
    bool line_open;
    bool source_failed;

    size_t gap, gap_index; /* lines that libyaml never saw, before its mark of that index */
    size_t cuts_skipped;   /* by libyaml's input */
} YamlEvents;

/* Starts a parse. `more` is NULL if `first` is the whole text. The events borrow everything, and
 * must not move. */
void yaml_events_open(YamlEvents *events, const Parse *parse, YamlChunk first, YamlSource *more,
                      void *context);
void yaml_events_close(YamlEvents *events);

/* Says that libyaml was not given so many lines, which follow the current event's start. */
void yaml_events_skip_lines(YamlEvents *events, size_t lines);
/* Says that libyaml was not given one line, which stood above the current event. */
static inline void yaml_events_skip_line_above(YamlEvents *events) {
    events->gap++;
}

bool yaml_events_next(YamlEvents *events);

/* Where a mark of libyaml's is. */
static inline Location yaml_events_at(const YamlEvents *events, yaml_mark_t mark) {
    size_t gap = mark.index >= events->gap_index ? events->gap : 0;
    return (Location){events->origin.file, events->origin.line + mark.line + gap,
                      mark.column + (mark.line ? 1 : events->origin.column)};
}

/* Where the current event starts. */
static inline Location yaml_events_here(const YamlEvents *events) {
    return yaml_events_at(events, events->event.start_mark);
}

/* Fails at the current event, with a hint if its line shows the likely cause. */
bool yaml_events_fail(const YamlEvents *events, const char *cause);

#endif
