/* The list of games. It is the only way from the rest of the program to a game. */
#pragma once

#include "games/game.h"
#include "text/choice.h"

enum { MAX_GAMES = 8 };

/* The games in the order of the menu, ending with NULL. registry.c holds nothing else, so that a
 * test can link a longer list in its place. */
extern const Game *const GAMES[MAX_GAMES + 1];

/* Returns the first game that has the capability. Every capability has such a game. */
static inline const Game *registry_game_with(Capability capability)
{
    const Game *const *game = GAMES;
    while (!game_has(*game, capability))
        game++;
    return *game;
}

/* Returns NULL if no game has that name. */
static inline const Game *registry_find(const char *name)
{
    const Game *const *game = GAMES;
    while (*game && !choice_same((*game)->name, name))
        game++;
    return *game;
}

/* Reads a game's name from the word at `index`. */
static inline bool registry_read(Reader *reader, int index, const Game **game)
{
    const char *names[MAX_GAMES + 1] = {0};
    int found = 0;
    for (int i = 0; GAMES[i]; i++)
        names[i] = GAMES[i]->name;
    if (!reader_choice(reader, index, "game", names, &found))
        return false;
    *game = GAMES[found];
    return true;
}
