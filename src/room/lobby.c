#include "room/lobby.h"

#include "engine/rng.h"
#include "games/registry.h"
#include "games/voyage.h"
#include "os/account.h"
#include "text/choice.h"

#include <limits.h>

_Static_assert((int)PLAYER_NAME_SIZE == (int)SCHEMA_TEXT_SIZE, "a name is a text field");

static const char *const PRESENCE_NAMES[] = {"none", "here", "stalled", "gone", NULL};
const char *const ROOM_KIND_NAMES[] = {"friends", "challenge", "public", "pair", NULL};

static const Field ROOM_FIELDS[] = {
    TEXT_FIELD("code", Lobby, code),
    WHOLE_FIELD("home", Lobby, folder_hash),
    WHOLE_FIELD("round", Lobby, round),
    SWITCH_FIELD("playing", Lobby, playing),
    SWITCH_FIELD("paused", Lobby, paused),
    SWITCH_FIELD("resumed", Lobby, resumed),
    INT_FIELD("rules", Lobby, rule_set, LOBBY_SAVED_RULES, INT_MAX),
    INT_FIELD("ship", Lobby, ship, 0, CATALOG_MAX_ITEMS - 1),
    INT_FIELD("difficulty", Lobby, difficulty, 0, CATALOG_MAX_ITEMS - 1),
    INT_FIELD("opponent", Lobby, opponent, 0, GAME_MAX_PILOTS),
    INT_FIELD("watchers", Lobby, watchers, 0, ROOM_MAX_WATCHERS),
    SWITCH_FIELD("held", Lobby, held),
    CHOICE_FIELD("kind", Lobby, kind, ROOM_KIND_NAMES),
    SWITCH_FIELD("saved", Lobby, saved),
    INT_FIELD("wait", Lobby, wait_seconds, 0, ROOM_WAIT_SECONDS),
    {0},
};

static const Field PLAYER_FIELDS[] = {
    TEXT_FIELD("name", Player, name),
    CHOICE_FIELD("presence", Player, presence, PRESENCE_NAMES),
    SWITCH_FIELD("ready", Player, ready),
    INT_FIELD("wins", Player, wins, 0, INT_MAX),
    {0},
};

const SchemaLine LOBBY_SCHEMA[] = {
    SCHEMA_LINE("room", ROOM_FIELDS),
    SCHEMA_LIST("player", PLAYER_FIELDS, Lobby, players, seat_count),
    {0},
};

SeatSet lobby_seats(const Lobby *lobby, Presence presence)
{
    SeatSet seats = 0;
    for (int seat = 0; seat < lobby->seat_count; seat++)
        if (lobby->players[seat].presence == presence)
            seats |= seat_bit(seat);
    return seats;
}

SeatSet lobby_connected(const Lobby *lobby)
{
    return lobby_seats(lobby, PRESENCE_HERE) | lobby_seats(lobby, PRESENCE_STALLED);
}

SeatSet lobby_ready(const Lobby *lobby)
{
    SeatSet seats = 0;
    for (int seat = 0; seat < lobby->seat_count; seat++)
        if (lobby->players[seat].ready)
            seats |= seat_bit(seat);
    return seats;
}

uint64_t lobby_folder_hash(const char *folder)
{
    return rng_hash(account_number(), folder);
}

bool lobby_offers(const Lobby *lobby, const Game *game, LobbyChoice choice)
{
    const bool full = seats_count(lobby_connected(lobby)) == lobby->seat_count;
    /* A lone visitor at a kiosk may change nothing, since the next visitor expects a duel. */
    const bool paired =
        lobby->kind == ROOM_PAIR && seats_count(lobby_connected(lobby)) == ROOM_MIN_SEATS;
    const bool offered[CHOICE_COUNT] = {
        [CHOICE_GAME] = !lobby->resumed,
        [CHOICE_SEATS] = !lobby->resumed && game->seats.max > ROOM_MIN_SEATS,
        [CHOICE_RULES] = !lobby->resumed && game->rule_sets,
        [CHOICE_SHIP] = voyage_is_chosen(game, lobby->rule_set),
        [CHOICE_DIFFICULTY] = voyage_is_chosen(game, lobby->rule_set),
        [CHOICE_OPPONENT] = !full && game->pilots && !game_substitute(game),
    };
    return offered[choice] && (lobby->kind == ROOM_FRIENDS || paired);
}

bool lobby_may_stop_waiting(const Lobby *lobby, const Session *session)
{
    return (lobby->kind == ROOM_FRIENDS || lobby->kind == ROOM_PAIR) && lobby->playing &&
           !session_over(session) && !game_substitute(session->game) &&
           (lobby_seats(lobby, PRESENCE_GONE) || lobby_seats(lobby, PRESENCE_STALLED));
}

SeatSet lobby_awaited(const Lobby *lobby, const Session *session)
{
    const SeatSet absent = lobby_seats(lobby, PRESENCE_GONE) | lobby_seats(lobby, PRESENCE_STALLED);
    /* A round of a challenge is rated, so a pause must not put off losing it for ever. */
    const bool kept_waiting = lobby->playing && !session_over(session) && lobby_ready(lobby);
    if (lobby->kind == ROOM_CHALLENGE)
        return absent | lobby_seats(lobby, PRESENCE_NONE) |
               (kept_waiting ? lobby_connected(lobby) & ~lobby_ready(lobby) : 0);
    if (lobby->kind == ROOM_PUBLIC)
        return lobby_connected(lobby) ? 0 : absent;
    return lobby_may_stop_waiting(lobby, session) ? absent : 0;
}

Setup lobby_default_setup(const Game *game)
{
    return (Setup){game, .rule_set = voyage_or_default_rules(game),
                   .seat_count = game->sharing->seats,
                   .first_to = game->ranking == RANK_WINS ? SETUP_USUAL_FIRST_TO : 0};
}

Setup lobby_setup(const Lobby *lobby, const Game *game)
{
    Setup setup = lobby_default_setup(game);
    setup.seat_count = lobby->seat_count;
    setup.rule_set = int_max(0, lobby->rule_set);
    setup.ship = lobby->ship;
    setup.difficulty = lobby->difficulty;
    return setup;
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

Setup lobby_next_setup(const Lobby *lobby, const Game *game, LobbyChoice choice, int step)
{
    const int people = seats_count(lobby_connected(lobby));
    const Game *next = choice == CHOICE_GAME ? next_game(game, people, step) : game;
    Setup setup = next == game ? lobby_setup(lobby, game) : lobby_default_setup(next);
    if (choice == CHOICE_SEATS)
        setup.seat_count += step;
    if (choice == CHOICE_SHIP)
        setup.ship = int_wrap(setup.ship + step, catalog_count(game->voyage, CATALOG_SHIPS));
    if (choice == CHOICE_DIFFICULTY)
        setup.difficulty =
            int_wrap(setup.difficulty + step, catalog_count(game->voyage, CATALOG_LEVELS));
    if (choice == CHOICE_RULES)
        setup.rule_set = int_wrap(lobby->rule_set + step, int_max(1, game_rule_set_count(game)));
    setup.seat_count =
        int_clamp(setup.seat_count, int_max(people, ROOM_MIN_SEATS), setup.game->seats.max);
    return setup;
}

int lobby_next_opponent(const Lobby *lobby, const Game *game, int step)
{
    const char *names[GAME_MAX_PILOTS + 1];
    const int count = game_pilot_names(game, names);
    int opponent = lobby->opponent;
    do
        opponent = int_wrap(opponent + step, count + 1);
    while (opponent > 0 && game->pilots[opponent - 1]->unranked);
    return opponent;
}

/* Whether `given` is the name `asked`, with or without a number after it. */
static bool is_numbered_form_of(const char *given, const char *asked)
{
    for (int number = 1; number <= MAX_SEATS; number++) {
        char numbered[PLAYER_NAME_SIZE];
        player_name_number(asked, number, numbered);
        if (choice_same(given, numbered))
            return true;
    }
    return false;
}

static bool seat_belongs_to(const Player *player, const Claim *claim, const Claim *newcomer)
{
    if (player->presence == PRESENCE_NONE)
        return false;
    if (!claim->name
             .text[0]) /* a save stores no accounts, since it may come from another machine */
        return is_numbered_form_of(player->name, newcomer->name.text);
    if (claim->account != newcomer->account)
        return false;
    if (claim->identity && newcomer->identity)
        return claim->identity == newcomer->identity;
    return choice_same(claim->name.text, newcomer->name.text) ||
           choice_same(player->name, newcomer->name.text);
}

SeatSet lobby_own_seats(const Lobby *lobby, const Claim *claims, const Claim *newcomer)
{
    SeatSet own = 0;
    for (int seat = 0; seat < lobby->seat_count; seat++)
        if (seat_belongs_to(&lobby->players[seat], &claims[seat], newcomer) &&
            (newcomer->seat == CLAIM_ANY_SEAT || newcomer->seat == seat))
            own |= seat_bit(seat);
    return own;
}

SeatSet lobby_returning_seats(const Lobby *lobby, const Claim *claims, const Claim *newcomer)
{
    const SeatSet own = lobby_own_seats(lobby, claims, newcomer);
    const SeatSet absent = own & ~lobby_seats(lobby, PRESENCE_HERE);
    return absent || !newcomer->name.chosen ? absent : own;
}

static bool name_is_taken(const Lobby *lobby, int seat)
{
    for (int other = 0; other < lobby->seat_count; other++)
        if (other != seat && choice_same(lobby->players[other].name, lobby->players[seat].name))
            return true;
    return false;
}

void lobby_name_player(Lobby *lobby, int seat, const char *name)
{
    int number = 1;
    do
        player_name_number(name, number++, lobby->players[seat].name);
    while (name_is_taken(lobby, seat));
}
