/* The one-line messages between a client and a room, in the same text format as the files.
 *
 * The client sends a greeting, and the room answers `welcome`, `refused WHY`, or `which NAME...` to
 * have it greet again and name its seat. Then the client sends its player's actions as requests.
 * The room sends frames (room/frame.h), warnings between frames, and finally `bye WHY`. */
#pragma once

#include "games/game.h"
#include "room/join_code.h"
#include "room/lobby.h"

/* Raise this with any change to a message, and with any change to a game's step that has no new
 * rules revision. */
enum { MESSAGE_VERSION = 7 };

enum { MESSAGE_LINE_SIZE = READER_MAX_LINE + 1, GREETING_SIZE = 256, REQUEST_SIZE = 128 };

/* A client has stalled if it leaves a probe unanswered, or reads nothing, for this long. */
#define MESSAGE_ANSWER_SECONDS 1.5

/* `join VERSION CODE WATCH NAME CHOSEN GUARD AIM IDENTITY SEAT`. Every version begins with the same
 * two words. */
typedef struct {
    JoinCode code; /* empty for a client on the room's own account */
    bool watch;
    PlayerName name;
    bool guard, aim;   /* the assists that the player wants */
    uint64_t identity; /* as in a Claim */
    bool names_seat;   /* the room has asked, and `seat` is a seat's number or CLAIM_NEW_SEAT */
    int seat;
} Greeting;

/* The seats between which a newcomer must choose. The others have empty names. */
typedef struct {
    char names[MAX_SEATS][PLAYER_NAME_SIZE];
} SeatQuestion;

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
    REQUEST_ALIVE,   /* the terminal has answered a probe */
    REQUEST_CHOOSE,
    REQUEST_LOBBY, /* stop waiting for an absent player, and show the lobby */
    REQUEST_LEAVE,
} RequestKind;

typedef struct {
    RequestKind kind;
    Input input; /* its action may belong to the room's previous game */
    LobbyChoice choice;
    bool backwards; /* choose the previous value, and not the next */
} Request;

typedef enum {
    FAREWELL_NONE,
    FAREWELL_OPEN,     /* the client has left, and the room goes on */
    FAREWELL_CLOSED,   /* the room has ended */
    FAREWELL_SAVED,    /* the room has ended, and has saved the game */
    FAREWELL_REPLACED, /* the same player has joined on another connection */
} Farewell;

void message_write_greeting(const Greeting *greeting, Buffer *out);

/* Returns REFUSAL_NONE if the line is a valid greeting. */
Refusal message_read_greeting(const char *line, Greeting *greeting);

/* The answer to a greeting. REFUSAL_NONE stands for `welcome`. */
void message_write_answer(Refusal refusal, Buffer *out);
Refusal message_read_answer(const char *line);

void message_write_question(const Lobby *lobby, SeatSet seats, Buffer *out);

/* Returns false if the line is not a question. */
bool message_read_question(const char *line, SeatQuestion *question);

void message_write_request(Request request, Buffer *out);
bool message_read_request(const char *line, Request *request);

void message_write_warning(const Error *warning, Buffer *out);

/* Returns false if the line is not a warning. */
bool message_read_warning(const char *line, Error *warning);

void message_write_farewell(Farewell farewell, Buffer *out);

/* Returns FAREWELL_NONE if the line is not a farewell. */
Farewell message_read_farewell(const char *line);
