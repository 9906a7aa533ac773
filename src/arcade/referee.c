#include "arcade/referee.h"

#include <string.h>

static void complain(const SharedGame *shared, Error *error)
{
    error_prefix(error, "that round could not be rated");
    shared->options.autosave.warn(shared->options.autosave.context, error);
}

static void began(void *context, const SharedGame *shared)
{
    Referee *referee = context;
    Error error;
    if (!submission_start(&referee->submission, &shared->live.session, &referee->limits, &error))
        complain(shared, &error);
}

static void submit(Referee *referee, const SharedGame *shared, int leaver)
{
    RatedRound round = {.leaver = leaver};
    for (int seat = 0; seat < RATING_SEATS; seat++)
        for (const Visitor *each = referee->players; each < referee->players + RATING_SEATS; each++)
            if (strcmp(each->name, shared->lobby.players[seat].name) == 0)
                round.players[seat] = (int64_t)each->player;
    submission_rate(&referee->submission, &shared->live.session, &round, &referee->limits);
}

static void stepped(void *context, const SharedGame *shared)
{
    Referee *referee = context;
    BackgroundResult result;
    Error error;
    if (background_take(&referee->submission.writer, 0, &result) && !result.done)
        complain(shared, &result.error);
    if (!submission_step(&referee->submission, &shared->live.session, &error))
        complain(shared, &error);
    if (session_over(&shared->live.session))
        submit(referee, shared, NO_SEAT);
}

static void leaving(void *context, const SharedGame *shared, int seat)
{
    Referee *referee = context;
    if (shared->lobby.players[1 - seat].ready && referee->submission.recorder.ticks > 0)
        submit(referee, shared, seat);
    submission_abandon(&referee->submission);
}

SharedObserver referee_observer(Referee *referee)
{
    const Visitor *players = referee->players;
    if (!players[0].player || !players[1].player || players[0].player == players[1].player)
        return (SharedObserver){0};
    return (SharedObserver){began, stepped, leaving, referee};
}
