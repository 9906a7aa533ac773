/* The one screen on which a game is played or watched. It turns keys into inputs, and has the
 * pause, the help, the save key and the slow motion. Whatever else a mode needs comes from the live
 * game's source and listeners, and from the few functions of a GameMode. */
#pragma once

#include "play/slow_motion.h"
#include "ui/game/game_view.h"
#include "ui/game/watch.h"
#include "ui/screen.h"

typedef struct GameScreen GameScreen;

/* Every function but `annotate` and `close` may be NULL. */
typedef struct {
    /* Sees each event first. GO_UNHANDLED leaves the event to the screen. */
    Transition (*event)(GameScreen *screen, const Event *event);
    /* Runs on every turn of the loop, before the clock does. */
    Transition (*advance)(GameScreen *screen);
    void (*add_polls)(const GameScreen *screen, PollSet *polls);
    /* Draws something in the place of the game, and returns whether it has. */
    bool (*draw_instead)(GameScreen *screen, Canvas *canvas);
    /* Adds to app->scene and to the key hints, after the listeners have drawn. */
    void (*annotate)(const GameScreen *screen, LayoutHints *hints);
    /* Closes the live game too. `last` is true if no screen stays open beneath this one. */
    void (*close)(GameScreen *screen, bool last);
} GameMode;

/* The first member of each mode's own struct. */
struct GameScreen {
    const GameMode *mode;
    App *app;
    LiveGame *live;
    SeatSet local;     /* the seats that are played from this keyboard */
    int watch_actions; /* how many of WATCH_ACTIONS work, from the first; 0 unless watching */
    bool reads_notes;  /* the player has asked for the scene's notes, in this pause */
    Watch watch;
    SlowMotion slow_motion;
    Prediction prediction;
};

/* `size` is that of the mode's struct, which is zeroed. */
Screen game_screen_new(App *app, const GameMode *mode, size_t size, Error *error);

/* Shows that live game, and has its warnings go to the player. */
void game_screen_show(GameScreen *screen, LiveGame *live, bool slow_motion);

/* Does what the save key does: writes the game to a file of the player's own, and says where. */
void game_screen_export(App *app, const Session *session);
