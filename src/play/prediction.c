#include "play/prediction.h"

#include "engine/body.h"

#include <stdlib.h>
#include <string.h>

/* The picture gains or loses at most one tick in this many. Fewer would follow the link sooner, but
 * show as a change of speed. */
enum { TICKS_PER_CORRECTION = 5 };

/* The round trip that is used stays as it is until the estimate differs by this much. */
#define WOBBLE_TICKS 1.5
#define WOBBLE_SHARE 0.05

#define LONGEST_ROUND_TRIP_SECONDS 9.99

static int steady_round_trip(int old_ticks, double seconds)
{
    const double ticks = lesser(seconds, LONGEST_ROUND_TRIP_SECONDS) * TICKS_PER_SECOND;
    if (ticks < PREDICTION_MIN_TICKS)
        return 0;
    /* A link that hovers at the threshold does not switch the prediction on and off. */
    const int from = int_max(old_ticks, PREDICTION_MIN_TICKS - 1);
    return fabs(ticks - from) < greater(WOBBLE_TICKS, WOBBLE_SHARE * ticks) ? old_ticks
                                                                            : (int)lround(ticks);
}

void prediction_follow(Prediction *prediction, LiveGame *live, double round_trip, bool wanted)
{
    const int tick = live->session->tick;
    prediction->round_trip_ticks = steady_round_trip(prediction->round_trip_ticks, round_trip);
    const int aim = wanted && live->session->game->project
                        ? int_min(prediction->round_trip_ticks, PREDICTION_MAX_TICKS)
                        : 0;
    const int most = tick / TICKS_PER_CORRECTION - prediction->tick / TICKS_PER_CORRECTION;
    if (tick < prediction->tick) /* another round has begun */
        live->ticks_ahead = 0;
    /* The picture starts to move before the countdown has ended. */
    if (tick == 0 && (live->countdown > 0 || live->ticks_ahead > 0))
        live->ticks_ahead = int_max(0, aim - live->countdown);
    else if (most > 0)
        live->ticks_ahead += int_clamp(aim - live->ticks_ahead, -most, most);
    prediction->tick = tick;
}

/* Makes `*copy` a copy of `size` bytes. A room may change its game, and so the size. */
static bool copy_into(void **copy, const void *from, size_t size)
{
    void *resized = realloc(*copy, size);
    if (resized)
        *copy = memcpy(resized, from, size);
    return resized != NULL;
}

static Command expect_command(Prediction *prediction, const Session *session, int seat, bool local)
{
    const Game *game = session->game;
    const Seat *occupant = &session->seats[seat];
    if (!local || occupant->absent)
        return (Command){session->commands[seat].thrust};
    const Command wish = game->controls->command(prediction->controls[seat], prediction->state,
                                                 seat, occupant->pilot.aim);
    return occupant->pilot.guarded && game->guard ? game->guard(prediction->state, seat, wish)
                                                  : wish;
}

/* `before` is scratch space for a state. */
static void move_on(Prediction *prediction, const Session *session, SeatSet local, void *before)
{
    const Game *game = session->game;
    Command commands[MAX_SEATS] = {0};
    for (int seat = 0; seat < session->seat_count; seat++)
        commands[seat] = expect_command(prediction, session, seat, seats_have(local, seat));
    memcpy(before, prediction->state, game->state_size);
    game->project(prediction->state, commands);
    game->add_effects(before, prediction->state, &prediction->effects);
    effects_advance(&prediction->effects);
}

bool prediction_make(Prediction *prediction, const LiveGame *live, SeatSet local)
{
    const Session *session = live->session;
    const Game *game = session->game;
    if (live->ticks_ahead == 0 || !game->project)
        return false;
    if (!prediction->scene)
        prediction->scene = malloc(sizeof *prediction->scene);
    void *before = malloc(game->state_size);
    bool made = before && prediction->scene &&
                copy_into(&prediction->state, session->state, game->state_size);
    for (int seat = 0; made && seat < session->seat_count; seat++)
        made = !seats_have(local, seat) ||
               copy_into(&prediction->controls[seat], session->seats[seat].memory,
                         game->controls->size);
    prediction->effects = live->effects;
    for (int tick = 0; made && tick < live->ticks_ahead; tick++)
        move_on(prediction, session, local, before);
    /* Of the imagined effects, only the trails are kept. */
    memcpy(prediction->effects.running, live->effects.running, sizeof live->effects.running);
    prediction->effects.count = live->effects.count;
    free(before);
    return made;
}

void prediction_close(Prediction *prediction)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        free(prediction->controls[seat]);
    free(prediction->state);
    free(prediction->scene);
    *prediction = (Prediction){0};
}
