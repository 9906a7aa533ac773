#include "support/solution.h"

#include "store/settings.h"

#include <string.h>

enum { LONGEST_WAIT = 30000, MAX_TIMES = 999 };

bool mission_play_start(MissionPlay *play, const Mission *mission, Error *error)
{
    static Settings settings;
    settings_reset(&settings);
    const Setup setup = mission_setup(mission, settings_person(&settings));
    play->attempt = (Attempt){mission};
    return session_start(&play->session, &setup, error);
}

void mission_play_close(MissionPlay *play)
{
    session_close(&play->session);
}

void mission_play_copy(MissionPlay *to, const MissionPlay *from)
{
    const Game *game = from->session.game;
    to->attempt = from->attempt;
    to->session.tick = from->session.tick;
    to->session.new_round = from->session.new_round;
    memcpy(to->session.state, from->session.state, game->state_size);
    for (int seat = 0; seat < from->session.seat_count; seat++) {
        const Seat *source = &from->session.seats[seat];
        const BuiltinPilot *builtin = source->pilot.builtin;
        void *memory = to->session.seats[seat].memory;
        void *substitute_memory = to->session.seats[seat].substitute_memory;
        memcpy(memory, source->memory, builtin ? builtin->memory_size : game->controls->size);
        to->session.seats[seat] = *source;
        to->session.seats[seat].memory = memory;
        to->session.seats[seat].substitute_memory = substitute_memory;
    }
}

void mission_play_input(MissionPlay *play, Input input)
{
    if (attempt_admit(&play->attempt, input))
        session_input(&play->session, 0, input);
}

void mission_play_tap(MissionPlay *play, int action)
{
    mission_play_input(play, (Input){INPUT_TAP, action});
}

void mission_play_wait(MissionPlay *play, int ticks)
{
    Session *session = &play->session;
    Error ignored; /* only a pilot's program can fail */
    for (; ticks > 0 && play->attempt.status == ATTEMPT_RUNNING; ticks--) {
        if (session_over(session))
            session_again(session);
        else if (session_resting(session))
            return;
        else
            session_tick(session, &ignored);
        attempt_observe(&play->attempt, session);
    }
}

bool solution_play(MissionPlay *play, Source solution, Error *error)
{
    const Game *game = play->session.game;
    const char *actions[MAX_ACTIONS + 1] = {0};
    Reader reader;
    for (int i = 0; i < game_action_count(game); i++)
        actions[i] = game->controls->actions[i].name;
    reader_start(&reader, solution, error);
    for (int least = 0; reader_next(&reader); least = SOLUTION_KEY_TICKS) {
        int wait = 0;
        int action = 0;
        int times = 1;
        if (!reader_form(&reader, reader.count > 2 ? "WAIT ACTION TIMES" : "WAIT ACTION") ||
            !reader_int(&reader, 0, "the wait", least, LONGEST_WAIT, &wait) ||
            !reader_choice(&reader, 1, "action", actions, &action) ||
            (reader.count > 2 && !reader_int(&reader, 2, "the times", 1, MAX_TIMES, &times)))
            return false;
        for (int i = 0; i < times; i++) {
            mission_play_wait(play, i == 0 ? wait : SOLUTION_KEY_TICKS);
            mission_play_tap(play, action);
        }
    }
    mission_play_wait(play, LONGEST_WAIT);
    return !reader.failed;
}
