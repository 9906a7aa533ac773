/* What the targets for the file readers share. Seed them with tests/fixtures/. */
#pragma once

#include "play/session.h"
#include "ui/screen.h"

#include <stdlib.h>

static inline void require(bool condition)
{
    if (!condition)
        abort();
}

static inline Source exercise_source(const uint8_t *bytes, size_t count)
{
    return (Source){"input", (const char *)bytes, count};
}

/* A refusal names the file and the line. */
void exercise_refusal(const Error *error);

/* An app with the default settings and no screens, the same one each time. */
App *exercise_app(void);

/* Draws a screen, which must have opened, and closes it. */
void exercise_screen(Screen screen);

/* Steps and draws a session, with every key of its people pressed on the way. */
void exercise_session(Session *session);

/* The same for a new game on that arena or level, if it is accepted. */
void exercise_map(const Game *game, Source map);
