/* The optional part of a game that lets programs fly it and matches judge it: its side of the
 * pilot protocol, and its report on a finished game. */
#pragma once

#include "text/buffer.h"

#include <stdint.h>

/* A match is between two pilots. */
enum { CONTEST_SEATS = 2, CONTEST_MAX_ENDINGS = 12 };

enum { REPORT_MAX_MEMBERS = 6, REPORT_REASON_SIZE = 16, REPORT_TEXT_SIZE = 48 };

/* These write the lines that a pilot program is sent: before the game, before each tick, and
 * after the game. */
typedef struct {
    void (*greet)(const void *state, int seat, Buffer *out);
    void (*describe)(const void *state, Buffer *out);
    void (*conclude)(const void *state, Buffer *out);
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
        JsonMember members[REPORT_MAX_MEMBERS];
    } seats[CONTEST_SEATS];
} Report;

typedef struct {
    const PilotProtocol *protocol;
    const EndingKind *endings; /* ends with {0} */
    void (*report)(const void *state, Report *report);
} GameContest;
