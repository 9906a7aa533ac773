#include "play/table.h"

#include "engine/body.h"

#include <stdlib.h>
#include <string.h>

enum {
    RESULT_TICKS = 250,         /* a result stays this long when nobody plays */
    SHORTEST_RESULT_TICKS = 30, /* so that a key meant for the game cannot skip it */
};

/* After a longer hitch the game goes on from where it was, and does not race to catch up. */
#define LONGEST_CATCH_UP_SECONDS 1.25

bool table_open(Table *table, Session *session, Error *error)
{
    *table = (Table){.session = *session, .before = malloc(session->game->state_size)};
    *session = (Session){0};
    if (!table->before)
        return error_system(error, "cannot start a game");
    table_count_down(table);
    return true;
}

void table_close(Table *table)
{
    session_close(&table->session);
    free(table->before);
    table->before = NULL;
}

void table_count_down(Table *table)
{
    if (session_people(&table->session) > 0 && !session_over(&table->session))
        table->countdown = table->session.game->countdown_ticks;
}

static void remember(Table *table)
{
    memcpy(table->before, table->session.state, table->session.game->state_size);
}

static void announce_step(Table *table)
{
    const Session *session = &table->session;
    session->game->observe(table->before, session->state, &table->effects);
    if (table->witness.stepped)
        table->witness.stepped(table->witness.context, session);
}

bool table_again(Table *table)
{
    if (!session_over(&table->session) || table->over_ticks < SHORTEST_RESULT_TICKS)
        return false;
    remember(table);
    session_again(&table->session);
    announce_step(table);
    table->effects = (Effects){0};
    table->over_ticks = 0;
    table_count_down(table);
    return true;
}

static bool goes_on_by_itself(const Session *session)
{
    return session_people(session) == 0 && !session->game->outcome(session->state).last;
}

static TickResult tick(Table *table, Error *error)
{
    Session *session = &table->session;
    if (session_over(session)) {
        table->over_ticks = int_min(table->over_ticks + 1, RESULT_TICKS);
        if (table->over_ticks == RESULT_TICKS && goes_on_by_itself(session))
            table_again(table);
    } else if (table->countdown > 0) {
        table->countdown--;
        return session_launch(session, error) ? TICK_DONE : TICK_FAILED;
    } else if (!session_resting(session)) {
        remember(table);
        const TickResult result = session_tick(session, error);
        if (result != TICK_DONE)
            return result;
        announce_step(table);
    }
    effects_advance(&table->effects, 1);
    return TICK_DONE;
}

bool table_moving(const Table *table)
{
    const Session *session = &table->session;
    if (table->paused)
        return table->single_steps > 0;
    if (effects_bursting(&table->effects))
        return true;
    if (session_over(session))
        return table->over_ticks < SHORTEST_RESULT_TICKS || goes_on_by_itself(session);
    return table->countdown > 0 || !session_resting(session);
}

bool table_advance(Table *table, double now, Error *error)
{
    const double interval = ldexp(TICK_SECONDS, -table->speed);
    TickResult result = TICK_DONE;
    if (table->clock == 0 || now - table->clock > LONGEST_CATCH_UP_SECONDS)
        table->clock = now;
    while (table_moving(table) && (table->paused || table->clock + interval <= now)) {
        result = tick(table, error);
        if (result != TICK_DONE)
            break;
        table->waiting_since = 0;
        table->clock += interval;
        table->single_steps -= table->single_steps > 0;
    }
    if (result == TICK_WAITING) {
        /* A slow program slows the game down, and the time that it took is not made up. */
        const double most_behind = 0.1;
        table->clock = greater(table->clock, now - greater(most_behind, 2 * interval));
        table->waiting_since = table->waiting_since > 0 ? table->waiting_since : now;
    } else if (table->paused || !table_moving(table)) {
        table->clock = 0;
    }
    return result != TICK_FAILED;
}

void table_waits(const Table *table, Waits *waits)
{
    if (table->waiting_since > 0 && table_moving(table))
        session_waits(&table->session, waits);
}

void table_pause(Table *table, bool paused)
{
    table->paused = paused;
    table->single_steps = 0;
    table->clock = 0;
    table->waiting_since = 0;
    /* A key that goes up during the pause may never be reported. */
    for (int seat = 0; paused && seat < table->session.game->seat_count; seat++)
        session_input(&table->session, seat, (Input){.kind = INPUT_LET_GO});
}
