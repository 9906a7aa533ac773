/* The optional part of a game that lets programs fly it and matches judge it: what a pilot program
 * sees, what it may answer, and the game's report on how it ended. */
#pragma once

#include "games/pilot.h"
#include "text/buffer.h"

#include <stdint.h>

enum { CONTEST_MAX_ENDINGS = 12 };

enum { REPORT_MAX_MEMBERS = 6, REPORT_REASON_SIZE = 16, REPORT_TEXT_SIZE = 48 };

/* A word that may follow the two numbers of an answer, and the buttons that it presses. */
typedef struct {
    const char *word;
    int buttons;
} AnswerWord;

/* A game's side of spaceballs-pilot(7). A pilot is told only what a person at the screen could
 * know, and so never the seed or the generator. */
typedef struct {
    /* These write the lines that a pilot is sent: before the game, for each question, and after the
     * game. Every seat is sent the same question. */
    void (*greet)(const void *state, int seat, Buffer *out);
    void (*describe)(const void *state, Buffer *out);
    void (*conclude)(const void *state, Buffer *out);
    /* A pilot is asked once in so many ticks, and its answer holds. It is also asked as soon as the
     * game starts or stops `choosing`. */
    int period;
    const AnswerWord *words; /* ends with {0}; NULL if an answer is two numbers alone */
    /* Optional: makes one tick's command from the answer that holds. Without it, the numbers are
     * the direction of thrust. */
    Command (*command)(const void *state, int seat, Vec numbers, int buttons);
} PilotProtocol;

/* A way in which a game can end, as a match counts them. */
typedef struct {
    const char *name;
    const char *preface; /* printed once, before the first kind that has a preface; or NULL */
} EndingKind;

/* A member of a JSON object: one number, or an array of two. */
typedef struct {
    const char *name; /* NULL ends a list */
    int count;
    double values[2];
} JsonMember;

/* A game's description of how it ended. The pointers in it must be to constants, since it is
 * copied back from a forked worker. */
typedef struct {
    uint64_t seed;
    int ticks;
    char reason[REPORT_REASON_SIZE];
    char summary[REPORT_TEXT_SIZE]; /* such as "fuel 5 to 4" */
    JsonMember members[REPORT_MAX_MEMBERS];
    struct {
        int ending; /* an index into `endings`, as this seat sees it */
        /* From 0. It ranks the seats, unless the game is ranked by wins: then it shows only how
         * close the game was. */
        int score;
        JsonMember members[REPORT_MAX_MEMBERS];
        bool gone; /* the seat has resigned, and the game went on without it */
    } seats[MAX_SEATS];
} Report;

typedef struct {
    const PilotProtocol *protocol;
    const EndingKind *endings; /* ends with {0} */
    void (*report)(const void *state, Report *report);
    /* The most pilots in one game of a contest. If this is 1, each flies alone, and those who fly
     * the same seed are compared. */
    int max_seats;
    int usual_seeds; /* of a tournament without --games */
    /* Optional, for a game that may never end: returns the ticks after which a match has every seat
     * resign. */
    int (*max_ticks)(const void *state);
    /* The built-in pilot for the seats that nobody else takes; NULL only if `max_seats` is 1. */
    const char *opponent;
    bool matlab_teams; /* the adapter for the original contest's teams speaks this protocol */
} GameContest;

/* The pilot that does nothing, as a program does that answers `0 0`. Every game with a contest
 * lists it among its pilots. */
extern const BuiltinPilot PILOT_IDLE;

/* Returns the command that an answer stands for in this state. */
static inline Command protocol_command(const PilotProtocol *protocol, const void *state, int seat,
                                       Vec numbers, int buttons)
{
    return protocol->command ? protocol->command(state, seat, numbers, buttons)
                             : (Command){.thrust = numbers, .buttons = buttons};
}

/* Appends both coordinates as buffer_rounded() does. */
static inline void protocol_put_vec(Buffer *out, Vec value)
{
    buffer_rounded(out, value.x);
    buffer_rounded(out, value.y);
}
