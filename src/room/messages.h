/* The single lines that a client and a room say to each other, in the format of the files.
 *
 * The client opens with a greeting, and hears `welcome` or `refused WHY`. Then it sends what its
 * player does as requests, and the room sends frames (room/frame.h), warnings between them, and at
 * last `bye WHY`. */
#pragma once

#include "games/game.h"
#include "room/join_code.h"
#include "room/lobby.h"

/* Raise it with any change to a message, or to what a game's step does without a new revision. */
enum { MESSAGE_VERSION = 5 };

enum { MESSAGE_LINE_SIZE = READER_MAX_LINE + 1, GREETING_SIZE = 256, REQUEST_SIZE = 128 };

/* A client that neither answers a probe nor reads for this long has stalled. */
#define MESSAGE_ANSWER_SECONDS 1.5

/* `join VERSION CODE WATCH NAME CHOSEN GUARD AIM`. Every version begins with the same two words. */
typedef struct {
    JoinCode code; /* empty to ask as the same account */
    bool watch;
    PlayerName name;
    bool guard, aim; /* the assists that it asks for */
} Greeting;

typedef enum {
    REFUSAL_NONE,
    REFUSAL_GARBLED,
    REFUSAL_VERSION,
    REFUSAL_CODE,
    REFUSAL_FULL,
} Refusal;

typedef enum {
    REQUEST_INPUT,
    REQUEST_READY,
    REQUEST_PAUSE,
    REQUEST_STALLED, /* the terminal has stopped answering */
    REQUEST_ALIVE,   /* it answers, as a frame asked */
    REQUEST_CHOOSE,
    REQUEST_LOBBY, /* to give up waiting for a player who has gone */
    REQUEST_LEAVE,
} RequestKind;

typedef struct {
    RequestKind kind;
    Input input; /* its action may be that of a game which the room has just left */
    LobbyChoice choice;
    bool backwards; /* through that choice's values */
} Request;

typedef enum {
    FAREWELL_NONE,
    FAREWELL_OPEN,     /* the client has left, and the room goes on */
    FAREWELL_CLOSED,   /* the room has ended */
    FAREWELL_SAVED,    /* and has left a save */
    FAREWELL_REPLACED, /* the same player has come in on another line */
} Farewell;

void message_write_greeting(const Greeting *greeting, Buffer *out);

/* REFUSAL_NONE if it reads. */
Refusal message_read_greeting(const char *line, Greeting *greeting);

/* REFUSAL_NONE is the welcome. */
void message_write_answer(Refusal refusal, Buffer *out);
Refusal message_read_answer(const char *line);

void message_write_request(Request request, Buffer *out);
bool message_read_request(const char *line, Request *request);

void message_write_warning(const Error *warning, Buffer *out);

/* False for any other line. */
bool message_read_warning(const char *line, Error *warning);

void message_write_farewell(Farewell farewell, Buffer *out);

/* FAREWELL_NONE for any other line. */
Farewell message_read_farewell(const char *line);
