/* What a mission's screen and the daily's have in common: a game that waits for the first key, is
 * judged as it goes, and starts again at one key. It leaves no save, since a try is short. */
#pragma once

#include "play/attempt.h"
#include "store/recorder.h"
#include "ui/screen.h"
#include "ui/screens/game_view.h"

typedef struct {
    void (*started)(void *self, App *app); /* a try stands ready, and may be given a recorder */
    void (*stepped)(void *self, App *app); /* and the attempt has judged that step */
} AttemptHooks;

/* The first member of its screen, which is the `self` of all here. */
typedef struct {
    App *app;
    const AttemptHooks *hooks;
    LiveGame live;
    Attempt attempt;
    Recorder recorder;
    bool briefed; /* the briefing has made way for a look at the arena */
} AttemptView;

/* The mission must outlive it. Close it even if this fails. */
bool attempt_view_open(AttemptView *view, App *app, const Mission *mission,
                       const AttemptHooks *hooks, Error *error);

/* Does the job in the background, where it may finish the recorder's file. */
void attempt_view_store(AttemptView *view, bool (*work)(void *self, int *value, Error *error));

/* Draws the game into app->scene. Returns whether the banner is free for the screen's own.
 * `reason` gets what the game has to say of its end, if anything. */
bool attempt_view_compose(const AttemptView *view, App *app, Caption *reason);

/* Shows the briefing if it is due, and says whether it was. */
bool attempt_view_brief(const AttemptView *view, App *app, const char *text);

/* Adds lines to the banner, with the keys in the place of their {marks}. */
void attempt_view_say(const AttemptView *view, App *app, Role role, const char *text);

/* Puts app->scene on the canvas. */
void attempt_view_draw(const AttemptView *view, App *app, Canvas *canvas);

/* These serve as the ScreenType's. */
Transition attempt_view_event(void *self, App *app, const Event *event);
Transition attempt_view_advance(void *self, App *app, bool on_top);
bool attempt_view_moving(const void *self, const App *app);
void attempt_view_interrupt(void *self, App *app, Interruption cause);
void attempt_view_close(void *self, App *app, bool last);
