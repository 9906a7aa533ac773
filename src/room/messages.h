/* What a host and its guest say to each other: lines, in the format of the files.
 *
 * The guest opens with `join VERSION CODE GUARD AIM`, and hears `welcome SEAT` or `refused WHY`.
 * Then it sends what its player does, and the host sends frames: the state of play and a whole
 * save, closed by `shown`. So the guest simulates nothing, and can miss any number of frames. */
#pragma once

#include "play/live_game.h"

enum { MESSAGE_VERSION = 2, MESSAGE_LINE_SIZE = READER_MAX_LINE + 1 };

/* A host and one guest. */
enum { ROOM_SEATS = 2 };

extern const char MESSAGE_FRAME_END[];

/* Play runs while both are seated and ready. */
typedef struct {
    bool seated; /* the guest */
    bool ready[ROOM_SEATS];
    bool stalled[ROOM_SEATS]; /* its terminal stopped answering, and no key has come since */
} Lobby;

typedef enum {
    REQUEST_INPUT,
    REQUEST_READY,
    REQUEST_PAUSE,
    REQUEST_AWAY, /* a pause because the terminal has stopped answering */
} RequestKind;

typedef struct {
    RequestKind kind;
    Input input;
} Request;

void message_write_request(Request request, Buffer *out);
bool message_read_request(const char *line, const Game *game, Request *request);

void message_write_frame(const LiveGame *live, const Lobby *lobby, Buffer *out);

/* Replaces the game's session, unless the frame is unsound. The text stops before `shown`. */
bool message_read_frame(Source frame, LiveGame *live, Lobby *lobby, Error *error);

/* Starts a reader on one line, and moves to it. */
bool message_read_line(Reader *reader, const char *line, Error *error);
