/* Connects the app to a visit at an arcade. It switches the app to the player's files and settings,
 * notifies the player of ranks, ratings and challenges, and says why a visit has ended. */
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
    bool flying; /* the present game began from that state too */
    int tick;
    DailyId daily; /* its date is 0 unless the board is a daily's */
} Race;

struct Arcade {
    Submission submission;
    Board playing, submitted; /* the boards of the present game and of the latest result */
    bool result_visible;      /* the latest result's game is still on the screen */
    int rank;                 /* the latest result's rank; 0 for none, or not yet known */
    bool resumed;             /* the game that is about to begin comes from a save */
    bool unproven; /* the games on this screen follow from a save that anybody may have written */
    const char *unranked_because; /* why the present game enters no board; NULL if it may */
    bool resting;                 /* the game was at rest on the last turn of the loop */
    Ticket ticket;
    Race race;
    Visitor announced;      /* the sender of the last challenge that was announced */
    double announce_after;  /* no other challenge is announced before this time */
    double announced_until; /* when the notice of that challenge was to end */
    double refresh_at;      /* when to read the visitors and the news again */
    double quota_at;        /* a round that begins after this time checks the quota */
    int version;            /* counts reads of the visitors, so that lists know when to refill */
    Visit visit;
};

/* Makes app->arcade, or says why the visitor cannot come in. The working directory must be the
 * arcade's folder. Call arcade_leave() even if this fails. With `guests`, a new key may play
 * without signing up. Whether a visitor with no key gets this far is up to sshd. */
bool arcade_enter(App *app, const Limits *limits, bool guests, Error *error);

/* arcade_leave(), arcade_add_polls() and arcade_advance() do nothing outside an arcade. */
void arcade_leave(App *app);
void arcade_add_polls(const App *app, PollSet *polls);

/* Returns false once the account is banned or deleted, and the visit must end. */
bool arcade_advance(App *app);

/* Switches the app to the player's own files and settings. The operator's settings remain the
 * defaults. */
void arcade_adopt_player(App *app);

/* Ends the notice of a challenge, for a screen that shows the challenge itself. */
void arcade_drop_announcement(App *app);

/* Keeps the visitors and the news up to date. The menu on top calls it on every turn of the
 * loop. */
void arcade_refresh(App *app);
