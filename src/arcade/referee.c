#include "arcade/referee.h"

#include <string.h>

static const char TASK[] = "rate that round";

static void began(void *self, LiveGame *live)
{
    Referee *referee = self;
    Error error;
    if (!submission_start(&referee->submission, live->session, &referee->limits, &error))
        live_game_warn(live, TASK, &error);
}

static void stepped(void *self, LiveGame *live)
{
    Referee *referee = self;
    BackgroundResult result;
    Error error;
    if (background_take(&referee->submission.writer, 0, &result) && !result.done)
        live_game_warn(live, TASK, &result.error);
    if (!submission_step(&referee->submission, live->session, &error))
        live_game_warn(live, TASK, &error);
}

/* `leaver` is NO_SEAT for a round that was played to its end. */
static void submit(void *self, LiveGame *live, int leaver)
{
    Referee *referee = self;
    RatedRound round = {.leaver = leaver};
    for (int seat = 0; seat < RATING_SEATS; seat++)
        for (const Visitor *each = referee->players; each < referee->players + RATING_SEATS; each++)
            if (strcmp(each->name, live->session->seats[seat].name) == 0)
                round.players[seat] = (int64_t)each->player;
    if (referee->submission.recorder.ticks > 0)
        submission_rate(&referee->submission, live->session, &round, &referee->limits);
}

static void ended(void *self, LiveGame *live)
{
    submit(self, live, NO_SEAT);
}

static void close_referee(void *self, LiveGame *live)
{
    (void)live;
    submission_abandon(&((Referee *)self)->submission);
}

GameListener referee_listener(Referee *referee)
{
    static const ListenerType type = {began, stepped, ended, .left = submit,
                                      .close = close_referee};
    const Visitor *players = referee->players;
    const bool rated =
        players[0].player && players[1].player && players[0].player != players[1].player;
    return (GameListener){rated ? &type : NULL, referee};
}
