#include "games/game.h"

#include "games/asteroids/asteroids.h"
#include "games/bounce/bounce.h"
#include "games/duel/duel.h"
#include "text/choice.h"

const Game *const GAMES[] = {
    &DUEL_GAME,
    &ASTEROIDS_GAME,
    &BOUNCE_GAME,
    NULL,
};

_Static_assert(sizeof GAMES <= sizeof(const Game * [GAMES_MAX + 1]), "raise GAMES_MAX");

const Game *game_find(const char *name)
{
    for (const Game *const *game = GAMES; *game; game++)
        if (choice_same((*game)->name, name))
            return *game;
    return NULL;
}

const BuiltinPilot *game_find_pilot(const Game *game, const char *name)
{
    for (const BuiltinPilot *const *builtin = game->pilots; *builtin; builtin++)
        if (choice_same((*builtin)->name, name))
            return *builtin;
    return NULL;
}

int game_action_count(const Game *game)
{
    int count = 0;
    while (game->controls->actions[count].name)
        count++;
    return count;
}

const Game *game_read_name(Reader *reader)
{
    const char *names[GAMES_MAX + 1] = {0};
    for (int i = 0; GAMES[i]; i++)
        names[i] = GAMES[i]->name;
    int index = 0;
    if (reader_expect(reader, "game NAME") && reader_choice(reader, 1, "game", names, &index))
        return GAMES[index];
    return NULL;
}
