/* A game played in real time. It takes its steps from a source, runs the clock and the effects, and
 * announces what happens to its listeners. Ticks follow the time that is passed in, never the
 * frames or the keys.
 *
 *     session | replay | room  ->  live game  ->  autosave, goals, slow motion, broadcast, ... */
#pragma once

#include "os/poll_set.h"
#include "play/session.h"

enum { GAME_CLOCK_SLOWEST = -3, GAME_CLOCK_FASTEST = 4, LIVE_GAME_MAX_LISTENERS = 12 };

typedef struct LiveGame LiveGame;

/* The reasons for which a player cannot follow the game. */
typedef enum {
    INTERRUPT_AWAY,         /* the program is suspended, or another screen covers the game */
    INTERRUPT_STALLED,      /* the connection to the terminal has stopped */
    INTERRUPT_TOO_SMALL,    /* the window has become too small to draw in */
    INTERRUPT_LARGE_ENOUGH, /* the window is large enough again */
} Interruption;

/* Where the steps of a live game come from, and where the player's requests go. A source changes
 * the session, and then calls live_game_stepped(). `running` is always there; the others are needed
 * only by a screen that uses them. */
typedef struct {
    /* Whether more steps will come without anybody pressing a key. */
    bool (*running)(const LiveGame *live);
    /* Does what is due in one tick of the clock. It is NULL if steps arrive by themselves. */
    TickResult (*tick)(LiveGame *live, Error *error);
    void (*input)(LiveGame *live, int seat, Input input);
    void (*toggle_pause)(LiveGame *live);
    /* Goes on after a pause or a result. */
    void (*confirm)(LiveGame *live);
    void (*interrupt)(LiveGame *live, Interruption cause);
    /* Pauses at that tick of the present round, or at the round's end. */
    void (*go_to)(LiveGame *live, int tick);
} StepSource;

/* Asks the session's own pilots, with a countdown before each round that a person plays. */
extern const StepSource SESSION_SOURCE;

/* What a listener can be told. Every function may be NULL. */
typedef struct {
    /* A round stands at its first state, or a saved game stands where it was left. A try at a
     * mission begins only once, however many rounds it has. */
    void (*began)(void *self, LiveGame *live);
    /* The session has stepped. The step into the next round is announced too, before `began`. */
    void (*stepped)(void *self, LiveGame *live);
    /* The round is over, or live_game_end() has cut it short. */
    void (*ended)(void *self, LiveGame *live);
    /* A person has pressed a key that belongs to the game. */
    void (*acted)(void *self, LiveGame *live);
    /* Play has stopped in the middle, and the program may be killed before it goes on. */
    void (*paused)(void *self, LiveGame *live);
    /* The person in `seat` has left a room while another was still playing. */
    void (*left)(void *self, LiveGame *live, int seat);
    /* Called on every turn of the loop. Returns whether the picture has changed. */
    bool (*advance)(void *self, LiveGame *live, double now);
    void (*add_polls)(const void *self, const LiveGame *live, PollSet *polls);
    /* Adds to a scene that already shows the game. */
    void (*draw)(const void *self, const LiveGame *live, Scene *scene);
    void (*close)(void *self, LiveGame *live);
    /* The next round or a restart is due. Returns true if it has called session_start_over(), which
     * then takes the place of what the game would do. */
    bool (*starts_over)(void *self, LiveGame *live);
} ListenerType;

typedef struct {
    const ListenerType *type;
    void *self;
} GameListener;

/* Turns the time that passes into ticks. Times are in seconds. */
typedef struct {
    bool paused;
    int speed;        /* ticks come at 2^speed times the usual rate */
    int single_steps; /* ticks that are due although the clock is paused */
    double time;      /* the moment up to which ticks are done; 0 while the clock stands still */
} GameClock;

/* Its maker fills in the first members, and leaves the rest zero. */
struct LiveGame {
    const StepSource *source;
    void *source_data;
    void (*warn)(void *context, const Error *error); /* hears of failures that stop no game */
    void *warn_context;

    Session *session; /* NULL until live_game_attach() */
    GameClock clock;
    Effects effects;
    GameListener listeners[LIVE_GAME_MAX_LISTENERS];
    int listener_count;
    void *before;    /* the state after the previous step, which the effects compare with */
    int countdown;   /* ticks until play begins */
    bool held;       /* no step is taken until a key starts the game, but the effects go on */
    bool unseen;     /* the window is too small to show the game, so no tick is played */
    bool finished;   /* the game takes no more steps, although its rules have not ended it */
    int ticks_ahead; /* how far the picture is ahead of the state; see play/prediction.h */

    /* These are SESSION_SOURCE's. */
    void *opening;        /* the state at the start of the round, to go back to */
    bool hurrying;        /* it is playing at full speed, on the way to a chosen tick */
    int over_ticks;       /* since the round ended */
    double waiting_since; /* the time since when a program's answer is due; 0 if none is */
};

/* Shows the session as it now stands, in the place of any earlier one. The session stays its
 * owner's, and must not be moved. */
bool live_game_attach(LiveGame *live, Session *session, Error *error);

/* Listeners are told in the order in which they are added. */
void live_game_listen(LiveGame *live, const ListenerType *type, void *self);

/* Closes the listeners, but not the session. */
void live_game_close(LiveGame *live);

/* Announces that the attached session has begun. */
void live_game_begin(LiveGame *live);

/* For a source: adds the effects of the step that the session has just taken, and announces it. */
void live_game_stepped(LiveGame *live);

/* For a source that has moved the session to another moment: forgets the effects. */
void live_game_jumped(LiveGame *live);

/* Plays that many ticks at once. */
void live_game_skip(LiveGame *live, long ticks);

/* Ends the round where it stands. */
void live_game_end(LiveGame *live);

/* Tells the listeners that the person in `seat` has left. */
void live_game_leave(LiveGame *live, int seat);

/* Plays the ticks that are due, and gives the listeners their turn. `changed` is set if the picture
 * has changed. Fails if a pilot's program cannot be started. */
bool live_game_advance(LiveGame *live, double now, bool *changed, Error *error);

/* Whether time passing changes anything. */
bool live_game_moving(const LiveGame *live);

bool live_game_over(const LiveGame *live);
void live_game_add_polls(const LiveGame *live, PollSet *polls);

/* Lets the listeners add to the scene. */
void live_game_draw(const LiveGame *live, Scene *scene);

/* Reports a failure as "could not WHAT: the error". */
void live_game_warn(const LiveGame *live, const char *what, Error *error);

void live_game_input(LiveGame *live, int seat, Input input);
void live_game_pause(LiveGame *live, bool paused);

/* Gives people time to find their ball before play goes on. */
void live_game_count_down(LiveGame *live);

/* Lets the listeners start the game over. Returns whether one has. */
bool live_game_start_over(LiveGame *live);

/* Starts the round that follows one which is over. */
void live_game_next_round(LiveGame *live);

/* Starts the level again, whether it is under way, paused or over. The game's controls must have a
 * restart action. */
void live_game_restart(LiveGame *live, int seat);
