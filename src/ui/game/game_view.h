/* A game as one terminal sees it: its scene, its key hints, and the inputs that its keys mean. */
#pragma once

#include "play/prediction.h"
#include "ui/app.h"

typedef struct {
    const Session *session;
    const Effects *effects;
    SeatSet local; /* the seats that are played from this keyboard */
    bool vectors;  /* show velocity and thrust */
    bool in_mission;
    bool long_briefs;
    SeatSet followed; /* the one seat that a watcher follows, or none */
} GameView;

/* Returns the colour of a seat. */
Role game_view_role(const Session *session, int seat);

/* Draws the game alone into app->scene, for an arena that is `rows` high. */
void game_view_compose(App *app, GameView view, int rows);

/* Draws a game that is played at this keyboard. Over a distant link, the arena is drawn as it will
 * be when a key arrives; the text round it is always the true state's. */
void game_view_compose_ahead(App *app, GameView view, LiveGame *live, Prediction *prediction,
                             int rows);

/* The keys of the local seats, and the bar. */
LayoutHints game_view_hints(const App *app, GameView view);

/* Adds the countdown, the pause or what Enter will do to app->scene. */
void game_view_announce(App *app, const LiveGame *live, SeatSet local);

/* The seat whose input the event is, or NO_SEAT. */
int game_view_translate(const App *app, GameView view, const Event *event, Input *input);
