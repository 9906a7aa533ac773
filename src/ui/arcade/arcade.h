/* The app as a visitor to an arcade: whose files it uses, and the news that it tells. */
#pragma once

#include "arcade/submission.h"
#include "arcade/visit.h"
#include "ui/app.h"

/* A race against the ghost of an entry on a board. */
typedef struct {
    Board board;
    Entry entry;
    uint64_t start; /* the hash of the state from which the ghost set out */
    Ghost ghost;
    bool flying; /* the game that is on began from that state too */
    int tick;
} Race;

struct Arcade {
    Submission submission;
    Board playing, submitted; /* those of the game that is on, and of the latest result */
    bool result_shows;        /* that result's game is still on the screen */
    int rank;                 /* which it has taken; 0 for none, or not yet */
    bool resumed;             /* the game that is about to begin comes from a save */
    Race race;
    uint64_t announced; /* the challenge of which the player has been told */
    double quiet_until; /* no other is announced before then */
    double look_at;     /* when the visitors and the news items are out of date */
    double quota_at;    /* the time from which a new round has the player's quota checked */
    int version;        /* of those, so that a screen knows when to fill its list again */
    Visit visit;
};

/* In an arcade's folder, makes app->arcade or says why the visitor cannot come in. Leave it even
 * if this fails. */
bool arcade_enter(App *app, const Limits *limits, Error *error);

/* These three do nothing outside an arcade. */
void arcade_leave(App *app);
void arcade_add_polls(const App *app, PollSet *polls);

/* False once the account is banned or gone, and the visit must end. */
bool arcade_advance(App *app);

/* Turns to the files of the visit's player. What the operator set holds until they change it. */
void arcade_adopt_player(App *app);

/* For a menu that is on top, on every turn: keeps the visitors and the news items fresh. */
void arcade_look_around(App *app);
