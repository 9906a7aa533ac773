#include "room/choices.h"

#include "games/registry.h"

bool choices_offer(const Lobby *lobby, const Game *game, LobbyChoice choice)
{
    const bool full = seats_count(lobby_connected(lobby)) == lobby->seat_count;
    /* A kiosk's visitor chooses nothing alone, since the next one expects a duel. */
    const bool paired =
        lobby->kind == ROOM_PAIR && seats_count(lobby_connected(lobby)) == ROOM_MIN_SEATS;
    const bool offered[CHOICE_COUNT] = {
        [CHOICE_GAME] = !lobby->resumed,
        [CHOICE_SEATS] = !lobby->resumed && game->seats.max > ROOM_MIN_SEATS,
        [CHOICE_RULES] = !lobby->resumed && game->rule_sets,
        [CHOICE_OPPONENT] = !full && game->pilots && !game_substitute(game),
    };
    return offered[choice] && (lobby->kind == ROOM_FRIENDS || paired);
}

bool choices_may_give_up(const Lobby *lobby, const Session *session)
{
    return (lobby->kind == ROOM_FRIENDS || lobby->kind == ROOM_PAIR) && lobby->playing &&
           !session_over(session) && !game_substitute(session->game) &&
           (lobby_seats(lobby, PRESENCE_GONE) || lobby_seats(lobby, PRESENCE_STALLED));
}

Setup choices_setup(const Game *game)
{
    return (Setup){game, .seat_count = game->sharing->seats,
                   .first_to = game->ranking == RANK_WINS ? SETUP_USUAL_FIRST_TO : 0};
}

static const Game *next_game(const Game *game, int people, int step)
{
    int count = 1;
    int index = 0;
    for (; GAMES[count]; count++)
        index = GAMES[count] == game ? count : index;
    do
        index = int_wrap(index + step, count);
    while (!GAMES[index]->sharing || GAMES[index]->seats.max < people);
    return GAMES[index];
}

Setup choices_next_setup(const Lobby *lobby, const Game *game, LobbyChoice choice, int step)
{
    const int people = seats_count(lobby_connected(lobby));
    Setup setup = choices_setup(choice == CHOICE_GAME ? next_game(game, people, step) : game);
    if (setup.game == game) {
        setup.seat_count = lobby->seat_count + (choice == CHOICE_SEATS ? step : 0);
        setup.rule_set = int_max(0, lobby->rule_set);
    }
    if (choice == CHOICE_RULES)
        setup.rule_set = int_wrap(lobby->rule_set + step, int_max(1, game_rule_set_count(game)));
    setup.seat_count =
        int_clamp(setup.seat_count, int_max(people, ROOM_MIN_SEATS), setup.game->seats.max);
    return setup;
}

int choices_next_opponent(const Lobby *lobby, const Game *game, int step)
{
    const char *names[GAME_MAX_PILOTS + 1];
    const int count = game_pilot_names(game, names);
    int opponent = lobby->opponent;
    do
        opponent = int_wrap(opponent + step, count + 1);
    while (opponent > 0 && game->pilots[opponent - 1]->unranked);
    return opponent;
}
