#include "room/seating.h"

#include "text/choice.h"

/* With or without the number that it was given. */
static bool stems_from(const char *given, const char *asked)
{
    for (int number = 1; number <= MAX_SEATS; number++) {
        char numbered[PLAYER_NAME_SIZE];
        player_name_number(asked, number, numbered);
        if (choice_same(given, numbered))
            return true;
    }
    return false;
}

static bool is_own(const Player *player, const Claim *claim, const Claim *newcomer)
{
    if (player->presence == PRESENCE_NONE)
        return false;
    if (!claim->name.text[0]) /* a save knows no accounts, since it may come from elsewhere */
        return stems_from(player->name, newcomer->name.text);
    return claim->account == newcomer->account &&
           (choice_same(claim->name.text, newcomer->name.text) ||
            choice_same(player->name, newcomer->name.text));
}

SeatSet seating_own(const Lobby *lobby, const Claim *claims, const Claim *newcomer)
{
    SeatSet own = 0;
    for (int seat = 0; seat < lobby->seat_count; seat++)
        if (is_own(&lobby->players[seat], &claims[seat], newcomer))
            own |= seat_bit(seat);
    return own;
}

SeatSet seating_returning(const Lobby *lobby, const Claim *claims, const Claim *newcomer)
{
    const SeatSet own = seating_own(lobby, claims, newcomer);
    const SeatSet gone = own & lobby_seats(lobby, PRESENCE_GONE);
    const SeatSet stalled = own & lobby_seats(lobby, PRESENCE_STALLED);
    if (gone || stalled)
        return gone ? gone : stalled;
    return newcomer->name.chosen ? own : 0;
}

static bool is_taken(const Lobby *lobby, int seat)
{
    for (int other = 0; other < lobby->seat_count; other++)
        if (other != seat && choice_same(lobby->players[other].name, lobby->players[seat].name))
            return true;
    return false;
}

void seating_name(Lobby *lobby, int seat, const char *name)
{
    int number = 1;
    do
        player_name_number(name, number++, lobby->players[seat].name);
    while (is_taken(lobby, seat));
}
