/* A pilot that is another program, spoken to in the protocol of spaceballs-pilot(7).
 * Nothing here blocks: ask, and while the answer is pending, wait and ask again. */
#pragma once

#include "games/game.h"
#include "os/waits.h"

typedef struct Bot Bot;

typedef enum {
    ANSWER_READY,
    ANSWER_PENDING,
    ANSWER_GONE,   /* it forfeits; the error says why */
    ANSWER_FAILED, /* it never said `ready` */
} Answer;

typedef struct {
    int timeout_ms;       /* for an answer; 0 lifts every limit */
    bool scratch;         /* it runs in an empty folder, which is removed afterwards */
    const char *log_path; /* where its standard error is kept, or NULL */
} BotOptions;

Bot *bot_start(const char *command, const Protocol *protocol, int seat, BotOptions options,
               Error *error);

Answer bot_ask(Bot *bot, const void *state, Command *command, Error *error);
void bot_waits(const Bot *bot, Waits *waits);

/* What it called itself; empty if nothing. */
const char *bot_name(const Bot *bot);

/* Tells it how the game ended, unless `final_state` is NULL, then ends it and frees it. */
void bot_stop(Bot *bot, const void *final_state);
