/* Stores what a person finds on a voyage as soon as they find it, and tells them what has opened.
 */
#pragma once

#include "ui/app.h"

/* Starts as {0}. */
typedef struct {
    Finds seen;   /* since the logbook was started */
    Finds opened; /* new to the player, in this voyage */
    bool loaded;  /* the stored progress has been read */
    bool over;    /* the voyage had ended at the last look */
} Logbook;

/* Call after each step that the person in `seat` has played. Does nothing under other rules.
 * A mission can hand out anything, so it opens no ship and no level, and only the campaign's add
 * what was met in them. */
void logbook_update(Logbook *logbook, App *app, const Session *session, int seat);

/* Once the voyage is over, adds the ships and the levels that it has opened to the result. */
void logbook_draw(const Logbook *logbook, const Session *session, Scene *scene);
